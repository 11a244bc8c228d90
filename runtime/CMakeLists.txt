# The library that users' programs link. Its headers are runtime/include, which the top level links into the
# build tree's toolkit.
set(processor ${CMAKE_SYSTEM_PROCESSOR})
file(GLOB_RECURSE served_sources CONFIGURE_DEPENDS core/*.c ${processor}/*.c cpu/*.c cuda_driver/*.c api/*.c)
file(GLOB math_sources CONFIGURE_DEPENDS math/*.c sampler/*.c)
file(GLOB warp_sources CONFIGURE_DEPENDS warp/*.c)
include(${processor}/warp.cmake)
set_source_files_properties(${warp_sources} PROPERTIES
  COMPILE_OPTIONS "${warp_options};-O3;-fno-math-errno;-fno-trapping-math;-ffp-contract=off")
find_program(ASSEMBLER NAMES ${processor}-linux-gnu-as as REQUIRED)

# The math functions keep no state, so they stay members of their own, which a program links only if it calls them.
function(add_runtime name)
  set(whole ${CMAKE_CURRENT_BINARY_DIR}/${name}/runtime.o)
  add_library(${name}_served OBJECT EXCLUDE_FROM_ALL ${served_sources})
  add_library(${name}_own OBJECT EXCLUDE_FROM_ALL process/join.c)
  add_library(${name} STATIC ${whole} ${math_sources} ${warp_sources})
  foreach(part ${name} ${name}_served ${name}_own)
    set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${part} PUBLIC ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${part} PUBLIC _GNU_SOURCE=)
    target_compile_options(${part} PRIVATE -fno-semantic-interposition)
    target_compile_options(${part} PUBLIC ${ARGN})
  endforeach()
  target_compile_options(${name} PRIVATE -ffunction-sections -fdata-sections)
  target_link_libraries(${name} PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)
  add_custom_command(
    OUTPUT ${whole}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${whole} "-DSERVED=$<TARGET_OBJECTS:${name}_served>"
            -DOWN=$<TARGET_OBJECTS:${name}_own> -DLINKER=${CMAKE_LINKER} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
            -DASSEMBLER=${ASSEMBLER} -DPROCESSOR=${CMAKE_CURRENT_SOURCE_DIR}/${processor}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/process/package.cmake
    DEPENDS ${name}_served ${name}_own $<TARGET_OBJECTS:${name}_served> $<TARGET_OBJECTS:${name}_own>
            process/package.cmake process/calls.s ${processor}/jump.s
    VERBATIM)
endfunction()

# Kernels run through this code, so it is optimised even when the compiler is built for debugging.
add_runtime(cudart -O2)
set_target_properties(cudart PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${MINICC_RUNTIME_FOLDER})
file(MAKE_DIRECTORY ${MINICC_RUNTIME_FOLDER})
file(CREATE_LINK libcudart.a ${MINICC_RUNTIME_FOLDER}/libcudart_static.a SYMBOLIC)
file(WRITE ${MINICC_RUNTIME_FOLDER}/libcudadevrt.a "!<arch>\n") # builds link it, though it has nothing to hold

# Copies for the tests.
foreach(sanitizer thread address)
  add_runtime(cudart_${sanitizer} -g -fsanitize=${sanitizer},undefined -fno-sanitize-recover=all)
  set_target_properties(cudart_${sanitizer} PROPERTIES EXCLUDE_FROM_ALL ON)
  set_target_properties(cudart_${sanitizer}_served PROPERTIES IS_SANITIZED ON)
  target_link_options(cudart_${sanitizer} PUBLIC -fsanitize=${sanitizer},undefined)
endforeach()

# Sanitizers can't follow calls that change stacks or never return.
set_source_files_properties(cpu/execute/block.c cpu/execute/vector_block.c cpu/execute/fiber.c cpu/execute/worker.c ${processor}/processor.c PROPERTIES
  COMPILE_OPTIONS "$<$<BOOL:$<TARGET_PROPERTY:IS_SANITIZED>>:-fno-sanitize=thread,address>")

install(FILES $<TARGET_FILE:cudart> ${MINICC_RUNTIME_FOLDER}/libcudart_static.a ${MINICC_RUNTIME_FOLDER}/libcudadevrt.a
        DESTINATION libexec/minicc/lib64)
install(DIRECTORY include DESTINATION libexec/minicc)
