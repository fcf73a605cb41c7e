// Through CPython's stable ABI, looked up in the running program, so that clgl needs no Python to be built or run.
#include "watch/python_frames.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace clgl::watch {
namespace {

template <class Result = void, class... Arguments>
Result python(const char* function, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_DEFAULT, function))(arguments...);
}

struct PythonReleaser {
  void operator()(void* object) const { python("Py_DecRef", object); }
};
using PythonObject = std::unique_ptr<void, PythonReleaser>;

PythonObject attribute_of(const PythonObject& object, const char* name) {
  return PythonObject(object ? python<void*>("PyObject_GetAttrString", object.get(), name) : nullptr);
}

std::string text_of(const PythonObject& object) {
  const PythonObject text(object ? python<void*>("PyObject_Str", object.get()) : nullptr);
  const PythonObject bytes(text ? python<void*>("PyUnicode_EncodeFSDefault", text.get()) : nullptr);
  return bytes ? python<const char*>("PyBytes_AsString", bytes.get()) : "?";
}

std::vector<std::string> frames_of_this_thread() {
  constexpr std::size_t most = 20;
  void* const innermost = python<void*>("PyEval_GetFrame");
  python("Py_IncRef", innermost);
  std::vector<std::string> frames;
  for (PythonObject frame(innermost); frames.size() < most; frame = attribute_of(frame, "f_back")) {
    const PythonObject code = attribute_of(frame, "f_code");
    if (!code) break;  // None follows the outermost.
    frames.push_back(fmt::format("{} ({}:{})", text_of(attribute_of(code, "co_name")),
                                 text_of(attribute_of(code, "co_filename")), text_of(attribute_of(frame, "f_lineno"))));
  }
  return frames;
}

// PyOpenGL's and PyOpenCL's own frames would hide the script's.
std::vector<std::string> from_the_script_on(std::vector<std::string> frames) {
  const auto own = std::ranges::find_if(
      frames, [](const std::string& frame) { return frame.find("-packages/") == std::string::npos; });
  if (own != frames.end()) frames.erase(frames.begin(), own);
  return frames;
}

}  // namespace

std::vector<std::string> python_frames() {
  const bool has_python = dlsym(RTLD_DEFAULT, "PyGILState_GetThisThreadState") != nullptr;
  dlerror();
  if (!has_python || !python<int>("Py_IsInitialized") || !python<void*>("PyGILState_GetThisThreadState")) return {};
  const int lock = python<int>("PyGILState_Ensure");
  void* exception[3] = {};
  python("PyErr_Fetch", &exception[0], &exception[1], &exception[2]);
  auto frames = frames_of_this_thread();
  python("PyErr_Restore", exception[0], exception[1], exception[2]);
  python("PyGILState_Release", lock);
  return from_the_script_on(std::move(frames));
}

}  // namespace clgl::watch
