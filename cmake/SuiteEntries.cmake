# Read by ctest when it starts. Adds the entry <device id>.<suite> for each device that is there now.

function(clgl_add_suite_entries clgl results)
  execute_process(COMMAND ${clgl} ctest-entries OUTPUT_VARIABLE listed RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    # Green must mean tested. This entry fails, and says why there are no others.
    add_test(no-device ${clgl} run --out ${results}/no-device)
    return()
  endif()

  set(skipped 77)
  string(REGEX MATCHALL "[^\r\n]+" lines "${listed}")
  foreach(line IN LISTS lines)
    string(REPLACE " " ";" words "${line}")
    list(GET words 0 device)
    list(GET words 1 suite)
    set(name ${device}.${suite})
    add_test(${name} ${clgl} run --device ${device} --suite ${suite} --out ${results}/${name} --skip-status ${skipped})
    string(REGEX MATCH "^[^-]+" driver ${device})
    # clgl limits each test's time itself.
    set_tests_properties(${name} PROPERTIES LABELS "${suite};${driver}" SKIP_RETURN_CODE ${skipped} TIMEOUT 86400)
    if(NOT driver STREQUAL "reference")
      set_tests_properties(${name} PROPERTIES ENVIRONMENT "CLGL_FAULT=;CLGL_REFERENCE_ON=")
    endif()
  endforeach()
endfunction()
