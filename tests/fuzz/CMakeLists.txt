# Compiled in every build, so that it keeps up with the compiler; linked only where libFuzzer is.
add_library(fuzz_entry OBJECT fuzz.c)
target_link_libraries(fuzz_entry PUBLIC sema)
if(MINICC_SANITIZE MATCHES fuzzer)
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_entry)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
