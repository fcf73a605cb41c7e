#include "repro/listing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "khronos/values.hpp"
#include "repro/helper_library.hpp"
#include "repro/statements.hpp"
#include "repro/tidying.hpp"

namespace clgl::repro {
namespace {

// A C function besides main(): a routine that a check calls, or a task of another thread.
struct Function {
  std::string name;
  int thread = main_thread;
  std::vector<const Instruction*> steps;
};

// A step of main(), or tasks that it starts together and waits for.
struct MainPart {
  const Instruction* step = nullptr;
  std::vector<std::size_t> tasks;
};

struct Outline {
  std::vector<Function> functions;
  std::vector<MainPart> main;

  void add_to_routine(const Instruction& step) {
    if (functions.empty() || functions.back().name != step.routine) functions.push_back({step.routine});
    functions.back().steps.push_back(&step);
  }

  void add_to_task(const Instruction& step, bool may_overlap) {
    const auto is_its = [&](std::size_t task) { return functions[task].thread == step.thread; };
    if (main.empty() || main.back().tasks.empty() || (!may_overlap && !is_its(main.back().tasks[0])))
      main.emplace_back();
    auto& tasks = main.back().tasks;
    auto task = std::ranges::find_if(tasks, is_its);
    if (task == tasks.end()) {
      task = tasks.insert(tasks.end(), functions.size());
      functions.push_back({fmt::format("task_{}", functions.size() + 1), step.thread});
    }
    functions[*task].steps.push_back(&step);
  }

