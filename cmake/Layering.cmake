# Who may use whom. A target may link only its own wing and common/, and a folder may include only the folders that its
# targets link. The first rule is checked here, and the second by CheckIncludes.cmake in each build.

# The wing of a target, and the folder by which its headers are included. Both are empty for other projects' targets.
function(clgl_place_of target wing folder)
  set(path "")
  if(TARGET ${target} AND target MATCHES "^clgl([-_]|$)")
    get_target_property(path ${target} SOURCE_DIR)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
  string(REGEX REPLACE "^suites.*" "harness/device/suites" path "${path}")
  string(REGEX MATCH "^harness/([a-z]+)/([a-z_]+)" matched "${path}")
  set(${wing} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  set(${folder} "${CMAKE_MATCH_2}" PARENT_SCOPE)
endfunction()

# Appends to `list` the folders that `target` links through `property`, and those that they pass on.
function(clgl_linked_folders target property list)
  clgl_place_of(${target} own_wing own_folder)
  get_target_property(libraries ${target} ${property})
  # A library counts even inside a generator expression, but what is linked privately is not passed on.
  list(TRANSFORM libraries REPLACE "^\\$<LINK_ONLY:.*" "")
  string(REGEX MATCHALL "clgl[-_][a-z0-9_-]+" libraries "${libraries}")
  foreach(library IN LISTS libraries)
    clgl_place_of(${library} wing folder)
    if(NOT wing)
      continue()
    elseif(NOT wing STREQUAL own_wing AND NOT wing STREQUAL common)
      message(SEND_ERROR "${target} is in the wing ${own_wing}, and must not link ${library}, which is in ${wing}")
      continue()
    endif()
    list(APPEND ${list} ${folder})
    clgl_linked_folders(${library} INTERFACE_LINK_LIBRARIES ${list})
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

set(rules "")
get_directory_property(directories SUBDIRECTORIES)
foreach(directory IN LISTS directories ITEMS ${PROJECT_SOURCE_DIR}/suites/benchmarks)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  if(NOT targets) # It is for another system.
    continue()
  endif()
  set(allowed "")
  foreach(target IN LISTS targets)
    clgl_linked_folders(${target} LINK_LIBRARIES allowed)
    clgl_linked_folders(${target} INTERFACE_LINK_LIBRARIES allowed)
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  list(JOIN allowed " " allowed)
  cmake_path(RELATIVE_PATH directory BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
  string(APPEND rules "clgl_check_includes(${directory} ${allowed})\n")
endforeach()
file(GENERATE OUTPUT layering.cmake CONTENT "${rules}")

add_custom_target(
  clgl-layering ALL
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DRULES=${PROJECT_BINARY_DIR}/layering.cmake -P
          ${CMAKE_CURRENT_LIST_DIR}/CheckIncludes.cmake
  VERBATIM)
