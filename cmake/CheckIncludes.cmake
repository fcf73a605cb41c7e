# cmake -DROOT=CHECKOUT -DRULES=BUILD/layering.cmake -P CheckIncludes.cmake
# Fails if a file includes from a folder of the harness that its target does not link. See Layering.cmake.
cmake_minimum_required(VERSION 3.22)

file(GLOB folders LIST_DIRECTORIES true ${ROOT}/harness/*/*)
list(FILTER folders EXCLUDE REGEX "/harness/tests/[^/]*$")
list(TRANSFORM folders REPLACE ".*/" "")

# clgl_check_includes(DIRECTORY allowed-folder...)
function(clgl_check_includes directory)
  cmake_path(GET directory FILENAME own)
  file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/${directory}/*.[ch]pp ${ROOT}/${directory}/*.[ch]
       ${ROOT}/${directory}/*.inc)
  if(directory STREQUAL suites)
    list(FILTER files EXCLUDE REGEX "^suites/benchmarks/")
  endif()
  foreach(file IN LISTS files)
    # Only the directives are taken, because a bracket in a comment would join the items of a CMake list.
    file(READ ${ROOT}/${file} text)
    string(REGEX MATCHALL "\n[ \t]*#[ \t]*include[ \t]*[\"<][^\">\n]*[\">]" includes "\n${text}")
    foreach(include IN LISTS includes)
      string(STRIP "${include}" include)
      string(REGEX MATCH "[\"<](\\./)*([^/\">]*)/" matched "${include}")
      set(folder "${CMAKE_MATCH_2}")
      if(include MATCHES "\\.\\./|[\"<]/")
        message(SEND_ERROR "${file}: ${include}: name a header by its folder, as in \"base/text.hpp\"")
      elseif(include MATCHES "<vulkan/[^/]*\\.h>")
        # Khronos's header, and not one of the harness's folder of that name.
      elseif(folder IN_LIST folders AND NOT folder STREQUAL own AND NOT folder IN_LIST ARGN)
        message(SEND_ERROR "${file}: ${include}: ${directory} does not link ${folder}")
      endif()
    endforeach()
  endforeach()
endfunction()

include(${RULES})
