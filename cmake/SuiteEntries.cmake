# Read by ctest when it starts. Adds the entry <device id>.<suite> for each device that is there now. Green must mean
# tested, and ctest passes when it has no entry to run, so what is missing gets entries that fail and say why.

# What follows -R and -L, as options for clgl. ctest does not tell its scripts, but Linux does.
function(clgl_asked_patterns result)
  set(patterns "")
  if(EXISTS /proc/self/cmdline)
    file(STRINGS /proc/self/cmdline words)
    string(REGEX REPLACE "[^-A-Za-z0-9;=]" "_" words "${words}")
    string(REGEX MATCHALL ";(-R|-L|--tests-regex|--label-regex)[;=][^;]+" patterns "${words}")
    string(REGEX REPLACE ";(-R|-L|--tests-regex|--label-regex)[;=]" "--pattern=" patterns "${patterns}")
  endif()
  set(${result} "${patterns}" PARENT_SCOPE)
endfunction()

# The names on the lines of `clgl ctest-entries` that start with `kind`.
function(clgl_listed_names result kind listed)
  string(REGEX MATCHALL "${kind} [^\r\n]+" names "${listed}")
  string(REPLACE "${kind} " "" names "${names}")
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

function(clgl_add_suite_entries clgl results)
  clgl_asked_patterns(patterns)
  execute_process(COMMAND ${clgl} ctest-entries ${patterns} OUTPUT_VARIABLE listed RESULT_VARIABLE status ERROR_QUIET)
  clgl_listed_names(suites suite "${listed}")
  clgl_listed_names(idle_drivers driver "${listed}")
  clgl_listed_names(devices device "${listed}")

  foreach(driver IN LISTS idle_drivers)
    foreach(suite IN LISTS suites)
      add_test(${driver}.${suite} ${clgl} ctest-entries --idle-driver ${driver} --suite ${suite} --out ${results})
      set_tests_properties(${driver}.${suite} PROPERTIES LABELS "${suite};${driver}")
    endforeach()
  endforeach()

  if(NOT status EQUAL 0)
    add_test(no-device ${clgl} run --out ${results}/no-device)
    string(REPLACE "--pattern=" "" asked "${patterns}")
    list(REMOVE_ITEM asked self)
    set_tests_properties(no-device PROPERTIES LABELS "${suites};${asked}")
    return()
  endif()

  set(skipped 77)
  foreach(device IN LISTS devices)
    string(REGEX MATCH "^[^-]+" driver ${device})
    foreach(suite IN LISTS suites)
      set(name ${device}.${suite})
      add_test(${name} ${clgl} run --device ${device} --suite ${suite} --out ${results}/${name} --skip-status ${skipped})
      # clgl limits each test's time itself.
      set_tests_properties(${name} PROPERTIES LABELS "${suite};${driver}" SKIP_RETURN_CODE ${skipped} TIMEOUT 86400)
      if(NOT driver STREQUAL "reference")
        set_tests_properties(${name} PROPERTIES ENVIRONMENT "CLGL_FAULT=;CLGL_REFERENCE_ON=")
      endif()
    endforeach()
  endforeach()
endfunction()
