/* The driver API belongs to NVIDIA's toolkit, so its header is used where one is installed. Most programs
 * include this file from habit, and need nothing more than the version. */

/* Programs define N on the command line, and the toolkit's header has parameters of that name. */
#pragma push_macro("N")
#undef N
#if __has_include_next(<cuda.h>)
#include_next <cuda.h>
#elif __has_include("toolkit/cuda.h") /* the link that link-toolkit makes */
#include "toolkit/cuda.h"
#elif !defined(CUDA_VERSION)
#include <stdint.h>
#include <stdlib.h>
#define CUDA_VERSION 13000
#endif
#pragma pop_macro("N")
