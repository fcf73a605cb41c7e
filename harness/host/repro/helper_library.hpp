#pragma once

#include <set>
#include <string>

// The C that programs have in common, from the files in helpers/.
namespace clgl::repro {

// The #include lines and the helpers that `code` needs, and no others. Tags choose among helpers of one name.
std::string helpers_for(const std::string& code, const std::set<std::string>& tags);

// Whether a program must not give this name to a variable.
bool is_a_helpers_name(const std::string& name);

}  // namespace clgl::repro
