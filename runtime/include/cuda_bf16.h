/* bfloat16: the upper half of a float. C has only the raw types. */
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

typedef struct __align__(2) {
    unsigned short x;
} __nv_bfloat16_raw;
typedef struct __align__(4) {
    unsigned short x, y;
} __nv_bfloat162_raw;

#ifdef __cplusplus

#include "minicc/narrow_encoding.h"

#define __MINICC_ONE16 __nv_bfloat16
#define __MINICC_TWO16 __nv_bfloat162
#define __MINICC_OTHER16 __half
#define __MINICC_ONE16_RAW __nv_bfloat16_raw
#define __MINICC_TWO16_RAW __nv_bfloat162_raw
#define __MINICC_NAMED(before, after) before##bfloat16##after
#define __MINICC_FRACTION_BITS 7
#define __MINICC_FORMAT "bf16"
#define __MINICC_FIRST_WITH_FMA 800
#define __MINICC_FIRST_WITH_ATOMICS 900

#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __MINICC_CONVERTS 0
#else
#define __MINICC_CONVERTS 1
#endif
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define __MINICC_OPERATORS 0
#else
#define __MINICC_OPERATORS 1
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define __MINICC_PAIR_OPERATORS 0
#else
#define __MINICC_PAIR_OPERATORS 1
#endif

#include "minicc/narrow_types.h"

#include "minicc/narrow_functions.h"

__MINICC_NARROW_BOTH __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 __a) { return {__a, __a}; }

#ifndef __CUDA_NO_HALF_CONVERSIONS__
__host__ __device__ inline __half::__half(__nv_bfloat16 __a) : __half(__bfloat162float(__a)) {}
#endif
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
__host__ __device__ inline __nv_bfloat16::__nv_bfloat16(__half __a) : __nv_bfloat16(__half2float(__a)) {}
#endif

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)

#endif
#endif
