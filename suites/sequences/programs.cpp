// Programs of many steps, each of which is checked against a model of what the objects must hold.

#include "embedded/found.steps.hpp"
#include "embedded/stored.steps.hpp"
#include "fixture/test.hpp"
#include "sequences/engine/generator.hpp"
#include "sequences/engine/performance.hpp"

namespace clgl {
namespace {

// Each starts with its name in brackets. Their steps are read only when they run.
Cases<std::string> named_programs(std::string_view text) {
  Cases<std::string> programs;
  for (const auto& line : nonempty_parts(text, "\n")) {
    if (line.starts_with('[')) {
      programs.push_back({line.substr(1, line.find(']') - 1)});
    } else if (!programs.empty()) {
      programs.back().value += line + '\n';
    }
  }
  return programs;
}

}  // namespace

struct Sequence : SharingTest {
  static Traits traits() { return combined({SharingTest::traits(), covers("HND-32"), needs(need::cl(1, 2))}); }

  std::size_t perform(const sequence::Program& program, const Features& avoided = {}) {
    return sequence::perform(program, session(), {route().name(), winsys()}, avoided);
  }

  void perform_text(const std::string& steps) {
    if (perform(sequence::parse_program(steps)) == 0 && !HasFailure())
      skip("this device, GL or route lacks what the program needs to share any of its objects");
  }
};

CLGL_TEST_P(Sequence, Stored, named_programs(embedded::stored_steps), on_each_route()) { perform_text(param); }

// Each was shrunk in a new process, and what other tests leave in a driver can hide its fault.
CLGL_TEST_P(Sequence, Found, named_programs(embedded::found_steps), isolated(), on_each_route()) {
  perform_text(param);
}

CLGL_TEST(Sequence, Generated, on_each_route()) {
  const ProgramOrder& order = findings().program;
  perform(order.steps.empty() ? sequence::generate(order) : sequence::parse_program(order.steps, order.first_line),
          order.avoided);
}

}  // namespace clgl
