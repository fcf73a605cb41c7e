# clgl_find_glad(): sets CLGL_GLAD to the program of GLAD 2, which generates the GL loader, unless the user has.
# GLAD 1 has the same name, takes other options, and is what older distributions have.

# Neither prints its version, but only GLAD 2 can merge GL and GLES.
function(clgl_is_glad_2 result program)
  execute_process(COMMAND ${program} --help OUTPUT_VARIABLE help ERROR_QUIET)
  string(FIND "${help}" --merge position)
  string(COMPARE NOTEQUAL ${position} -1 found)
  set(${result} ${found} PARENT_SCOPE)
endfunction()

function(clgl_find_glad)
  if(CLGL_GLAD)
    clgl_is_glad_2(suits ${CLGL_GLAD})
    if(NOT suits)
      message(FATAL_ERROR "CLGL_GLAD is ${CLGL_GLAD}, which does not run or is not GLAD 2. `pip install glad2` gives that.")
    endif()
    return()
  endif()

  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
  foreach(folder IN LISTS folders)
    unset(program)
    find_program(program glad PATHS ${folder} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    if(program)
      clgl_is_glad_2(suits ${program})
      if(suits)
        set(CLGL_GLAD ${program} CACHE FILEPATH "The program of GLAD 2" FORCE)
        return()
      endif()
      message(NOTICE "${program} is passed over: it does not run, or is GLAD 1.")
    endif()
  endforeach()
endfunction()
