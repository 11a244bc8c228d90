/* The driver API belongs to NVIDIA's toolkit, so its header is used where one is installed. Most programs
 * include this file from habit, and need nothing more than the version. */
#if __has_include_next(<cuda.h>)
#include_next <cuda.h>
#elif !defined(CUDA_VERSION)
#include <stdint.h>
#include <stdlib.h>
#define CUDA_VERSION 13000
#endif
