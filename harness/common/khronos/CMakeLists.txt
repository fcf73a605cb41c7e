set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(headers ${CLGL_cl_headers_INCLUDE_DIR}/CL/cl.h ${CLGL_cl_headers_INCLUDE_DIR}/CL/cl_gl.h
            ${CLGL_cl_headers_INCLUDE_DIR}/CL/cl_egl.h ${CLGL_gl_headers_INCLUDE_DIR}/GL/glcorearb.h)
set(tables ${generated}/khronos_values.inc ${generated}/khronos_signatures.inc ${generated}/gl_functions.inc)
add_custom_command(
  OUTPUT ${tables}
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/read_headers.py ${generated} ${headers}
  DEPENDS read_headers.py ${headers}
  VERBATIM)

clgl_library(khronos signatures.cpp values.cpp ${tables})
target_include_directories(clgl_khronos SYSTEM PUBLIC ${generated})
target_link_libraries(clgl_khronos PRIVATE clgl_base)
