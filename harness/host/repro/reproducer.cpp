#include "repro/reproducer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "khronos/values.hpp"
#include "repro/head.hpp"
#include "repro/recorded_test.hpp"
#include "repro/tidying.hpp"
#include "results/cause.hpp"

namespace clgl::repro {
namespace {

Symptom symptom_of(const runner::Ending& ending) {
  if (ending.outcome == Outcome::pass) return Symptom::none;
  return ending.outcome == Outcome::timeout    ? Symptom::hang
         : ending.message.starts_with("exit(") ? Symptom::exit
                                               : Symptom::crash;
}

// The runner skips each test of sharing where the probe found none. A program that shows why is what the driver's
// maker needs, so the test is made to try.
protocol::Job job_on(const runner::Subject& subject, const Request& request) {
  protocol::Job job = request.job.value_or(protocol::Job{});
  job.address = subject.address;
  job.device = subject.device;
  if (!request.test.winsys) return job;
  const Winsys winsys = *request.test.winsys;
  WinsysInfo& gl = job.device.winsys.try_emplace(winsys, request.subject.device.winsys.at(winsys)).first->second;
  const bool is_refused = gl.sharing == Sharing::refused && reason_to_skip(request.test.needs, job.device, winsys);
  if (gl.sharing == Sharing::broken || is_refused) gl.sharing = Sharing::advertised;
  return job;
}

RecordedTest recorded_until_it_fails(const Request& request) {
  for (int run = 1;; ++run) {
    auto recorded = record_test(request.subject, request.test, job_on(request.subject, request));
    if (recorded.result.outcome != Outcome::pass || run >= request.most_runs) return recorded;
  }
}

class Attempt {
 public:
  explicit Attempt(Request request)
      : request_(std::move(request)),
        recorded_(recorded_until_it_fails(request_)),
        testbed_{request_.subject,
                 request_.control ? &*request_.control : nullptr,
                 {request_.subject.device, request_.test.winsys, gl_environment(), request_.test.time_limit},
                 request_.most_runs} {}

  Reproducer result() {
    const TestResult& test = recorded_.result;
    if (test.outcome == Outcome::skip) throw NotReproducible("it is skipped here: " + test.message);
    if (!request_.cause.empty() && (test.failures.empty() || cause_of(test.failures.front()) != request_.cause)) {
      throw NotReproducible(
          fmt::format("when it was run again to be recorded, it {}",
                      test.failures.empty() ? "passed" : "failed in another way: " + test.failures.front().message));
    }
    if (!test.failures.empty() && !recorded_.recording.cut_short.empty())
      throw NotReproducible(recorded_.recording.cut_short);
    const Program whole = whole_program(recorded_.recording, symptom_of(recorded_.ending), recorded_.ending.call);
    if (test.failures.empty() != (whole.symptom == Symptom::none)) throw NotReproducible("its recording is incomplete");
    const Program plain = test.failures.empty() ? for_a_pass(whole) : without_passed_checks(whole);
    try {
      return test.failures.empty() ? tried_pass(plain) : tried_failure(whole, plain);
    } catch (const NoCompiler& error) {
      return written(plain, Seen::not_tried, fmt::format("clgl has not tried this program, because {}.", error.what()));
    }
  }

 private:
  Environment gl_environment() const {
    const auto& chosen = request_.subject.gl_environment;
    return request_.test.winsys && chosen.contains(*request_.test.winsys) ? chosen.at(*request_.test.winsys)
                                                                          : Environment{};
  }

  // A routine must allocate nothing of its own, or it would be the one that leaks.
  static Program for_a_pass(const Program& whole) {
    const bool has_rounds = std::ranges::any_of(whole.steps, [](const Step& step) { return !step.routine.empty(); });
    return has_rounds ? without_passed_checks(whole, Checks::in_routines) : tidied(whole);
  }

  std::string head_for(const Program& program, const std::string& account) const {
    const auto& failures = recorded_.result.failures;
    return head_of(request_, program, testbed_.setting, failures.empty() ? nullptr : &failures.front(), account);
  }

