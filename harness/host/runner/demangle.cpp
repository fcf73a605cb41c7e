#include "runner/demangle.hpp"

#include <cstdlib>
#include <memory>

#ifndef _MSC_VER
#include <cxxabi.h>
#endif

namespace clgl::runner {
namespace {

std::string demangled_name(const std::string& name) {
#ifndef _MSC_VER
  constexpr std::size_t longest = 160;
  const std::unique_ptr<char, void (*)(void*)> plain(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr),
                                                     std::free);
  if (plain) return std::string(plain.get()).substr(0, longest);
#endif
  return name;
}

}  // namespace

std::string demangled(std::string_view output) {
  std::string text;
  for (auto at = output.find(" _Z"); at != std::string_view::npos; at = output.find(" _Z")) {
    text += output.substr(0, at + 1);
    output.remove_prefix(at + 1);
    const auto name = output.substr(0, output.find_first_of(" \n"));
    text += demangled_name(std::string(name));
    output.remove_prefix(name.size());
  }
  return text += output;
}

}  // namespace clgl::runner
