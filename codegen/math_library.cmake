# math.bc, which stands in for libdevice: runtime/math/stand_in.cu and the parts of libclc that it calls.
find_file(LIBCLC nvptx64--.bc PATHS /usr/lib/clc /usr/share/clc /usr/lib64/clc REQUIRED)
set(math_sources ${PROJECT_SOURCE_DIR}/runtime/math)
file(GLOB math_headers CONFIGURE_DEPENDS ${math_sources}/*.h ${math_sources}/*.cuh ${PROJECT_SOURCE_DIR}/runtime/sampler/*.h)
set(math_library ${MINICC_TOOLKIT_DIR}/lib64/math.bc)
add_custom_command(
  OUTPUT ${math_library}
  COMMAND minicc -nocudainc --cuda-path=none -rdc=true --cuda-device-only -S -emit-llvm
          -I${PROJECT_SOURCE_DIR} ${math_sources}/stand_in.cu -o stand_in.ll
  COMMAND ${LLVM_BINARY_DIR}/llvm-link --only-needed --internalize --suppress-warnings
          stand_in.ll ${LIBCLC} -o stand_in.bc
  COMMAND ${LLVM_BINARY_DIR}/opt -O2 -mcpu=sm_50 stand_in.bc -o ${math_library}
  DEPENDS minicc ${math_sources}/stand_in.cu ${math_headers} ${LIBCLC}
  BYPRODUCTS stand_in.ll stand_in.bc
  VERBATIM)
add_custom_target(device_math ALL DEPENDS ${math_library})
install(FILES ${math_library} DESTINATION libexec/minicc/lib64)