  Reproducer written(const Program& program, Seen seen, const std::string& account) const {
    return {listing_of(program, testbed_.setting, head_for(program, account)).text, seen, account};
  }

  Reproducer tried_pass(Program program) {
    const auto passes = [&] {
      testbed_.workbench.build(listing_of(program, testbed_.setting).text);
      return testbed_.run_on(request_.subject).passed();
    };
    if (!passes() && !(std::exchange(program.threads_overlap, false) && passes()))
      throw NotReproducible(
          "the test passes, and a program of its calls does not, so it rests on something that was not recorded");
    return written(program, Seen::passing, "clgl ran this program, and saw it pass on this driver, as the test did.");
  }

  // Runs the program that is built, and says how it fared. A control on which it does not pass is of no further use.
  std::string tried_on_control(const Program& program) {
    if (testbed_.control == nullptr) return "";
    const runner::Subject& control = *testbed_.control;
    const Trial trial = testbed_.run_on(control);
    complaints_ = trial.complaints();
    if (trial.passed()) return " It passes on clgl's reference driver.";
    testbed_.control = nullptr;
    if (record_test(control, request_.test, job_on(control, request_)).result.outcome != Outcome::pass) return "";
    if (trial.shows(program, listing_of(program, testbed_.setting)))
      throw NotReproducible(
          "a program of its calls fails in the same way on clgl's reference driver, where the test passes");
    return fmt::format(" It does NOT pass on clgl's reference driver either, where it says \"{}\".",
                       trimmed(trial.output).substr(0, 300));
  }

  // The program for a wrong code that came before the test's death.
  std::optional<Program> earlier_failure() {
    const auto earlier = recorded_.recording.failed ? std::nullopt : up_to_a_wrong_code(recorded_.recording);
    auto failing = earlier ? first_to_fail(*earlier, testbed_) : std::nullopt;
    if (!failing) return std::nullopt;
    const Step& call = failing->steps.back();
    Failure& failure = recorded_.result.failures.front();
    failure.message =
        fmt::format("{} gave {}, and then the test ended with {}", call.function,
                    khronos::cl_value_name(khronos::error_code, call.status.value_or(0)), failure.message);
    return failing;
  }

  Reproducer tried_failure(const Program& whole, const Program& plain) {
    auto failing = first_to_fail(whole, testbed_);
    if (!failing) failing = earlier_failure();
    if (!failing) {
      return written(plain, Seen::differing,
                     "clgl ran this program, and did NOT see it fail as the test did. The failure may need timing, "
                     "chance or a call that clgl did not record.");
    }
    const std::string account =
        fmt::format("clgl ran this program, and saw it fail on this driver{}.{}",
                    request_.most_runs > 1 ? ", though it may not each time" : "", tried_on_control(*failing));
    const Program shortest = shortened(*failing, testbed_, request_.effort, complaints_);
    // A failure that needs timing may have outlasted a cut by luck.
    const bool is_trusted = request_.effort == Effort::quick || shortest.steps.size() == failing->steps.size() ||
                            testbed_.shows_the_failure(shortest);
    return written(is_trusted ? shortest : *failing, Seen::failing, account);
  }

  Request request_;
  RecordedTest recorded_;
  Testbed testbed_;
  std::size_t complaints_ = 0;  // of the control, about the program before it was shortened
};

}  // namespace

Reproducer reproduce(const Request& request) {
  try {
    if (os_name() != "linux") throw NotReproducible("clgl writes programs only for Linux's window systems");
    if (request.test.observes)
      throw NotReproducible("it only observes what the specification leaves undefined, so no driver fails it");
    Request explained = request;
    const auto winsys = request.test.winsys;
    if (winsys && request.subject.device.winsys.at(*winsys).sharing == Sharing::refused) {
      explained.remarks.emplace_back(
          "This driver declines to share with this GL. The specification allows that, so "
          "clgl skips the tests that need sharing.");
    }
    return Attempt(std::move(explained)).result();
  } catch (const NotReproducible& reason) {
    return {.account = fmt::format("No program can be written for {}: {}.", request.test.name, reason.what())};
  }
}

}  // namespace clgl::repro
