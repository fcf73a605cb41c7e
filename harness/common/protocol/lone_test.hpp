#pragma once

// A worker that the user starts has `clgl run-alone FOLDER` run a test that is not safe in its own process. That reads
// the chosen device and the test from files in the folder, and writes the result there.
namespace clgl::protocol {

inline constexpr const char* run_alone_command = "run-alone";
inline constexpr const char* lone_test_file = "test.json";
inline constexpr const char* lone_result_file = "result.json";

}  // namespace clgl::protocol
