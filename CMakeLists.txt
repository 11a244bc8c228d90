cmake_minimum_required(VERSION 3.25)
file(STRINGS frontend/base/version.h version REGEX "define MINICC_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(minicc VERSION ${version} LANGUAGES C DESCRIPTION "A small, fast compiler for CUDA C++, OpenCL C and C")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()
option(MINICC_WERROR "Treat warnings as errors" OFF)
set(MINICC_SANITIZE "" CACHE STRING "Sanitizers for the compiler itself, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra $<$<BOOL:${MINICC_WERROR}>:-Werror> -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
find_package(Threads REQUIRED)

# The machines that minicc compiles for, and the components of LLVM that each needs.
set(MINICC_MACHINES x86_64 aarch64)
set(machine_components x86codegen x86asmparser aarch64codegen aarch64asmparser)

# runtime/cross.cmake sets this, for a build of the runtime alone.
if(MINICC_RUNTIME_FOLDER)
  add_subdirectory(runtime)
  return()
endif()

# minicc finds these relative to itself, so the build tree is laid out like an installed one.
set(MINICC_TOOLKIT_DIR ${PROJECT_BINARY_DIR}/libexec/minicc)
file(MAKE_DIRECTORY ${MINICC_TOOLKIT_DIR}/bin ${MINICC_TOOLKIT_DIR}/lib64)
set(MINICC_RUNTIME_FOLDER ${MINICC_TOOLKIT_DIR}/lib64)

# LLVM is linked statically and without PIE: that halves the time that minicc takes to start.
find_program(LLVM_CONFIG NAMES llvm-config-22 REQUIRED)
function(llvm_config result)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(output UNIX_COMMAND "${output}")
  set(${result} ${output} PARENT_SCOPE)
endfunction()
llvm_config(LLVM_INCLUDE_DIR --includedir)
llvm_config(LLVM_BINARY_DIR --bindir)
llvm_config(own_libraries --libdir)
set(LLVM_LIBRARY_DIR ${own_libraries} CACHE PATH "LLVM's static libraries, for the machine that minicc is to run on")
llvm_config(LLVM_LIBRARIES --link-static --libnames ${machine_components} nvptxcodegen passes irreader linker bitwriter)
list(TRANSFORM LLVM_LIBRARIES PREPEND ${LLVM_LIBRARY_DIR}/)
# A copy of the GPU's back end has idle passes in place of five. LLVM's own switches would hold for host code too.
# gpu_share_addresses does the work of the first two in a fraction of their time, and the third takes arithmetic out of
# branches for their sake. The fourth moves arithmetic down to its use, so that all the operands wait in registers.
# The last lays out blocks, and adds a jump for each test that it would reverse; the back end's own list of passes to
# skip names it in place of one for Windows.
set(gpu_back_end ${LLVM_LIBRARY_DIR}/libLLVMNVPTXCodeGen.a)
set(own_gpu_back_end ${PROJECT_BINARY_DIR}/libgpu_back_end.a)
set(idle_pass _ZN4llvm37createUnreachableBlockEliminationPassEv)
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${LLVM_BINARY_DIR}/llvm-objcopy ${gpu_back_end} ${own_gpu_back_end}
          --redefine-sym _ZN4llvm36createStraightLineStrengthReducePassEv=${idle_pass}
          --redefine-sym _ZN4llvm25createNaryReassociatePassEv=${idle_pass}
          --redefine-sym _ZN4llvm30createSpeculativeExecutionPassEv=${idle_pass}
          --redefine-sym _ZN4llvm22MachineSinkingLegacyIDE=_ZN4llvm29UnreachableMachineBlockElimIDE
          --redefine-sym _ZN4llvm15FuncletLayoutIDE=_ZN4llvm23MachineBlockPlacementIDE)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${gpu_back_end})
list(TRANSFORM LLVM_LIBRARIES REPLACE ".*/libLLVMNVPTXCodeGen.a" ${own_gpu_back_end})
add_library(llvm INTERFACE)
target_include_directories(llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIR})
target_link_libraries(llvm INTERFACE ${LLVM_LIBRARIES} libz.a libzstd.a libstdc++.a m)

# What every part of the compiler is built with.
add_library(compiler_settings INTERFACE)
target_include_directories(compiler_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(compiler_settings INTERFACE _GNU_SOURCE=)
target_compile_options(compiler_settings INTERFACE -Wmissing-prototypes -fPIC -fvisibility=hidden
                                                   -ffunction-sections -fdata-sections)
# The OpenCL driver shares the objects. For an executable, link-time optimisation drops their position independence.
target_link_options(compiler_settings INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie> -Wl,--gc-sections)
target_link_libraries(compiler_settings INTERFACE Threads::Threads m)
find_program(MOLD mold)
if(MOLD)
  target_link_options(compiler_settings INTERFACE -fuse-ld=mold)
endif()
if(MINICC_SANITIZE)
  target_compile_options(compiler_settings INTERFACE -fsanitize=${MINICC_SANITIZE} -fno-sanitize-recover=all)
  target_link_options(compiler_settings INTERFACE -fsanitize=${MINICC_SANITIZE})
endif()

# The compiler's hot paths cross many small files. The runtime stays plain objects, which any linker can read.
include(CheckIPOSupported)
check_ipo_supported(RESULT MINICC_LINK_TIME_OPTIMIZATION)

# A stage is a folder, built as a static library on top of the libraries named after it.
function(add_stage name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  set_target_properties(${name} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ${MINICC_LINK_TIME_OPTIMIZATION})
endfunction()
add_stage(frontend compiler_settings)
include(frontend/machine/headers.cmake)
add_stage(sema frontend)
add_stage(codegen sema llvm)
include(codegen/math_library.cmake)

enable_testing()
add_subdirectory(runtime)
add_subdirectory(runtime/cpu_driver)
add_subdirectory(tools/minicc)
if(EXISTS ${PROJECT_SOURCE_DIR}/opencl/loader/${CMAKE_SYSTEM_PROCESSOR}.c)
  add_subdirectory(opencl)
endif()
add_subdirectory(tools/bench)
add_subdirectory(tests)

set(other_machines ${MINICC_MACHINES})
list(REMOVE_ITEM other_machines ${CMAKE_SYSTEM_PROCESSOR})
add_custom_target(cross-runtimes VERBATIM USES_TERMINAL
  COMMAND ${CMAKE_COMMAND} "-DMACHINES=${other_machines}" -DSOURCE=${PROJECT_SOURCE_DIR} -DTOOLKIT=${MINICC_TOOLKIT_DIR}
          -DGENERATOR=${CMAKE_GENERATOR} -DWERROR=${MINICC_WERROR} -P ${PROJECT_SOURCE_DIR}/runtime/cross.cmake)
add_dependencies(unit-tests cross-runtimes)
install(DIRECTORY ${MINICC_TOOLKIT_DIR}/targets DESTINATION libexec/minicc OPTIONAL)

install(FILES LICENSE DESTINATION share/doc/minicc RENAME copyright)
# For what minicc links and carries of LLVM, libclc and clang.
install(FILES /usr/share/doc/llvm-22-dev/copyright DESTINATION share/doc/minicc RENAME copyright.llvm OPTIONAL)
install(FILES CHANGELOG.md DESTINATION share/doc/minicc)
install(DIRECTORY docs examples DESTINATION share/doc/minicc)
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The minicc project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "binutils, libc6-dev, libstdc++-12-dev | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mold, ocl-icd-libopencl1")
include(CPack)
