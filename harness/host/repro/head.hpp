#pragma once

#include "repro/reproducer.hpp"

namespace clgl::repro {

// The comment that a program opens with. `failure` is null for a test that passed.
std::string head_of(const Request& request, const Program& program, const Setting& setting, const Failure* failure,
                    const std::string& account);

}  // namespace clgl::repro
