# The OpenCL driver as programs meet it, through the system's ICD loader.
if(NOT TARGET minicc-opencl)
  return()
endif()
find_library(ICD_LOADER OpenCL)
if(NOT ICD_LOADER)
  add_script_test(opencl_driver -c "echo 'skipped: no ICD loader is installed' && exit 77")
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(opencl_driver ${sources})
target_link_libraries(opencl_driver PRIVATE compiler_settings ${CMOCKA} ${ICD_LOADER})
add_dependencies(opencl_driver minicc-opencl device_math)

# With `both`, the context has two simulated GPUs and the CPU.
function(add_driver_test name)
  add_test(NAME opencl_driver/${name} COMMAND opencl_driver)
  add_test(NAME opencl_driver/${name}/fault COMMAND opencl_driver survives_*)
  set_tests_properties(opencl_driver/${name} opencl_driver/${name}/fault PROPERTIES TIMEOUT 600 ENVIRONMENT
    "OCL_ICD_VENDORS=$<TARGET_FILE:minicc-opencl>;LD_LIBRARY_PATH=${MINICC_SIMULATOR};${ARGN}")
endfunction()
add_driver_test(cpu MINICC_DEVICE=cpu)
add_driver_test(simulator MINICC_DEVICE=gpu)
add_driver_test(both MINICC_DEVICE= PTXSIM_DEVICES=2)
