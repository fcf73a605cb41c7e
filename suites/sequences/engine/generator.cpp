#include "sequences/engine/generator.hpp"

#include <bit>
#include <random>

#include "sequences/engine/state.hpp"

namespace clgl::sequence {
namespace {

// The standard fixes the engine and its seeding, but not its distributions. No expression may draw twice, unless in
// braces, since compilers evaluate arguments in different orders.
class Dice {
 public:
  explicit Dice(const ProgramOrder& order) {
    std::seed_seq seeds{order.seed & 0xffffffff, order.seed >> 32, order.number & 0xffffffff, order.number >> 32};
    engine_.seed(seeds);
  }

  std::size_t below(std::size_t bound) { return engine_() % bound; }
  bool percent(std::size_t chance) { return below(100) < chance; }
  std::size_t one_of(std::initializer_list<std::size_t> values) { return std::data(values)[below(values.size())]; }
  const auto& among(const auto& list) { return list[below(std::size(list))]; }

  template <NamedEnum E>
  E any() {
    return static_cast<E>(below(names_of(E{}).size()));
  }
  template <NamedEnum E>
  E rarely_other(std::size_t chance) {
    return percent(chance) ? any<E>() : E{};
  }

 private:
  std::mt19937 engine_;
};

struct VerbChance {
  Verb verb;
  std::size_t weight;
  std::size_t percent_of_programs;
};

// Steps that are slow are in few programs.
constexpr VerbChance verb_chances[] = {
    {Verb::make_buffer, 3, 70},     {Verb::make_image, 5, 90},      {Verb::describe, 3, 50},
    {Verb::gl_write_buffer, 9, 90}, {Verb::gl_write_image, 9, 90},  {Verb::gl_read_buffer, 5, 90},
    {Verb::gl_read_image, 5, 90},   {Verb::gl_copy, 6, 50},         {Verb::bind, 4, 50},
    {Verb::leave, 8, 50},           {Verb::gl_busy, 4, 4},          {Verb::delete_object, 2, 60},
    {Verb::make_context, 2, 6},     {Verb::wrap, 14, 100},          {Verb::query, 4, 50},
    {Verb::unwrap, 3, 70},          {Verb::acquire, 16, 100},       {Verb::cl_write_buffer, 10, 90},
    {Verb::cl_write_image, 10, 90}, {Verb::cl_read_buffer, 7, 100}, {Verb::cl_read_image, 7, 100},
    {Verb::cl_copy, 10, 50},        {Verb::cl_busy, 2, 2},          {Verb::release, 10, 100},
    {Verb::mistake, 4, 35}};

// Each program leaves out a random part of the verbs and ways, so that what is left meets more often. This is known as
// swarm testing.
class Generator {
 public:
  explicit Generator(const ProgramOrder& order) : dice_(order), avoided_(order.avoided) {
    for (const auto& [verb, weight, percent_of_programs] : verb_chances) {
      if (!dice_.percent(percent_of_programs) && !(verb == Verb::make_image && verbs_.empty())) continue;
      for (const Action& action : every_action()) {
        if (action.verb == verb && (action.way.empty() || dice_.percent(50))) ways_[verb].push_back(&action);
      }
      if (ways_.contains(verb)) verbs_.insert(verbs_.end(), weight, verb);
    }
    other_threads_ = dice_.one_of({0, 0, 0, 0, 15, 50});
    other_queues_ = dice_.one_of({0, 0, 30, 70});
    names_ = 1 + dice_.below(names_of(ObjectName{}).size());
    usual_format_ = &dice_.among(colour_formats());
  }

  Program program() {
    const std::size_t length = 20 + dice_.below(60);
    constexpr std::size_t most_attempts = 5000;
    for (std::size_t attempt = 0; attempt < most_attempts && program_.size() < length; ++attempt) add(random_step());
    check_each_object();
    return program_;
  }

 private:
  void add(const Step& step) {
    if (!state_.allows(step)) return;
    const auto is_avoided = [this](Feature feature) { return avoided_.contains(feature); };
    if (std::ranges::any_of(state_.features_of(step), is_avoided)) return;
    state_.apply(step);
    program_.push_back(step);
  }

  void check_each_object() {
    for (const auto objects = state_.objects(); const auto& [name, object] : objects) {
      add({&action_named(Verb::release), {name}});
      add({&action_named(object.shape.is_buffer() ? Verb::gl_read_buffer : Verb::gl_read_image), {name}});
    }
  }

  // Small, and often beside a power of two, where drivers pad and tile.
  std::size_t length(std::size_t most_bits) {
    const std::size_t power = std::size_t{1} << dice_.below(most_bits + 1);
    return dice_.percent(50) ? 1 + dice_.below(power) : std::max<std::size_t>(power + dice_.below(3) - 1, 1);
  }

  void choose_buffer(Step& step) {
    const std::size_t unit = dice_.one_of({1, 1, 4, 16, 256});
    step.size[0] = unit * length(dice_.percent(3) ? 14 : 10);
    step.usage = dice_.rarely_other<Usage>(50);
    step.binding = dice_.rarely_other<Binding>(40);
  }

