# How every target is compiled, and where the build puts it.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

# The build tree has the shape of an installed one, so the programs find their parts in one way. The empty
# generator expression keeps multi-configuration generators from adding a folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
set(CLGL_MODULE_DIR $<1:${PROJECT_BINARY_DIR}/lib/clgl>)
set(CLGL_DATA_DIR ${PROJECT_BINARY_DIR}/share/clgl)

add_compile_definitions(CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_1_APIS
                        CL_USE_DEPRECATED_OPENCL_1_2_APIS)
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
endif()

if(MSVC)
  add_compile_options(/W3 /utf-8 /bigobj /Zc:preprocessor $<$<BOOL:${CLGL_WARNINGS_AS_ERRORS}>:/WX>)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                      $<$<BOOL:${CLGL_WARNINGS_AS_ERRORS}>:-Werror>)
  # Failures name their source file, and results must not hold a path of the machine that built them.
  add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  # The time goes into the drivers, so more optimisation would only lengthen the build.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
endif()

if(CLGL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=undefined -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# clgl_library(NAME source...): the static library clgl_NAME of one folder of the harness. Its headers are included by
# folder and name, as "base/text.hpp". Layering.cmake checks that only those who link it do so.
function(clgl_library name)
  add_library(clgl_${name} STATIC ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH wing)
  target_include_directories(clgl_${name} PUBLIC $<BUILD_INTERFACE:${wing}>)
endfunction()
