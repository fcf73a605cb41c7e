#include "repro/recorded_test.hpp"

#include "recording/recording_file.hpp"
#include "runner/running_test.hpp"

namespace clgl::repro {

RecordedTest record_test(const runner::Subject& subject, const TestSpec& test, protocol::Job job) {
  const ScratchFolder folder;
  job.task = protocol::Task::run_tests;
  job.tests = {test.name};
  job.declarations.insert(test.parts.declaration());
  job.picture_folder = folder.path();
  job.recording_file = folder.path() / "recording.jsonl";

  runner::RunningTest running(test);
  runner::Worker worker(job, subject.environment_for(test.winsys));
  while (const auto event = worker.next_event(test.time_limit)) {
    if (std::holds_alternative<protocol::Began>(*event)) worker.proceed();
    if (const auto* checking = std::get_if<protocol::Checking>(&*event)) running.take(*checking);
    if (const auto* ended = std::get_if<protocol::Ended>(&*event)) running.take(*ended, worker.take_output());
    if (const auto* failed = std::get_if<protocol::Failed>(&*event)) {
      running.take(*failed);
      break;  // the recording ends at the first failure
    }
  }
  if (worker.ending().outcome != Outcome::pass) running.take_death(worker.ending());
  return {running.result(), worker.ending(),
          fs::exists(job.recording_file) ? recording::read_recording(job.recording_file) : recording::Recording{}};
}

}  // namespace clgl::repro
