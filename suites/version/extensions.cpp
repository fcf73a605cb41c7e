// The extension lists agree with each other.

#include <fmt/ranges.h>

#include <set>

#include "fixture/test.hpp"

namespace clgl {
namespace {

using Names = std::multiset<std::string>;

enum class Owner { platform, device };

Cases<Owner> owners(const Traits& platform = {}, const Traits& device = {}) {
  return {{"platform", Owner::platform, platform}, {"device", Owner::device, device}};
}

Names names_in(const std::string& list) {
  const auto names = nonempty_parts(list, " ");
  return {names.begin(), names.end()};
}

std::string missing_from(const Names& list, const Names& wanted) {
  std::set<std::string> missing;
  for (const auto& name : wanted) {
    if (!list.contains(name)) missing.insert(name);
  }
  return fmt::to_string(fmt::join(missing, " "));
}

}  // namespace

struct Extensions : ClTest {
  Names plain_names(Owner owner) {
    return names_in(owner == Owner::platform ? cl::info_text(platform(), CL_PLATFORM_EXTENSIONS)
                                             : cl::info_text(device(), CL_DEVICE_EXTENSIONS));
  }

  std::vector<cl_name_version> versioned(Owner owner) {
    return owner == Owner::platform ? cl::info_list<cl_name_version>(platform(), CL_PLATFORM_EXTENSIONS_WITH_VERSION)
                                    : cl::info_list<cl_name_version>(device(), CL_DEVICE_EXTENSIONS_WITH_VERSION);
  }

  static std::string name_in(const cl_name_version& entry) {
    return {entry.name, std::find(std::begin(entry.name), std::end(entry.name), '\0')};
  }

  Names versioned_names(Owner owner) {
    Names names;
    for (const auto& entry : versioned(owner)) names.insert(name_in(entry));
    return names;
  }
};

CLGL_TEST_P(Extensions, BothListsAgree, owners(covers("VER-12"), covers("VER-14"))) {
  const Names plain = plain_names(param);
  const Names with_versions = versioned_names(param);
  notes::in_c(missing_from(plain, with_versions).empty() && missing_from(with_versions, plain).empty(),
              fmt::format("same_extensions($CL_{0}_EXTENSIONS, $CL_{0}_EXTENSIONS_WITH_VERSION)",
                          param == Owner::platform ? "PLATFORM" : "DEVICE"));
  EXPECT_EQ(missing_from(versioned_names(param), plain_names(param)), "");
  EXPECT_EQ(missing_from(plain_names(param), versioned_names(param)), "");
}

CLGL_TEST_P(Extensions, AreListedOnce, owners(covers("VER-13"), covers("VER-15"))) {
  const Names names = versioned_names(param);
  for (const auto& name : names) EXPECT_EQ(names.count(name), 1U) << name;
}

CLGL_TEST_P(Extensions, HaveTerminatedNames, owners(), covers("VER-16")) {
  for (const auto& entry : versioned(param))
    EXPECT_LT(name_in(entry).size(), std::size_t{CL_NAME_VERSION_MAX_NAME_SIZE});
}

CLGL_TEST(Extensions, OfAllDevicesAreThePlatforms, covers("VER-17")) {
  Names common = plain_names(Owner::device);
  for (auto* other : cl::devices_of(platform())) {
    const Names theirs = names_in(cl::info_text(other, CL_DEVICE_EXTENSIONS));
    std::erase_if(common, [&](const std::string& name) { return !theirs.contains(name); });
  }
  const std::string missing = missing_from(plain_names(Owner::platform), common);
  if (!missing.empty()) ADD_FAILURE() << "the platform does not list what all its devices have; it lacks " << missing;
}

CLGL_TEST(Extensions, GlEventComesWithSharing, covers("VER-22")) {
  if (!notes::in_c(plain_names(Owner::device).contains("cl_khr_gl_sharing"),
                   R"(!has_word($CL_DEVICE_EXTENSIONS, "cl_khr_gl_event") || )"
                   R"(has_word($CL_DEVICE_EXTENSIONS, "cl_khr_gl_sharing"))"))
    ADD_FAILURE() << "cl_khr_gl_event is listed without cl_khr_gl_sharing";
}

CLGL_TEST(Extensions, RevisionOfSharing, observes("VER-25")) {
  for (const auto& entry : versioned(Owner::device)) {
    if (!name_in(entry).starts_with("cl_khr_gl_")) continue;
    observe(fmt::format("{} {}.{}.{}", name_in(entry), CL_VERSION_MAJOR(entry.version), CL_VERSION_MINOR(entry.version),
                        CL_VERSION_PATCH(entry.version)));
  }
}

}  // namespace clgl
