# The runtime for each other machine whose cross compiler is installed, from a build of its own.
include(ExternalProject)
foreach(machine IN LISTS MINICC_MACHINES)
  set(triple ${machine}-linux-gnu)
  find_program(CROSS_COMPILER_${machine} ${triple}-gcc)
  if(machine STREQUAL CMAKE_SYSTEM_PROCESSOR OR NOT CROSS_COMPILER_${machine} OR CMAKE_CROSSCOMPILING)
    continue()
  endif()
  set(folder ${MINICC_TOOLKIT_DIR}/targets/${triple}/lib)
  ExternalProject_Add(cudart_${machine}
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    PREFIX ${machine}
    CMAKE_ARGS -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=${machine} -DMINICC_WERROR=${MINICC_WERROR}
               -DCMAKE_C_COMPILER=${CROSS_COMPILER_${machine}}
               -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER} -DMINICC_RUNTIME_FOLDER=${folder}
    BUILD_ALWAYS ON
    LOG_CONFIGURE ON
    LOG_OUTPUT_ON_FAILURE ON
    INSTALL_COMMAND "")
  install(DIRECTORY ${folder} DESTINATION libexec/minicc/targets/${triple})
endforeach()
