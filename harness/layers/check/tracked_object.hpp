#pragma once

#include <atomic>
#include <map>
#include <set>
#include <thread>

#include "check/finding.hpp"
#include "check/order.hpp"

namespace clgl::checks {

struct GlContext;
struct GlShareGroup;

// What is known of a GL object when OpenCL makes a memory object from it.
struct GlFacts {
  GLenum internal_format = 0;
  GLint red_bits = 0;
  GLint base_level = 0;
  GLint max_level = 0;
  bool is_mipmapped_array = false;
  bool is_immutable = false;
  GLenum usage = 0;
};

enum class GlMapping { none, to_read, to_write };
enum class GlWrite { upload, map, by_the_gpu };

// A memory object that was made from a GL object or an EGL image.
struct TrackedObject {
  cl_context context;
  GlName gl;
  std::atomic<bool> acquired = false;  // As of the commands enqueued so far.

  // Only the layer that watches a program fills in the rest, under its lock.
  cl_mem handle = nullptr;
  cl_mem_flags flags = 0;
  GlObject source{};
  std::optional<GlFacts> facts;
  GlShareGroup* group = nullptr;  // Null where GL's calls are not seen.
  bool has_implicit_sync = false;

  std::optional<Finding> change;  // By GL, after which OpenCL must not use it.
  GlMapping mapping = GlMapping::none;
  std::set<GlWrite> written_by;

  Mark last_acquire;
  Mark last_release;
  Past before_acquire;
  Place place_of_acquire;
  std::size_t acquires = 0;
  std::thread::id thread_of_acquire;
  const GlContext* current_at_release = nullptr;
  std::vector<Mark> cl_uses;  // Since the acquire; those that no later one comes after.
  std::map<const GlContext*, Mark> gl_uses;

  std::optional<Finding>
      blamed;  // The mistake that has put it in a wrong state. What follows from that is not reported.
};

using Objects = std::vector<std::shared_ptr<TrackedObject>>;

}  // namespace clgl::checks
