# A libcuda that runs nothing: it records the calls that it gets, and stops at one that a driver would refuse.
add_library(stand_in SHARED stand_in/driver.c stand_in/module.c stand_in/plain_calls.c)
set_target_properties(stand_in PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
target_include_directories(stand_in PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(stand_in PRIVATE _GNU_SOURCE=)

function(add_runtime_test name sanitizer)
  add_executable(runtime_${name} ${name}.c image.c)
  target_link_libraries(runtime_${name} PRIVATE cudart_${sanitizer} stand_in ${CMOCKA})
  foreach(device IN LISTS ARGN)
    add_test(NAME runtime/${name}/${device} COMMAND runtime_${name})
    # libcuda.so.1 is the stand-in, since that is loaded already.
    set_tests_properties(runtime/${name}/${device} PROPERTIES ENVIRONMENT MINICC_DEVICE=${device} TIMEOUT 120)
  endforeach()
endfunction()
add_runtime_test(gpu_back_end address gpu)
add_runtime_test(cpu_back_end address cpu)
add_runtime_test(threads thread cpu gpu)

add_script_test(runtime/toolkit_headers ${CMAKE_CURRENT_SOURCE_DIR}/toolkit_headers.sh)
add_script_test(runtime/programs_on_stand_in ${CMAKE_CURRENT_SOURCE_DIR}/programs_on_stand_in.sh)
