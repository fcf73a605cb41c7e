#pragma once

#include <uv.h>

#include <optional>
#include <span>

#include "base/command_line.hpp"

namespace clgl {

// A libuv loop around one child process.
class Child {
 public:
  // Throws a UserError if this process may not open enough files.
  Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // `environment` is all that the child gets. Throws a UserError if the program does not start.
  void spawn(const CommandLine& command, const Environment& environment, std::span<uv_stdio_container_t> streams,
             unsigned flags);

  uv_loop_t* loop() { return &loop_; }
  void wait_for_news() { uv_run(&loop_, UV_RUN_ONCE); }

  uv_process_t process{};
  std::optional<Exit> exit;

 private:
  uv_loop_t loop_{};
};

}  // namespace clgl
