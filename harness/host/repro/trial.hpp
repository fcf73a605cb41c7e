#pragma once

#include "repro/listing.hpp"
#include "runner/subject.hpp"

namespace clgl::repro {

// The end of the line that builds a program.
inline constexpr std::string_view libraries = "-lOpenCL -lGL -lEGL -lX11 -lpthread -lm";
// For a program that has Vulkan allocate its memory.
inline constexpr std::string_view vulkan_library = "-lvulkan";

struct NoCompiler : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// How a program fared on one driver.
struct Trial {
  std::optional<Exit> exit;  // nothing if it had to be stopped
  std::string output;

  bool passed() const;
  // How often Mesa or the reference driver named a mistake of the program's.
  std::size_t complaints() const;
  // Whether it failed as the test did.
  bool shows(const Program& program, const Listing& listing) const;
};

// Builds programs with $CC or cc, and runs them.
class Workbench {
 public:
  // Throws NoCompiler if the compiler does not start, or does not build the text.
  void build(const std::string& text);
  // Runs what was last built, in the environment of the subject's workers.
  Trial run(const runner::Subject& subject, std::optional<Winsys> winsys, runner::Seconds limit) const;

 private:
  ScratchFolder folder_;
};

}  // namespace clgl::repro
