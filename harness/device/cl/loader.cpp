#include "cl/loader.hpp"

#include <array>

#include "cl/api.hpp"

namespace clgl::cl {
namespace {

#if defined(_WIN32)
constexpr const char* loader_name = "OpenCL.dll";
#elif defined(__APPLE__)
constexpr const char* loader_name = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#else
constexpr const char* loader_name = "libOpenCL.so.1";
#endif

// cl_loader_info, which ocl-icd and the Khronos loader have.
enum class LoaderFact : cl_uint { version = 2, name = 3 };
using LoaderInfo = cl_int CL_API_CALL(LoaderFact fact, std::size_t capacity, void* value, std::size_t* size);

std::string ask_loader(LoaderInfo& query, LoaderFact fact) {
  std::array<char, 256> text{};
  query(fact, text.size() - 1, text.data(), nullptr);
  return text.data();
}

}  // namespace

Library loader_library() { return Library(loader_name); }

std::string describe_loader() {
#ifdef _WIN32
  if (const auto wine_version = Library("ntdll.dll").find<const char*()>("wine_get_version"))
    return std::string("Wine ") + wine_version();
#endif
  auto* query = reinterpret_cast<LoaderInfo*>(clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD"));
  if (query == nullptr) return "";
  return ask_loader(*query, LoaderFact::name) + ' ' + ask_loader(*query, LoaderFact::version);
}

}  // namespace clgl::cl
