# The library that users' programs link. Its headers are runtime/include, which the top level links into the
# build tree's toolkit.
file(GLOB sources CONFIGURE_DEPENDS *.c api/*.c cpu/*.c gpu/*.c math/*.c opencl/*.c)

function(add_runtime name)
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PUBLIC _GNU_SOURCE=)
  target_compile_options(${name} PRIVATE -ffunction-sections -fdata-sections -fno-semantic-interposition)
  target_link_libraries(${name} PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)
endfunction()

# Kernels run through this code, so it is optimised even when the compiler is built for debugging.
add_runtime(cudart)
target_compile_options(cudart PRIVATE -O2)
set_target_properties(cudart PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${MINICC_TOOLKIT_DIR}/lib64)

# Copies for the tests.
foreach(sanitizer thread address)
  add_runtime(cudart_${sanitizer})
  set_target_properties(cudart_${sanitizer} PROPERTIES EXCLUDE_FROM_ALL ON IS_SANITIZED ON)
  target_compile_options(cudart_${sanitizer} PUBLIC -g -fsanitize=${sanitizer},undefined -fno-sanitize-recover=all)
  target_link_options(cudart_${sanitizer} PUBLIC -fsanitize=${sanitizer},undefined)
endforeach()

# Sanitizers can't follow calls that change stacks or never return.
set_source_files_properties(cpu/block.c cpu/fiber.c cpu/worker.c PROPERTIES
  COMPILE_OPTIONS "$<$<BOOL:$<TARGET_PROPERTY:IS_SANITIZED>>:-fno-sanitize=thread,address>")

install(TARGETS cudart ARCHIVE DESTINATION libexec/minicc/lib64)
install(DIRECTORY include DESTINATION libexec/minicc)
