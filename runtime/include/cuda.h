/* The driver API belongs to NVIDIA's toolkit, so its header is used where one is installed. Most programs
 * include this file from habit, and need nothing more than the version. */
#if __has_include_next(<cuda.h>)
/* Programs define N on the command line, and that header has parameters of this name. */
#pragma push_macro("N")
#undef N
#include_next <cuda.h>
#pragma pop_macro("N")
#elif !defined(CUDA_VERSION)
#include <stdint.h>
#include <stdlib.h>
#define CUDA_VERSION 13000
#endif
