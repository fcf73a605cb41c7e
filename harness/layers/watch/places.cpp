#include "watch/places.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <span>

#include "base/symbols.hpp"
#include "watch/python_frames.hpp"

namespace clgl::watch {
namespace {

Dl_info library_at(std::uintptr_t address) {
  Dl_info library{};
  if (dladdr(reinterpret_cast<void*>(address), &library) == 0) library.dli_fname = "?";
  return library;
}

std::string library_name_at(std::uintptr_t address) {
  return std::filesystem::path(library_at(address).dli_fname).filename();
}

std::span<const std::uintptr_t> programs_frames(const checks::Place& place) {
  const auto is_the_programs = [](std::uintptr_t address) {
    const std::string name = library_name_at(address);
    const bool is_a_sanitizer = name.starts_with("libasan.");  // which stands in for backtrace()
    return name != "clgl-check.so" && name != "clgl-preload.so" && !name.starts_with("libOpenCL") && !is_a_sanitizer;
  };
  return {std::ranges::find_if(place.return_addresses, is_the_programs), place.return_addresses.end()};
}

std::string function_in_words(const char* name) {
  const std::unique_ptr<char, void (*)(void*)> plain(
      std::string_view(name).starts_with("_Z") ? abi::__cxa_demangle(name, nullptr, nullptr, nullptr) : nullptr,
      std::free);
  return plain ? plain.get() : name;
}

std::string frame_in_words(std::uintptr_t address, const SourceLine& source) {
  const Dl_info library = library_at(address);
  const char* function = source.function ? source.function : library.dli_sname;
  const std::string name = function ? function_in_words(function) : "?";
  if (source.file) return fmt::format("{} ({}:{})", name, source.file, source.line);
  return fmt::format("{} ({}+{:#x})", name, library_name_at(address),
                     address - reinterpret_cast<std::uintptr_t>(library.dli_fbase));
}

}  // namespace

checks::Place this_native_place() {
  std::array<void*, 20> frames{};
  const int count = backtrace(frames.data(), frames.size());
  checks::Place place;
  place.return_addresses.reserve(frames.size());
  for (void* frame : std::span(frames).first(count))
    place.return_addresses.push_back(reinterpret_cast<std::uintptr_t>(frame));
  return place;
}

checks::Place this_place() {
  checks::Place place = this_native_place();
  place.script_frames = python_frames();
  return place;
}

std::vector<std::string> frames_in_words(const checks::Place& place) {
  if (!place.script_frames.empty()) return place.script_frames;
  static const Symbols symbols;
  std::vector<std::string> frames;
  for (const std::uintptr_t address : programs_frames(place)) {
    if (library_name_at(address).starts_with("libc.")) break;       // What starts a thread tells nothing.
    for (const SourceLine& source : symbols.all_at(address - 1)) {  // A return address is already in the next line.
      const bool is_in_the_bindings =
          source.file && std::string_view(source.file).find("/CL/") != std::string_view::npos;
      if (!frames.empty() || !is_in_the_bindings) frames.push_back(frame_in_words(address, source));
    }
  }
  return frames;
}

bool is_called_by_another_layer() {
  const checks::Place place = this_native_place();
  const auto frames = programs_frames(place);
  const std::string caller = frames.empty() ? "" : library_name_at(frames.front());
  return caller == "clgl-reference.so" || caller == "clgl-faults.so";
}

}  // namespace clgl::watch
