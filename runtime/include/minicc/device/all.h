// The functions and variables that device code has without including anything.
//
// These headers are read in every compile, so most functions are only declared, with a symbol that the
// compiler knows how to expand on each device. docs/devices.md lists the kinds of symbol. Every name that
// isn't CUDA's own is a reserved one, because a user may define any other as a macro on the command line.
#pragma once

#include <math.h>
#include <stdlib.h>
#include <time.h>

#define __MINICC_INLINE static inline __attribute__((device, always_inline))
#define __MINICC_SHARED_INLINE static inline __attribute__((host, device, always_inline))

// What nvcc declares only from some architecture on, programs define themselves before it. The host sees all.
#ifdef __CUDA_ARCH__
#define __MINICC_SINCE(architecture) (__CUDA_ARCH__ >= architecture)
#else
#define __MINICC_SINCE(architecture) 1
#endif

#include "bits.h"
#include "threads.h"

#include "integer.h"
#include "math_functions.h"
#include "memory.h"
#include "ordered_atomics.h"
#include "packed.h"
#include "rounding.h"
#include "runtime.h"
#include "warp.h"

#include "atomics.h"
#include "clusters.h"
#include "extremes.h"
