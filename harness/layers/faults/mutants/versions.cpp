// Mutants of the version strings, their numbers and the extension lists.
#include <algorithm>

#include "faults/mutants/mutants.hpp"

namespace clgl::reference {
namespace {

using NamedVersions = std::vector<cl_name_version>;

// Lets `change` edit the answer to a query of the platform or the device, which is a list of `Item`.
template <cl_uint query_name, class Item, void (*change)(std::vector<Item>&)>
void change_list(Table& table) {
  change_descriptions(table, [](cl_uint name, const Reply& reply, auto query, auto handle) -> std::optional<cl_int> {
    if (name != query_name) return {};
    auto items = ask_list<Item>(query, handle, name);
    change(items);
    return reply.with(items);
  });
}

template <cl_uint query_name, const std::string_view& text>
void answer_with(Table& table) {
  change_descriptions(table, [](cl_uint name, const Reply& reply, auto, auto) -> std::optional<cl_int> {
    if (name != query_name) return {};
    return reply.with_text(std::string(text));
  });
}

constexpr std::string_view no_space = "OpenCL 3.0";
constexpr std::string_view unpublished = "OpenCL 3.7 clgl";
constexpr std::string_view c_with_no_space = "OpenCL C 1.2";
constexpr std::string_view c_1_1 = "OpenCL C 1.1 clgl";
constexpr std::string_view c_2_0 = "OpenCL C 2.0 clgl";

void drop_terminator(std::vector<char>& text) { text.pop_back(); }
void append_latin_1(std::vector<char>& text) { text.insert(text.end() - 1, {' ', '\xe9', ' '}); }
void keep_nothing(std::vector<char>& text) { text = {'\0'}; }
void say_2_1(std::vector<cl_version>& number) { number = {CL_MAKE_VERSION(2, 1, 0)}; }
void pack_in_bytes(std::vector<cl_version>& number) {
  number = {CL_VERSION_MAJOR(number.at(0)) << 16 | CL_VERSION_MINOR(number.at(0)) << 8};
}
void repeat_first(NamedVersions& list) { list.push_back(list.at(0)); }
void fill_last_name(NamedVersions& list) { std::ranges::fill(list.back().name, 'x'); }
void misspell_last_name(NamedVersions& list) { list.back().name[0] = 'o'; }
void drop_1_1(NamedVersions& list) {
  std::erase_if(list, [](const cl_name_version& one) { return one.version == CL_MAKE_VERSION(1, 1, 0); });
}

template <cl_uint query_name, void (*change)(NamedVersions&)>
constexpr auto change_named = change_list<query_name, cl_name_version, change>;

const bool added = add_mutants({
    {"platform-version-lacks-space", answer_with<CL_PLATFORM_VERSION, no_space>},
    {"device-version-unpublished", answer_with<CL_DEVICE_VERSION, unpublished>},
    {"c-version-lacks-space", answer_with<CL_DEVICE_OPENCL_C_VERSION, c_with_no_space>},
    {"c-version-too-old", answer_with<CL_DEVICE_OPENCL_C_VERSION, c_1_1>},
    {"c-version-not-listed", answer_with<CL_DEVICE_OPENCL_C_VERSION, c_2_0>},
    {"driver-version-unterminated", change_list<CL_DRIVER_VERSION, char, drop_terminator>},
    {"driver-version-in-latin-1", change_list<CL_DRIVER_VERSION, char, append_latin_1>},
    {"platform-lists-no-extension", change_list<CL_PLATFORM_EXTENSIONS, char, keep_nothing>},
    {"platform-number-disagrees", change_list<CL_PLATFORM_NUMERIC_VERSION, cl_version, say_2_1>},
    {"device-number-packed-in-bytes", change_list<CL_DEVICE_NUMERIC_VERSION, cl_version, pack_in_bytes>},
    {"platform-extension-repeated", change_named<CL_PLATFORM_EXTENSIONS_WITH_VERSION, repeat_first>},
    {"device-extension-repeated", change_named<CL_DEVICE_EXTENSIONS_WITH_VERSION, repeat_first>},
    {"extension-name-unterminated", change_named<CL_DEVICE_EXTENSIONS_WITH_VERSION, fill_last_name>},
    {"c-list-misnamed", change_named<CL_DEVICE_OPENCL_C_ALL_VERSIONS, misspell_last_name>},
    {"c-list-lacks-1.1", change_named<CL_DEVICE_OPENCL_C_ALL_VERSIONS, drop_1_1>},
});

}  // namespace
}  // namespace clgl::reference
