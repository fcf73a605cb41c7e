// Which commands are sure to complete before which, as far as the program's calls and events say.
#pragma once

#include <memory>
#include <vector>

namespace clgl::checks {

// A GL or OpenCL command that touches a shared object, or something that only the host can complete.
struct Command {
  const char* call;
  bool awaits_host = false;
  bool complete = false;  // The host has seen that it is.
};

// Keeps a command in mind. One that nobody marks any more drops out of each Past, which so stays small.
using Mark = std::shared_ptr<Command>;

Mark new_mark(const char* call);

// The commands that come before some point of a queue or a GL context.
class Past {
 public:
  void add(const Mark& mark);
  void add(const Past& other);
  // The host has waited for this point.
  void complete() const;

  // Whether the command is sure to be complete at this point. No command at all is.
  bool covers(const Mark& mark) const;
  // Whether this point waits for the host, which may put things in order before it lets go.
  bool awaits_host() const;

 private:
  std::vector<std::weak_ptr<Command>> commands_;
};

}  // namespace clgl::checks
