#pragma once

#include "results/run.hpp"

namespace clgl {

// What a failure would do to an application, from the worst. Wrong data leads because nothing tells the program of it.
enum class Harm {
  wrong_data,
  crash,         // or a hang
  refusal,       // of a call that had to succeed
  wrong_answer,  // to a query, or any other broken promise
  wrong_code,    // another error than the specification's, or none
};
constexpr std::array<std::string_view, 5> names_of(Harm) {
  return {"wrong data", "crash or hang", "refusal", "wrong answer", "wrong error code"};
}

// One failure for each incident: the one that began it, unless it ended in a crash or a hang.
std::vector<const Failure*> telling_failures(const TestResult& result);

Harm harm_of(const Failure& failure);

// The worst of its failures, or of those that no quirk entry explains if it has any. Nothing if it did not fail.
std::optional<Harm> harm_of(const TestResult& result);

}  // namespace clgl