  void choose_image(Step& step) {
    const auto old = state_.objects().find(step.objects[0]);
    if (old != state_.objects().end() && !old->second.shape.is_buffer()) {
      step.target = old->second.shape.target;
    } else if (dice_.percent(80)) {
      // Otherwise the six faces of a cube map would be drawn six times as often as another target.
      const Target& target = dice_.among(image_targets().subspan(cube_faces().size() - 1));
      step.target = target.is_cube_face() ? &dice_.among(cube_faces()) : &target;
    }
    if (dice_.percent(85)) step.format = dice_.percent(50) ? usual_format_ : &dice_.among(colour_formats());
    step.size = {length(6), length(5), length(3)};
    if (dice_.percent(20)) std::ranges::transform(step.size, step.size.begin(), std::bit_floor<std::size_t>);
    if (step.target->axes() < 3 && dice_.percent(8)) step.size = {256 + length(7), 256 + length(6), 1};
    if (step.target->gl_target == GL_TEXTURE_2D && dice_.percent(4)) step.size = {1280, 720, 1};
    if (step.target->gl_target == GL_TEXTURE_1D_ARRAY) step.size[1] = length(4);
    if (dice_.percent(45)) step.levels = 2 + dice_.below(dice_.percent(70) ? 2 : 10);
  }

  // The rules ask for the plane that a step of OpenCL has by its view, so this goes by the first level.
  void choose_box(Step& step, const Shape& shape) {
    if (step.action->is(Mark::whole) || dice_.percent(30)) return;
    const std::size_t unit = shape.is_buffer() ? dice_.one_of({1, 4, 4, 16, 128, 512}) : 1;
    const Triple size = shape.base.box().region;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (size[axis] == 1) continue;
      step.origin[axis] = dice_.below(size[axis]) / 2 / unit * unit;
      step.region[axis] = (1 + dice_.below(size[axis] - step.origin[axis])) / unit * unit;
    }
  }

  void choose_for_object(Step& step, const ObjectState& object) {
    const Verb verb = step.action->verb;
    const bool is_of_gl = uses_gl_objects(verb);
    if (verb == Verb::acquire || verb == Verb::release || verb == Verb::mistake || verb == Verb::delete_object) return;
    if (is_of_gl || verb == Verb::wrap) {
      if (dice_.percent(60)) step.level = dice_.below(object.shape.levels);
      if (object.shape.has_target(GL_TEXTURE_CUBE_MAP) && dice_.percent(50))
        step.face = dice_.below(cube_faces().size());
      // A write to a plane that is not shared shows little.
      if (is_of_gl && !object.views.empty() && dice_.percent(70))
        aim_at(object.views.begin()->second.plane, object, step);
    }
    if (!is_of_gl && (verb != Verb::wrap || !object.views.empty())) step.view = dice_.any<View>();
    if (verb == Verb::wrap) {
      step.access = dice_.rarely_other<Access>(45);
      step.context = object.views.empty() ? dice_.any<ClContext>() : object.context;
    } else if (verb != Verb::describe && verb != Verb::bind && verb != Verb::query && verb != Verb::unwrap) {
      choose_box(step, object.shape);
    }
  }

  static void aim_at(gl::Plane plane, const ObjectState& object, Step& step) {
    const auto faces = static_cast<std::ptrdiff_t>(cube_faces().size());
    step.level = static_cast<std::size_t>(plane.level);
    step.face = static_cast<std::size_t>((plane.face - object.shape.target + faces) % faces);
  }

  Step random_step() {
    const Verb verb = dice_.among(verbs_);
    Step step{dice_.among(ways_.at(verb))};
    const auto [least, most] = objects_taken_by(*step.action);
    const std::size_t count = least < most && dice_.percent(60) ? least + dice_.below(most - least + 1) : least;
    while (step.objects.size() < count) step.objects.push_back(static_cast<ObjectName>(dice_.below(names_)));

    if (verb == Verb::make_buffer) {
      choose_buffer(step);
    } else if (verb == Verb::make_image) {
      choose_image(step);
    } else if (count > 0 && state_.objects().contains(step.objects[0])) {
      choose_for_object(step, state_.object_of(step));
    }
    const bool has_a_queue =
        verb == Verb::acquire || verb == Verb::release || verb == Verb::cl_write_buffer || verb == Verb::cl_read_buffer;
    if (has_a_queue) step.queue = dice_.rarely_other<Queue>(other_queues_);
    step.thread = dice_.rarely_other<Thread>(other_threads_);
    return step;
  }

  Dice dice_;
  Features avoided_;
  std::vector<Verb> verbs_;  // each as often as its weight says
  std::map<Verb, std::vector<const Action*>> ways_;
  std::size_t other_threads_ = 0;  // in percent of the steps
  std::size_t other_queues_ = 0;
  std::size_t names_ = 0;
  const Format* usual_format_ = nullptr;  // so that images can be copied to each other

  State state_;
  Program program_;
};

}  // namespace

Program generate(const ProgramOrder& order) { return Generator(order).program(); }

}  // namespace clgl::sequence
