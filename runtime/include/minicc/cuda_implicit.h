// What every CUDA source file sees without asking, as it does with nvcc.
#pragma once

// The devices have no C library that checks.
#ifdef __CUDA_ARCH__
#undef _FORTIFY_SOURCE
#endif

#include <cuda_runtime.h>

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>
#include <utility>
