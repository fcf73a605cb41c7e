#include "faults/hidden_extensions.hpp"
#include "faults/mutants/mutants.hpp"

namespace clgl::reference {
namespace {

const bool added = add_mutants({
    {"multisample-not-advertised", [](Table& table) { hide_extensions(table, {"cl_khr_gl_msaa_sharing"}); }},
});

}  // namespace
}  // namespace clgl::reference
