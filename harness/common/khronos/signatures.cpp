#include "khronos/signatures.hpp"

#include <map>

namespace clgl::khronos {
namespace {

// Constant data, since a thousand vectors would be slow to compile.
struct SignatureRow {
  const char* name;
  const char* result;
  Parameter parameters[16];
};

constexpr SignatureRow signature_rows[] = {
#include "khronos_signatures.inc"
};

}  // namespace

const Signature* signature_of(std::string_view function) {
  // Never destroyed, because calls go on while the process ends.
  static const auto& by_name = *[] {
    auto* index = new std::map<std::string_view, Signature>;
    for (const auto& row : signature_rows) {
      Signature signature{row.name, row.result};
      for (const auto& parameter : row.parameters) {
        if (!parameter.name.empty()) signature.parameters.push_back(parameter);
      }
      index->emplace(row.name, std::move(signature));
    }
    return index;
  }();
  const auto found = by_name.find(function);
  return found != by_name.end() ? &found->second : nullptr;
}

}  // namespace clgl::khronos
