#include "trace/mappings.hpp"

#include <glad/gl.h>

#include <algorithm>

#include "trace/transfers.hpp"

namespace clgl::trace {
namespace {

// The buffer that a GL call works on, by its binding or by its name.
std::vector<Id> gl_buffer_of(const Step& step) {
  const auto named = step.arguments.at(0).variables();
  return named.empty() && !step.bound.empty() ? std::vector{step.bound.front()} : named;
}

std::size_t whole_size(const Invocation& call) {
  GLint size = 0;
  if (call.find("target")) glGetBufferParameteriv(static_cast<GLenum>(call["target"].bits), GL_BUFFER_SIZE, &size);
  if (call.find("buffer")) glGetNamedBufferParameteriv(static_cast<GLuint>(call["buffer"].bits), GL_BUFFER_SIZE, &size);
  return static_cast<std::size_t>(size);
}

}  // namespace

std::vector<std::byte> Mappings::Mapping::content() const {
  std::vector<std::byte> packed;
  for (std::size_t row = 0; row < rows * slices; ++row) {
    const std::byte* start = address + row / rows * slice_pitch + row % rows * row_pitch;
    packed.insert(packed.end(), start, start + row_bytes);
  }
  return packed;
}

void Mappings::add(const Invocation& call, const Step& step, Value address) {
  if (address.bits == 0 || !step.result) return;
  Mapping mapping{address.as_pointer_to<std::byte>(), *step.result};
  if (call.is_gl()) {
    const auto access = call["access"].bits;
    const auto length = call.find("length");
    mapping.object = gl_buffer_of(step);
    mapping.is_read = length ? (access & GL_MAP_READ_BIT) != 0 : access != GL_WRITE_ONLY;
    mapping.is_written = length ? (access & GL_MAP_WRITE_BIT) != 0 : access != GL_READ_ONLY;
    mapping.row_bytes = length ? length->as_size() : whole_size(call);
  } else {
    const auto flags = call["map_flags"].bits;
    mapping.is_read = (flags & CL_MAP_WRITE_INVALIDATE_REGION) == 0;
    mapping.is_written = flags != CL_MAP_READ;
    mapping.row_bytes = call["size"].as_size();
  }
  if (call.find("image")) {
    auto* const image = reinterpret_cast<cl_mem>(static_cast<std::intptr_t>(call["image"].bits));
    const auto* region = call["region"].as_pointer_to<std::size_t>();
    const bool has_slices = call["image_slice_pitch"].bits != 0;
    const bool rows_are_layers = is_1d_array(image);
    mapping.row_bytes = region[0] * image_fact(image, CL_IMAGE_ELEMENT_SIZE);
    mapping.rows = rows_are_layers ? 1 : region[1];
    mapping.slices = rows_are_layers ? region[1] : region[2];
    mapping.row_pitch = *call["image_row_pitch"].as_pointer_to<std::size_t>();
    mapping.slice_pitch = has_slices ? *call["image_slice_pitch"].as_pointer_to<std::size_t>() : 0;
    // The pitches are the call's first outputs.
    mapping.layout = fmt::format(", {}, {}, {}, ", mapping.row_bytes, mapping.rows, mapping.slices) +
                     Expression(step.outputs.at(0)) + ", " + (has_slices ? Expression(step.outputs.at(1)) : "0");
  }
  live_.push_back(std::move(mapping));
  if (call.is_gl() || call["blocking_map"].bits != 0) sight(live_.back());
}

// In C the bytes are copied at once, since the test may compare its own copy after the mapping has gone.
void Mappings::sight(Mapping& mapping) {
  const auto content = mapping.content();
  mapping.original = as_text(content);
  if (!mapping.is_read) return;
  const Expression copy = mapping.layout
                              ? "rows_at(" + Expression(mapping.variable) + *mapping.layout + ")"
                              : "copy_of(" + Expression(mapping.variable) + fmt::format(", {})", content.size());
  data_.add_sighting(content, pen_.compute("Bytes", "seen", copy), "", false);
}

void Mappings::look() {
  for (auto& mapping : live_) {
    if (!mapping.original) sight(mapping);
  }
}

bool Mappings::note_writes(Mapping& mapping) {
  const auto content = mapping.content();
  const std::string_view now = as_text(content);
  if (!mapping.is_written || (mapping.is_read && now == mapping.original)) return true;
  std::size_t offset = 0;
  auto written = data_.made(content, "data");
  if (!written && !mapping.layout && mapping.original) {
    if (now == mapping.original) return true;
    const std::string& old = *mapping.original;
    offset = std::mismatch(now.begin(), now.end(), old.begin()).first - now.begin();
    const std::size_t end = now.rend() - std::mismatch(now.rbegin(), now.rend(), old.rbegin()).first;
    written = data_.made(std::span(content).subspan(offset, end - offset), "data");
  }
  mapping.original = now;
  if (!written) return false;
  const Expression to = mapping.variable + Expression(offset > 0 ? fmt::format(" + {}", offset) : "");
  pen_.add(Pen::new_step(StepKind::statement, mapping.layout
                                                  ? "write_rows(" + to + *mapping.layout + ", " + *written + ")"
                                                  : "write_to(" + to + ", " + *written + ")"));
  return true;
}

bool Mappings::before(const Invocation& call, Step& step) {
  const bool unmaps = call.name_has("Unmap");
  if (!unmaps && !call.name_has("FlushMapped")) return true;
  const auto mapping = std::find_if(live_.begin(), live_.end(), [&](const Mapping& each) {
    return call.is_gl() ? each.object == gl_buffer_of(step)
                        : each.address == call["mapped_ptr"].as_pointer_to<std::byte>();
  });
  if (mapping == live_.end()) return true;
  if (call.is_gl()) step.bound.insert(step.bound.begin(), mapping->variable);
  if (!mapping->original && !mapping->is_written) sight(*mapping);
  const bool is_known = note_writes(*mapping);
  if (unmaps) live_.erase(mapping);
  return is_known;
}

Expression Mappings::pointer(Value address) const {
  for (const auto& mapping : live_) {
    if (mapping.address == address.as_pointer_to<std::byte>()) return mapping.variable;
  }
  throw Obstacle("it unmaps an address that is not mapped");
}

}  // namespace clgl::trace
