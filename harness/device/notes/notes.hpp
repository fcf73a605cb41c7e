#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <type_traits>

// What a test does besides calling GL and OpenCL: it makes contexts and data, and checks what it gets. `clgl repro`
// needs that to write the test as C. In any other run nobody listens, and a note costs one comparison.
//
// A note's `code` is C, and may call the functions of host/repro/helpers. In it $0 to $9 stand for the note's operands,
// $CL_MEM_SIZE for the latest answer to that query, #CL_MEM_SIZE for that answer's size, $glClientWaitSync for what
// that function last returned, and $properties for the latest list of context properties.
namespace clgl::notes {

using ByteView = std::span<const std::byte>;
using Inputs = std::initializer_list<ByteView>;
using Handles = std::initializer_list<const void*>;

// A GL context is known by what names it to OpenCL.
struct GlContext {
  std::intptr_t handle = 0;
  std::intptr_t display = 0;
  std::intptr_t shares_with = 0;
  bool is_compatibility = false;
};

struct EglImage {
  const void* handle = nullptr;
  std::intptr_t gl_context = 0;
  std::string_view target;  // "EGL_GL_TEXTURE_2D"
  bool is_of_a_renderbuffer = false;
  unsigned source = 0;  // a GL name
  int level = 0;
};

class Listener {
 public:
  virtual ~Listener() = default;

  virtual void found_device(const void* platform, const void* device) = 0;
  virtual void made_gl_context(const GlContext& context) = 0;
  virtual void bound_gl_context(std::intptr_t handle_or_0) = 0;
  virtual void destroyed_gl_context(std::intptr_t handle) = 0;
  virtual void made_egl_image(const EglImage& image) = 0;
  virtual void made_egl_sync(const void* handle, std::string_view type) = 0;

  virtual void made_data(ByteView result, Inputs inputs, std::string_view code) = 0;
  virtual void did(std::string_view code, Handles handles) = 0;
  // `code` gives an int, which is the answer to `query` from then on.
  virtual void asked(std::string_view query, std::int64_t answer, std::string_view code, Handles handles) = 0;

  // Of this thread's last call of `function`. No codes means any error.
  virtual void checked_status(std::string_view function, std::span<const std::int32_t> allowed) = 0;
  virtual void checked_data(bool holds, ByteView seen, ByteView expected, std::string_view code) = 0;
  virtual void checked_value(std::int64_t got, std::int64_t expected, std::size_t size) = 0;
  virtual void checked(bool holds, std::string_view code, Handles handles) = 0;

  // From here on the test does something that no recording can follow.
  virtual void lost_track(std::string_view reason) = 0;

  // `memory` is any address that stands for it. The helper and its arguments are C.
  virtual void allocated_in_vulkan(const void* memory, std::string_view helper, std::string_view arguments) = 0;
  virtual void exported_from_vulkan(const void* memory, int descriptor) = 0;
  virtual void freed_in_vulkan(const void* memory) = 0;
};

extern Listener* listener;

// `result` is what the code makes of the inputs, all of which are Bytes in C. The numbers go in its braces.
template <class... Numbers>
void made_data(ByteView result, Inputs inputs, fmt::format_string<Numbers...> code, Numbers&&... numbers) {
  if (listener != nullptr) listener->made_data(result, inputs, fmt::format(code, std::forward<Numbers>(numbers)...));
}

// A statement that stands for calls which were Unrecorded.
inline void did(std::string_view code, Handles handles = {}) {
  if (listener != nullptr) listener->did(code, handles);
}

inline void lose_track(std::string_view reason) {
  if (listener != nullptr) listener->lost_track(reason);
}

// A check that no EXPECT_ macro can follow, restated in C. It gives `holds` back.
inline bool in_c(bool holds, std::string_view code, Handles handles = {}) {
  if (listener != nullptr) listener->checked(holds, code, handles);
  return holds;
}

template <class Got, class Expected>
void compared(const Got& got, const Expected& expected) {
  if constexpr (std::is_integral_v<Got> && std::is_integral_v<Expected>) {
    if (listener != nullptr)
      listener->checked_value(static_cast<std::int64_t>(got), static_cast<std::int64_t>(expected), sizeof got);
  } else if constexpr (std::is_pointer_v<Got> && std::is_pointer_v<Expected>) {
    compared(reinterpret_cast<std::intptr_t>(got), reinterpret_cast<std::intptr_t>(expected));
  }
}

// Where this thread's calls and checks go in the C program.
struct Destination {
  bool is_recorded = true;
  std::string_view routine;  // a function that only a note's code calls, or empty
};
const Destination& destination();

class Diverted {
 public:
  explicit Diverted(Destination to);
  Diverted(const Diverted&) = delete;
  Diverted& operator=(const Diverted&) = delete;
  ~Diverted();

 private:
  Destination before_;
};

// For calls that a C program must not repeat one by one, such as polling or timing.
struct Unrecorded : Diverted {
  Unrecorded() : Diverted({.is_recorded = false}) {}
};

}  // namespace clgl::notes
