# x86's intrinsics: clang's headers for them, and the table of the builtins that those pass straight on to LLVM.
set(intrinsics_headers
  mmintrin xmmintrin emmintrin pmmintrin tmmintrin smmintrin nmmintrin wmmintrin __wmmintrin_aes
  __wmmintrin_pclmul popcntintrin crc32intrin avxintrin avx2intrin f16cintrin fmaintrin bmiintrin bmi2intrin
  lzcntintrin avx512fintrin avx512vlintrin avx512bwintrin avx512dqintrin avx512cdintrin avx512vlbwintrin
  avx512vldqintrin avx512vlcdintrin avx512vnniintrin avx512vlvnniintrin avxvnniintrin avx512vbmiintrin
  avx512vbmivlintrin avx512vpopcntdqintrin avx512vpopcntdqvlintrin shaintrin adcintrin adxintrin rdseedintrin
  ia32intrin prfchwintrin xsaveintrin clflushoptintrin clwbintrin cpuid mm_malloc immintrin x86intrin
  x86gprintrin)
set(intrinsics_folder ${MINICC_TOOLKIT_DIR}/intrinsics/x86_64)

# Each copy loses the headers that are not carried, and what only clang knows.
foreach(name IN LISTS intrinsics_headers)
  file(READ ${CLANG_HEADERS}/${name}.h text)
  string(REGEX MATCHALL "#include <[a-z0-9_]+intrin\\.h>" inclusions "${text}")
  foreach(inclusion IN LISTS inclusions)
    string(REGEX REPLACE "#include <(.*)\\.h>" "\\1" included "${inclusion}")
    if(NOT included IN_LIST intrinsics_headers)
      string(REPLACE "${inclusion}" "" text "${text}")
    endif()
  endforeach()
  string(REGEX REPLACE "\n(typedef __bf16 |(void|unsigned int) _mm?_)[^\n]*;" "\n" text "${text}")
  string(REGEX REPLACE " && !__building_module\\([A-Za-z_]+\\)" "" text "${text}")
  string(REPLACE "__fp16" "_Float16" text "${text}")
  string(REPLACE "return __builtin_ia32_cvtpd2dq(" "return (__m128i)__builtin_ia32_cvtpd2dq(" text "${text}")
  string(REGEX REPLACE "\n///[^\n]*" "" text "${text}")
  file(WRITE ${intrinsics_folder}/${name}.h.new
       "/* Adapted for minicc from clang's header of this name. */\n#include <minicc/x86_builtins.h>\n${text}")
  file(COPY_FILE ${intrinsics_folder}/${name}.h.new ${intrinsics_folder}/${name}.h ONLY_IF_DIFFERENT)
  file(REMOVE ${intrinsics_folder}/${name}.h.new)
endforeach()

set(intrinsics_table ${PROJECT_BINARY_DIR}/generated/x86_64_intrinsics.def)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${intrinsics_table}
  COMMAND ${LLVM_BINARY_DIR}/llvm-tblgen -I ${LLVM_INCLUDE_DIR} ${LLVM_INCLUDE_DIR}/llvm/IR/Intrinsics.td
          | awk -f ${CMAKE_CURRENT_LIST_DIR}/intrinsics.awk > ${intrinsics_table}
  DEPENDS ${CMAKE_CURRENT_LIST_DIR}/intrinsics.awk
  VERBATIM)
target_sources(frontend PRIVATE ${intrinsics_table})
target_include_directories(frontend PRIVATE ${PROJECT_BINARY_DIR}/generated)
