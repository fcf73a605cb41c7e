#include "repro/reproducer.hpp"

#include <fmt/format.h>

#include "repro/head.hpp"
#include "repro/recorded_test.hpp"
#include "repro/tidying.hpp"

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

class Attempt {
 public:
  explicit Attempt(Request request)
      : request_(std::move(request)),
        recorded_(record_test(request_.subject, request_.test, job_on(request_.subject, request_))),
        testbed_{request_.subject,
                 request_.control ? &*request_.control : nullptr,
                 {request_.subject.device, request_.test.winsys, gl_environment(), request_.test.time_limit}} {}

  Reproducer result() {
    const TestResult& test = recorded_.result;
    if (test.outcome == Outcome::skip) throw NotReproducible("it is skipped here: " + test.message);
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

  Reproducer tried_pass(const Program& program) {
    testbed_.workbench.build(listing_of(program, testbed_.setting).text);
    if (!testbed_.run_on(request_.subject).passed())
      throw NotReproducible(
          "the test passes, and a program of its calls does not, so it rests on something that was not recorded");
    return written(program, Seen::passing, "clgl ran this program, and saw it pass on this driver, as the test did.");
  }

  // Nothing if there is no control, or if that driver fails the test too. Throws if only the program is wrong.
  std::optional<Trial> passed_on_control() {
    if (testbed_.control == nullptr) return std::nullopt;
    Trial trial = testbed_.run_on(*testbed_.control);
    if (trial.passed()) return trial;
    const auto test = record_test(*testbed_.control, request_.test, job_on(*testbed_.control, request_));
    if (test.result.outcome == Outcome::pass)
      throw NotReproducible("a program of its calls fails on clgl's reference driver too, where the test passes");
    testbed_.control = nullptr;
    return std::nullopt;
  }

  Reproducer tried_failure(const Program& whole, const Program& plain) {
    const auto failing = first_to_fail(whole, testbed_);
    if (!failing) {
      return written(
          plain, Seen::differing,
          "clgl ran this program, and did NOT see it fail as the test did. The failure may need timing or chance.");
    }
    const auto on_control = passed_on_control();
    const std::string account = fmt::format("clgl ran this program, and saw it fail on this driver{}.",
                                            on_control ? " and pass on clgl's reference driver" : "");
    const Program shortest = shortened(*failing, testbed_, request_.effort, on_control ? on_control->complaints() : 0);
    // A failure that needs timing may have outlasted a cut by luck.
    const bool is_trusted = request_.effort == Effort::quick || shortest.steps.size() == failing->steps.size() ||
                            testbed_.shows_the_failure(shortest);
    return written(is_trusted ? shortest : *failing, Seen::failing, account);
  }

  Request request_;
  RecordedTest recorded_;
  Testbed testbed_;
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
