#pragma once

#include <list>

#include "trace/host_data.hpp"
#include "trace/invocation.hpp"

namespace clgl::trace {

// What a test reads from mapped memory and writes to it, which no call shows.
class Mappings {
 public:
  Mappings(Pen& pen, HostData& data) : pen_(pen), data_(data) {}

  // After a call that gave `address`. `step` is that call.
  void add(const Invocation& call, const Step& step, Value address);
  // Before any call, since it may end or flush a mapping. Gives whether the data that was written is known.
  bool before(const Invocation& call, Step& step);
  // Before a check, which may be of memory that is still mapped.
  void look();

  // Throws an Obstacle for an address that is not mapped.
  Expression pointer(Value address) const;

 private:
  struct Mapping {
    const std::byte* address;
    Id variable;
    std::vector<Id> object;
    bool is_read = false;
    bool is_written = false;
    std::size_t row_bytes = 0;
    std::size_t rows = 1;
    std::size_t slices = 1;
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;
    std::optional<Expression> layout;     // for an image, the arguments that describe the above in C
    std::optional<std::string> original;  // what it held when it was first usable

    std::vector<std::byte> content() const;
  };

  void sight(Mapping& mapping);
  bool note_writes(Mapping& mapping);

  Pen& pen_;
  HostData& data_;
  std::list<Mapping> live_;
};

}  // namespace clgl::trace
