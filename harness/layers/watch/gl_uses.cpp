// What GL's commands do to shared objects.
#include <fmt/format.h>

#include "check/gl_objects.hpp"
#include "check/synchronisation.hpp"
#include "watch/bound_objects.hpp"
#include "watch/calls.hpp"
#include "watch/gl_watch.hpp"
#include "watch/places.hpp"
#include "watch/reporting.hpp"
#include "watch/state.hpp"

namespace clgl::watch {
namespace {

using checks::GlMapping;
using checks::GlName;
using checks::GlWrite;

Objects touched_by(const GlUse& use) {
  Objects objects = current_context()->group->made_from(use.object);
  std::erase_if(objects, [&](const auto& object) {
    const checks::GlObject& source = object->source;
    return (use.level != CLGL_ALL && use.level != source.level) ||
           (use.face != 0 && source.is_cube_face() && use.face != source.target);
  });
  return objects;
}

// One finding at most, since one call is one mistake.
void record_gl_uses(const GlUses& uses) {
  if (uses.empty()) return;
  std::optional<Finding> finding;
  std::optional<GlName> written_in_two_ways;
  {
    const Locked state;
    checks::GlContext& context = *current_context();
    Objects wronged;
    checks::Mark mark;
    for (const GlUse& use : uses) {
      for (const auto& object : touched_by(use)) {
        if (auto found = checks::check_gl_use(*object, context, current_call(), use.verb)) {
          if (!finding) finding = std::move(found);
          wronged.push_back(object);
        }
        if (!mark) context.issued.add(mark = checks::new_mark(current_call()));
        if (!object->acquired) object->gl_uses[&context] = mark;
        const bool is_a_new_way =
            use.write && object->source.is_buffer() && object->written_by.insert(*use.write).second;
        if (is_a_new_way && object->written_by.size() == 2) written_in_two_ways = object->gl;
      }
    }
    for (const auto& object : wronged) {
      if (object->last_release) object->last_release->complete = true;  // One missing wait is counted once.
    }
    const bool is_acquired = finding && finding->id == Id::gl_use_while_acquired;
    finding = is_acquired ? blaming(std::move(finding), wronged) : unless_consequence(std::move(finding), wronged);
  }
  report(finding);
  if (written_in_two_ways) report_hazards({Feature::mixed_buffer_writes}, *written_in_two_ways);
}

// The change is a mistake only if OpenCL uses the object afterwards, so the finding waits until then.
void record_change(const Objects& objects, const checks::SharedState& now) {
  if (objects.empty()) return;
  auto change = checks::check_unchanged(objects.front()->gl, now);
  if (!change) return;
  change->message += fmt::format(" (by {}), and OpenCL went on using it", current_call());
  change->place = this_place();
  const Locked state;
  for (const auto& object : objects) {
    if (!object->change) object->change = change;
  }
}

// Nothing if no object of its kind is shared, which saves the query.
std::optional<GlName> shared_name(GLenum target, long long name) {
  const auto kind = kind_bound_to(target);
  if (!current_context() || !kind) return std::nullopt;
  if (const Locked state; !current_context()->group->shares_any(*kind)) return std::nullopt;
  const GlQueries* gl = current_gl();
  if (!gl || gl->is_compiling_a_list()) return std::nullopt;
  return name == CLGL_BOUND ? gl->bound_to(target) : GlName{*kind, static_cast<GLuint>(name)};
}

Objects locked_touched_by(const GlUse& use) {
  const Locked state;
  return touched_by(use);
}

// GL refuses it for immutable storage.
void record_definition(const GlUse& use) {
  Objects objects = locked_touched_by(use);
  std::erase_if(objects, [](const auto& object) { return object->facts && object->facts->is_immutable; });
  record_change(objects, {.same_storage = false});
}

void record_map(GlUse use, GlMapping mapping) {
  use.verb = "maps";
  if (mapping == GlMapping::to_write) use.write = GlWrite::map;
  record_gl_uses({use});
  const Locked state;
  for (const auto& object : touched_by(use)) {
    object->mapping = mapping;
    object->gl_uses.erase(current_context());  // The map has waited for them.
  }
}

// What was written reaches the buffer only now.
void record_unmap(GlUse use) {
  bool was_written = false;
  {
    const Locked state;
    for (const auto& object : touched_by(use))
      was_written |= std::exchange(object->mapping, GlMapping::none) == GlMapping::to_write;
  }
  use.verb = "writes";
  if (was_written) record_gl_uses({use});
}

void uses(GLenum target, long long name, GLint level, clgl_access access) {
  const auto object = shared_name(target, name);
  if (!object) return;
  GlUse use{*object, "reads", level, checks::GlObject{target}.is_cube_face() ? target : 0};
  if (target == GL_TEXTURE && level != CLGL_ALL) use.face = GL_TEXTURE;  // It chooses by its z, so no face is sure.
  switch (access) {
    case CLGL_DEFINES: return record_definition(use);
    case CLGL_MAPS_TO_READ: return record_map(use, GlMapping::to_read);
    case CLGL_MAPS_TO_WRITE: return record_map(use, GlMapping::to_write);
    case CLGL_UNMAPS: return record_unmap(use);
    case CLGL_WRITES:
    case CLGL_UPLOADS:
      use.verb = "writes";
      use.write = access == CLGL_UPLOADS ? GlWrite::upload : GlWrite::by_the_gpu;
      break;
    case CLGL_READS: break;
  }
  record_gl_uses({use});
}

void deletes(GLenum target, GLsizei count, const GLuint* names) {
  const auto kind = kind_bound_to(target);
  if (!current_context() || !kind || !names) return;
  for (GLsizei i = 0; i < count; ++i) {
    const GlName name{*kind, names[i]};
    record_change(locked_touched_by({name, "", CLGL_ALL}), {.exists = false});
    const Locked state;
    current_context()->group->shared.erase(name);  // The name may go to another object.
  }
}

void sets_parameter(GLenum target, long long name, GLenum parameter, GLint value) {
  if (parameter != GL_TEXTURE_BASE_LEVEL && parameter != GL_TEXTURE_MAX_LEVEL) return;
  const auto texture = shared_name(target, name);
  Objects objects = texture ? locked_touched_by({*texture, "", CLGL_ALL}) : Objects();
  std::erase_if(objects, [&](const auto& object) {
    const auto& facts = object->facts;
    return !facts || value == (parameter == GL_TEXTURE_BASE_LEVEL ? facts->base_level : facts->max_level);
  });
  record_change(objects, {.same_storage = false});
}

// Nothing if the draw is not to be inspected.
std::optional<Wanted> wanted_of_draw() {
  checks::GlContext* const context = current_context();
  if (!context) return std::nullopt;
  const Locked state;
  checks::GlShareGroup& group = *context->group;
  if (group.shared.empty()) return std::nullopt;
  if (group.draws_to_inspect > 0) {
    --group.draws_to_inspect;
  } else if (!group.has_objects_with_opencl()) {
    if (checks::Past().covers(context->uninspected_draw))
      context->issued.add(context->uninspected_draw = checks::new_mark(current_call()));
    return std::nullopt;
  }
  return Wanted{group.shares_any(GlName::Kind::buffer),
                group.shares_any(GlName::Kind::texture) || group.shares_any(GlName::Kind::renderbuffer)};
}

void inspect_draw(const auto& find_uses) {
  const auto wanted = wanted_of_draw();
  GlQueries* gl = wanted ? current_gl() : nullptr;
  if (wanted && gl && !gl->is_compiling_a_list()) record_gl_uses(find_uses(*gl, *wanted));
}

}  // namespace

void observe_uses(clgl_observer& observer) {
  observer.uses = uses;
  observer.deletes = deletes;
  observer.sets_parameter = sets_parameter;
  observer.draws = [](bool from_arrays) {
    inspect_draw([&](GlQueries& gl, Wanted wanted) { return used_by_draw(gl, wanted, from_arrays); });
  };
  observer.computes = [] { inspect_draw(used_by_dispatch); };
  observer.renders = [](long long framebuffer, GLbitfield mask, GLint draw_buffer) {
    inspect_draw([&](const GlQueries& gl, Wanted wanted) {
      return wanted.images ? rendered_into(gl, framebuffer, mask, draw_buffer) : GlUses();
    });
  };
  observer.reads_pixels = [](long long framebuffer, GLbitfield mask) {
    inspect_draw([&](const GlQueries& gl, Wanted wanted) {
      return wanted.images ? read_from(gl, framebuffer, mask) : GlUses();
    });
  };
}

}  // namespace clgl::watch