  // A driver may flush a GL context when its thread ends, and so hide a fault. Tasks that overlap are joined, though.
  bool needs_lasting_thread(const Function& task) const {
    if (std::ranges::count(functions, task.thread, &Function::thread) > 1) return true;
    const auto binds_gl = [](const Instruction* step) { return step->function == recording::make_current; };
    const auto has_it_alone = [&](const MainPart& part) {
      return part.tasks.size() == 1 && &functions[part.tasks[0]] == &task;
    };
    return std::ranges::any_of(task.steps, binds_gl) && std::ranges::any_of(main, has_it_alone);
  }
};

Outline outline_of(const Program& program) {
  Outline outline;
  for (const auto& step : program.steps) {
    if (!step.routine.empty()) {
      outline.add_to_routine(step);
    } else if (step.thread != main_thread) {
      outline.add_to_task(step, program.threads_overlap);
    } else {
      outline.main.push_back({&step});
    }
  }
  return outline;
}

std::set<Id> shared_variables(const Program& program, const Outline& outline) {
  std::map<const Instruction*, const Function*> homes;
  for (const auto& function : outline.functions) {
    for (const auto* step : function.steps) homes[step] = &function;
  }
  std::map<Id, const Function*> defined_in;
  std::set<Id> shared;
  for (const auto& step : program.steps) {
    for (const Id id : defined_by(step)) defined_in[id] = homes[&step];
    for (const Id id : program.written_in(step)) {
      if (defined_in.contains(id) && defined_in[id] != homes[&step]) shared.insert(id);
    }
  }
  return shared;
}

std::string start_of_tasks(const Outline& outline, const std::vector<std::size_t>& tasks) {
  std::string lines;
  std::string joins;
  for (const std::size_t task : tasks) {
    const auto& [name, thread, steps] = outline.functions[task];
    if (outline.needs_lasting_thread(outline.functions[task])) {
      lines += fmt::format("  run_on(&thread_{}, {});\n", thread, name);
    } else if (tasks.size() == 1) {
      lines += fmt::format("  pthread_join(start_thread({}), NULL);\n", name);
    } else {
      lines += fmt::format("  pthread_t thread_{} = start_thread({});\n", thread, name);
      joins += fmt::format("  pthread_join(thread_{}, NULL);\n", thread);
    }
  }
  return lines + joins;
}

std::string before_the_failure(const Program& program) {
  const Step& step = program.steps.back();
  if (program.symptom == Symptom::failed_check) return "  /* This is the check that fails. */\n";
  if (program.symptom == Symptom::wrong_code) {
    return fmt::format("  /* This is the call that fails: it gives {}. */\n",
                       khronos::cl_value_name(khronos::error_code, step.status.value_or(0)));
  }
  const bool hangs = program.symptom == Symptom::hang;
  return fmt::format("  /* This is the call that {}. */\n{}  fputs(\"{}{}\\n\", stderr);\n",
                     hangs ? "never returns" : "ends the process",
                     hangs ? fmt::format("  give_up_after({});\n", time_for_one_call.count()) : "", calling_words,
                     step.function);
}

std::string ending_of(const Program& program) {
  const auto says = [](std::string_view more) {
    return fmt::format("  fputs(\"{}{}\\n\", stderr);\n", passed_words, more);
  };
  if (program.fails_in_last_step || program.is_cut_short)
    return says("") + "  _Exit(0); /* without waiting for the drivers to clean up */\n";
  if (program.symptom == Symptom::none) return says("") + "  has_finished = 1;\n  return 0;\n";
  return says(" so far, and only the exit remains") + "  return 0;\n";
}

std::set<std::string> tags_for(const Setting& setting, const Program& program) {
  const bool has_threads = std::ranges::any_of(program.steps, [](const Step& step) {
    return step.thread != main_thread || step.function == "clCreateUserEvent";
  });
  return {std::string(setting.winsys ? name_of(*setting.winsys) : ""), has_threads ? "threads" : "one_thread",
          setting.gl_environment.contains("CLGL_EGL_DEVICE") ? "egl_device" : "default_display"};
}

std::size_t lines_in(std::string_view text) { return std::ranges::count(text, '\n'); }

}  // namespace

Listing listing_of(const Program& unarranged, const Setting& setting, const std::string& head) {
  require_no_obstacle(unarranged);
  Program program = with_preparations_first(unarranged);
  for (auto& step : program.steps) {
    if (step.function == recording::find_device)
      step.arguments = {recording::c_string(setting.device.platform), recording::c_string(setting.device.name)};
  }
  const Outline outline = outline_of(program);
  const Statements statements(program, shared_variables(program, outline));

  std::string code = statements.file_scope();
  std::size_t lines_before_failure = 0;
  std::size_t lines_to_its_end = 0;
  const auto write = [&](const Instruction& step) {
    if (program.is_the_failure(step))
      lines_before_failure = lines_in(code += (code.ends_with("{\n") ? "" : "\n") + before_the_failure(program));
    code += statements.of(step);
    if (program.is_the_failure(step)) lines_to_its_end = lines_in(code);
  };
  std::set<int> lasting_threads;
  for (const auto& function : outline.functions) {
    const auto& [name, thread, steps] = function;
    const bool is_a_task = thread != main_thread;
    code += fmt::format(
        fmt::runtime(is_a_task ? "\nstatic void *{}(void *unused) {{\n" : "\nstatic void {}(void) {{\n"), name);
    for (const auto* step : steps) write(*step);
    code += is_a_task ? "  return unused;\n}\n" : "}\n";
    if (is_a_task && outline.needs_lasting_thread(function)) lasting_threads.insert(thread);
  }

  code += "\nint main(void) {\n";
  for (const int thread : lasting_threads) code += fmt::format("  static Thread thread_{};\n", thread);
  // Nothing is known of how a driver might fail a test that passed here.
  const bool passed = program.symptom == Symptom::none;
  if (passed || (program.symptom == Symptom::exit && program.fails_in_last_step)) code += "  atexit(fail_at_exit);\n";
  if (passed || (program.symptom == Symptom::hang && !program.fails_in_last_step))
    code += fmt::format("  give_up_after({});\n", setting.time_limit.count());
  for (const auto& [step, tasks] : outline.main) {
    if (step != nullptr) write(*step);
    code += start_of_tasks(outline, tasks);
  }
  code += ending_of(program) + "}\n";

  const std::string above = head + helpers_for(code, tags_for(setting, program));
  return {above + code, lines_in(above) + lines_before_failure + 1, lines_in(above) + lines_to_its_end};
}

}  // namespace clgl::repro
