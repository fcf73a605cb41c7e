#pragma once

#include <uv.h>

#include <optional>
#include <span>

#include "base/command_line.hpp"

namespace clgl {

// A libuv loop around one child process.
class Child {
 public:
  Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // `changes` go on top of this process's environment. Throws a UserError if the program does not start.
  void spawn(const CommandLine& command, Environment changes, std::span<uv_stdio_container_t> streams, unsigned flags);

  uv_loop_t* loop() { return &loop_; }
  void wait_for_news() { uv_run(&loop_, UV_RUN_ONCE); }

  uv_process_t process{};
  std::optional<Exit> exit;

 private:
  uv_loop_t loop_{};
};

}  // namespace clgl
