# clgl_embed(TARGET file...): `#include "embedded/fill.cl.hpp"` then gives the file's text as the string_view
# clgl::embedded::fill_cl.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} bytes HEX)
  # Characters in an array, because MSVC limits the length of a string literal.
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  file(WRITE ${OUTPUT} "#pragma once\n#include <string_view>\nnamespace clgl::embedded {\n"
                       "inline constexpr char ${NAME}_bytes[] = {${bytes} 0};\n"
                       "inline constexpr std::string_view ${NAME}{${NAME}_bytes, sizeof ${NAME}_bytes - 1};\n}\n")
  return()
endif()

function(clgl_embed target)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/${target}-generated)
  foreach(input IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH input)
    cmake_path(GET input FILENAME file)
    string(MAKE_C_IDENTIFIER ${file} name)
    set(output ${root}/embedded/${file}.hpp)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${output} -DNAME=${name} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${input} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${root})
endfunction()
