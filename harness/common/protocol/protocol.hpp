#pragma once

#include <set>
#include <variant>

#include "catalogue/generated_program.hpp"
#include "catalogue/test_spec.hpp"
#include "results/benchmark.hpp"
#include "results/run.hpp"

// What the runner and a worker say to each other, a line at a time. The runner writes a Job and then commands to the
// worker's standard input. The worker writes Events to a pipe of their own. It moves both to other descriptors as it
// starts, where a driver's reading and printing do not reach. An empty line means nothing.
namespace clgl::protocol {

inline constexpr const char* supervised_flag = "--supervised";
inline constexpr int event_descriptor = 3;
// A worker exits with this, and no last words, when it can no longer write events.
inline constexpr int lost_pipe_status = 113;

// The answer to Began, sent once the journal names the test.
inline constexpr std::string_view proceed_command = "proceed";
// Asks a worker that is out of time to say where it is stuck, and to end.
inline constexpr std::string_view give_up_command = "give up";

// Positions in the lists that the ICD loader gives.
struct DeviceAddress {
  std::size_t platform = 0;
  std::size_t device = 0;
};

enum class Task { list_tests, list_devices, probe_sharing, check_health, run_tests, load_library };

// What the worker of the benchmarks spends on each.
struct Effort {
  bool small_sizes_only = false;
  bool checks_data = true;
  int repetitions = 1;
  double seconds = 0;  // the least that a repetition takes
};

struct Job {
  Task task = Task::list_tests;
  DeviceAddress address;
  Device device;
  std::vector<Winsys> winsys;  // those to list tests for, or the one to probe
  RouteName route{};           // to probe
  std::vector<std::string> tests;
  std::set<std::string> declarations;  // of those tests, so that the worker need not make the cases of any other
  fs::path picture_folder;
  Effort effort;
  fs::path call_folder;                // where to log each call, or empty
  fs::path recording_file;             // where to record the test exactly, or empty
  std::vector<ProgramOrder> programs;  // one for each time that generated_test() is among the tests
  std::string library;                 // to load
};

// A worker that the user starts has no runner. It runs `clgl choose-device FOLDER`, and then reads this from a file
// in that folder.
struct ChosenDevice {
  Device device;
  DeviceAddress address;
  Environment environment;
};
inline constexpr const char* choose_device_command = "choose-device";
inline constexpr const char* chosen_device_file = "device.json";

struct TestsListed {
  Catalogue tests;
};

struct BenchmarksListed {
  bench::Specs benchmarks;
};

// Instead of any device.
struct LoaderMissing {
  std::string cause;
};
// A platform with no device is reported too, with only the platform's strings set.
struct DeviceFound {
  Device device;
  DeviceAddress address;
  bool exists = true;
};

// Sent before the probe calls OpenCL, so that a crash there still leaves the GL driver known.
struct GlFound {
  WinsysInfo info;
  std::vector<GlDevice> other_devices;
};

struct Probed {
  Sharing sharing;
  std::string detail;
};

struct Began {
  std::string test;
};

// The requirement that the running test checks from now on.
struct Checking {
  std::string requirement;
};
// Sent at once, so that a crash later in the test does not hide it.
struct Failed {
  Failure failure;
};
// Without the failures.
struct Ended {
  TestResult result;
};

// How a benchmark that Began ends.
struct Measured {
  bench::Result result;
};

// The worker's last words, in a crash, an exit or a hang.
struct Dying {
  std::string call;        // the OpenCL call that the dying thread is in, if any
  std::string other_call;  // one that another thread is in
};

// The job is finished, and only the exit remains.
struct Done {};

using Event = std::variant<TestsListed, BenchmarksListed, LoaderMissing, DeviceFound, GlFound, Probed, Began, Checking,
                           Failed, Ended, Measured, Dying, Done, StepReport>;

std::string encode(const Job& job);
std::string encode(const Event& event);
std::string encode(const ChosenDevice& chosen);
ChosenDevice decode_chosen_device(std::string_view text);
Job decode_job(std::string_view line);
Event decode_event(std::string_view line);

// encode(Dying{call, other_call}) as a printf format, for a signal handler, which must not allocate.
inline constexpr const char* dying_format = "\n{\"event\":\"dying\",\"call\":\"%s\",\"other_call\":\"%s\"}\n";

}  // namespace clgl::protocol
