#pragma once

#include "repro/shortening.hpp"

// A test as a C program that needs no clgl.
namespace clgl::repro {

struct Request {
  runner::Subject subject;  // probed for the test's window system
  TestSpec test;
  // To start from, as subject.job() gives it. The task and the test's name are filled in.
  std::optional<protocol::Job> job;
  // The reference driver with no fault, if it is at hand and is not the subject. It need not be probed. Without it,
  // calls are taken out only where that cannot make a program wrong.
  std::optional<runner::Subject> control;
  Effort effort = Effort::thorough;
  int most_runs = 1;                  // of the test, and of each program, until it fails
  std::string cause;                  // that the failure must have, unless empty
  std::string file_name = "repro.c";  // for the line that builds it
  std::vector<std::string> remarks;   // further paragraphs for the comment at its head; any text
};

// What happened when clgl ran the program on the subject.
enum class Seen {
  not_tried,
  failing,    // as the test did
  passing,    // as the test did
  differing,  // the test failed, and the program did not, or not in the same way
};

struct Reproducer {
  std::optional<std::string> text;
  Seen seen = Seen::not_tried;
  // Whole sentences for the user: what was seen, or else why there is no text.
  std::string account;
};

Reproducer reproduce(const Request& request);

}  // namespace clgl::repro
