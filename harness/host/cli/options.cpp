#include "cli/options.hpp"

#include <fmt/ranges.h>

#include "results/selection.hpp"

namespace clgl::cli {
namespace {

CLI::Option* as_list(CLI::Option* option, const char* variable, const char* type) {
  return option->envname(variable)->delimiter(',')->allow_extra_args(false)->type_name(type);
}

CLI::Option* add_paths(CLI::App& command, const char* name, std::vector<fs::path>& paths, const char* description) {
  const auto take = [&paths](const std::vector<std::string>& texts) {
    std::transform(texts.begin(), texts.end(), std::back_inserter(paths), utf8_path);
  };
  return command.add_option_function<std::vector<std::string>>(name, take, description);
}

Winsys native_winsys_named(const std::string& name) {
  std::vector<std::string_view> names;
  for (const Winsys winsys : native_winsys) {
    if (from_name<Winsys>(trimmed(name)) == winsys) return winsys;
    names.push_back(name_of(winsys));
  }
  throw CLI::ValidationError("--winsys",
                             fmt::format("this system has {}, and no \"{}\"", fmt::join(names, ", "), name));
}

// Gives the complaint, if there is one.
std::string make_decimal(std::string& text, std::string_view wanted) {
  text = std::string(trimmed(text));
  const auto first_digit = text.find_first_of("0123456789");
  if (first_digit == std::string::npos || text.find_first_not_of("0123456789+-.eE%") != std::string::npos)
    return fmt::format("expected {}, and got \"{}\"", wanted, printable(text));
  if (text.find_first_not_of("0123456789", first_digit) == std::string::npos && text.find('.') == std::string::npos)
    text.erase(first_digit, std::min(text.find_first_not_of('0', first_digit), text.size() - 1) - first_digit);
  return "";
}

bool is_numeric(const CLI::Option* option) {
  const std::string type = option->get_type_name();
  const auto name = cut_at(type, ':').first;
  return option->get_expected_min() > 0 &&
         (name == "INT" || name == "UINT" || name == "FLOAT" || name == "PERCENT" || name == "N");
}

}  // namespace

void add_device_options(CLI::App& command, runner::DeviceChoice& choice) {
  as_list(command.add_option("--device", choice.devices, "A device's id, or part of its id or names; repeatable"),
          runner::device_variable, "TEXT");
  command.add_option("--gl-device", choice.gl_device, "The GL device to pair with, by part of its name or renderer")
      ->envname(runner::gl_device_variable);
  command
      .add_option("--reference-on", choice.reference_on, "The device on which the reference driver runs its kernels")
      ->envname(runner::reference_on_variable);
  command
      .add_option("--fault", choice.fault,
                  "A fault to plant in the reference driver, or in the real one that --device names")
      ->envname(runner::fault_variable);
}

void add_winsys_option(CLI::App& command, std::vector<Winsys>& winsys) {
  const auto take = [&winsys](const std::vector<std::string>& names) {
    std::set<Winsys> named;
    for (const auto& name : names) named.insert(native_winsys_named(name));
    winsys.assign(named.begin(), named.end());
  };
  as_list(command.add_option_function<std::vector<std::string>>(
              "--winsys", take, "A window system: glx, egl, gles, wgl or cgl; repeatable"),
          "CLGL_WINSYS", "NAME");
}

void add_route_option(CLI::App& command, std::vector<RouteName>& routes) {
  const auto take = [&routes](const std::vector<std::string>& names) {
    std::set<RouteName> named;
    for (const auto& name : names) {
      const auto route = from_name<RouteName>(trimmed(name));
      if (!route)
        throw CLI::ValidationError("--route", fmt::format("there are {}, and no \"{}\"",
                                                          fmt::join(names_of(RouteName{}), ", "), printable(name)));
      named.insert(*route);
    }
    routes.assign(named.begin(), named.end());
  };
  as_list(command.add_option_function<std::vector<std::string>>(
              "--route", take, "A way to share: gl_sharing, egl_image or external; repeatable"),
          "CLGL_ROUTE", "NAME");
}

CLI::Option* add_filter_option(CLI::App& command, std::vector<std::string>& filters) {
  return as_list(
      command.add_option("--filter", filters,
                         "Names to take (for tests, also requirement ids), or after a ! to leave out; repeatable"),
      "CLGL_FILTER", "GLOB");
}

void add_suite_option(CLI::App& command, std::vector<std::string>& suites) {
  as_list(command.add_option("--suite", suites, "A suite, such as fill or texture; repeatable"), "CLGL_SUITE", "NAME")
      ->transform([](const std::string& name) { return lower_case(trimmed(name)); });
}

void add_timeout_option(CLI::App& command, std::optional<runner::Seconds>& timeout, const std::string& description) {
  const auto take = [&timeout](double seconds) { timeout = runner::Seconds(seconds); };
  command.add_option_function<double>("--timeout", take, description)
      ->envname("CLGL_TIMEOUT")
      ->check(CLI::Range(0.01, 1e6));
}

void add_label_option(CLI::App& command, std::string& label) {
  command.add_option("--label", label, "A name for this machine or driver, kept with the results")
      ->envname("CLGL_LABEL");
}

void add_quirks_options(CLI::App& command, QuirkChoice& choice) {
  add_paths(command, "--quirks", choice.folders,
            "Tables of known failures to use instead of the shipped ones; repeatable")
      ->envname("CLGL_QUIRKS")
      ->allow_extra_args(false)
      ->type_name("DIR");
  const auto take = [&choice](const std::string& text) { choice.extra = utf8_path(text); };
  command
      .add_option_function<std::string>(
          "--extra-quirks", take, "Your own tables, to use on top of the others; `clgl quirks` then edits only these")
      ->envname("CLGL_EXTRA_QUIRKS")
      ->type_name("DIR");
}

void add_no_quirks_option(CLI::App& command, QuirkChoice& choice) {
  command.add_flag("--no-quirks", choice.none, "Use no table of known failures")->envname("CLGL_NO_QUIRKS");
}

CLI::Option* add_out_option(CLI::App& command, fs::path& out, const std::string& description) {
  const auto take = [&out](const std::string& text) { out = utf8_path(text); };
  return command.add_option_function<std::string>("--out", take, description)->type_name("DIR");
}

CLI::Option* add_runs_argument(CLI::App& command, std::vector<fs::path>& paths) {
  return add_paths(command, "PATH", paths, "A results.json, or a folder with some in it")->type_name("");
}

void require_decimal_numbers(CLI::App& app) {
  for (auto* option : app.get_options()) {
    if (!is_numeric(option)) continue;
    const char* wanted = option->get_type_name() == "PERCENT" ? "a percentage, such as 10" : "a decimal number";
    // The help would show the range as "UINT:INT in [1 - 256]". A refusal still names it.
    for (int i = 0; option->get_type_name().find(':') != std::string::npos; ++i)
      option->get_validator(i)->description("");
    option->transform(CLI::Validator([wanted](std::string& text) { return make_decimal(text, wanted); }, ""));
  }
  for (auto* command : app.get_subcommands({})) require_decimal_numbers(*command);
}

void refuse_bad_variables(CLI::App& app) {
  for (auto* option : app.get_options()) {
    if (option->count() > 0 || option->get_envname().empty()) continue;
    const auto value = environment_variable(option->get_envname().c_str()).value_or("");
    if (!value.empty()) option->add_result(value)->run_callback();
  }
  for (auto* command : app.get_subcommands()) refuse_bad_variables(*command);
}

std::vector<Winsys> or_native(const std::vector<Winsys>& asked) {
  return asked.empty() ? std::vector<Winsys>(native_winsys.begin(), native_winsys.end()) : asked;
}

std::vector<RouteName> or_every_route(const std::vector<RouteName>& asked) {
  return asked.empty() ? std::vector(every_route.begin(), every_route.end()) : asked;
}

std::string idle_filter_complaints(std::span<const std::string> filters, const Catalogue& tests) {
  std::string complaints;
  for (const auto& filter : filters) {
    const auto matches = [&](const TestSpec& test) {
      return passes_filters({&filter, 1}, test.name, test.requirements());
    };
    if (!filter.starts_with('!') && std::none_of(tests.begin(), tests.end(), matches))
      complaints += fmt::format("The filter {} matches no test.\n", printable(shell_word(filter)));
  }
  return complaints;
}

void print_problems(const runner::Drivers& drivers) {
  for (const auto& problem : drivers.problems()) print_error("{}\n", printable(trimmed(problem)));
}

}  // namespace clgl::cli
