# The PTX simulator, which poses as libcuda.so.1. It is built alike whatever the compiler's own build type is.
enable_language(CXX)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ptxsim SHARED ${sources})
set_target_properties(ptxsim PROPERTIES OUTPUT_NAME cuda SOVERSION 1 CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden
                      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9)
# The arithmetic must stay exactly as written.
target_compile_options(ptxsim PRIVATE -O2 -march=native -ffp-contract=off -frounding-math -fno-math-errno
                       -fno-strict-aliasing)
# A program's own operator new must not serve the simulator, whose thread runs until the process ends.
target_link_options(ptxsim PRIVATE -static-libstdc++ LINKER:-Bsymbolic,--exclude-libs,ALL,-z,nodelete)
target_link_libraries(ptxsim PRIVATE Threads::Threads)
