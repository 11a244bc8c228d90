# Builds the runtime for each of MACHINES whose cross compiler is installed, from SOURCE into TOOLKIT. It is laid
# out as NVIDIA's is, where CMake's FindCUDAToolkit looks.
foreach(machine IN LISTS MACHINES)
  find_program(${machine}_compiler ${machine}-linux-gnu-gcc)
  if(NOT ${machine}_compiler)
    continue()
  endif()
  set(target ${TOOLKIT}/targets/${machine}-linux)
  set(build ${CMAKE_CURRENT_BINARY_DIR}/cross/${machine})
  if(NOT EXISTS ${build}/cmake_install.cmake)
    execute_process(COMMAND ${CMAKE_COMMAND} -S ${SOURCE} -B ${build} -G ${GENERATOR} -DCMAKE_SYSTEM_NAME=Linux
                            -DCMAKE_SYSTEM_PROCESSOR=${machine} -DCMAKE_C_COMPILER=${${machine}_compiler}
                            -DMINICC_WERROR=${WERROR} -DMINICC_RUNTIME_FOLDER=${target}/lib
                    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endif()
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${build} COMMAND_ERROR_IS_FATAL ANY)
  file(CREATE_LINK ../../include ${target}/include SYMBOLIC)
endforeach()
