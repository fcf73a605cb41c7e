#include "base/environment.hpp"

#include <uv.h>

#include <array>
#include <cstdlib>

#include "base/files.hpp"

namespace clgl {
namespace {

struct SystemNames {
  std::string_view os;
  const char* program_suffix;
  const char* module_suffix;
  const char* path_list_separator;
};

#if defined(_WIN32)
constexpr SystemNames system_names{"windows", ".exe", ".dll", ";"};
#elif defined(__APPLE__)
constexpr SystemNames system_names{"macos", "", ".so", ":"};
#else
constexpr SystemNames system_names{"linux", "", ".so", ":"};
#endif

std::filesystem::path install_prefix() {
  std::array<char, 4096> program{};
  std::size_t size = program.size();
  uv_exepath(program.data(), &size);
  return utf8_path(program.data()).parent_path().parent_path();
}

}  // namespace

Environment current_environment() {
  uv_env_item_t* items = nullptr;
  int count = 0;
  uv_os_environ(&items, &count);
  Environment environment;
  for (int i = 0; i < count; ++i) environment.emplace(items[i].name, items[i].value);
  uv_os_free_environ(items, count);
  return environment;
}

void set_environment(const Environment& changes) {
  for (const auto& [name, value] : changes) {
#ifdef _WIN32
    _putenv_s(name.c_str(), value.c_str());  // getenv() reads the C library's copy, which libuv would not change
#else
    uv_os_setenv(name.c_str(), value.c_str());
#endif
  }
}

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::string_view os_name() { return system_names.os; }

std::string_view path_list_separator() { return system_names.path_list_separator; }

std::filesystem::path program_path(std::string_view name) {
  return install_prefix() / "bin" / name += system_names.program_suffix;
}

std::filesystem::path module_path(std::string_view name) {
  return install_prefix() / "lib" / "clgl" / name += system_names.module_suffix;
}

std::filesystem::path shipped_quirks_folder() {
  // In a build tree this is a link to the checkout's tables, and users should be shown those.
  return std::filesystem::weakly_canonical(install_prefix() / "share" / "clgl" / "quirks");
}

}  // namespace clgl
