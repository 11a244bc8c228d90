/* IEEE half precision. C has only the raw types. */
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "vector_types.h"

typedef struct __align__(2) {
    unsigned short x;
} __half_raw;
typedef struct __align__(4) {
    unsigned short x, y;
} __half2_raw;

#ifdef __cplusplus

#include "minicc/narrow_encoding.h"

#define __MINICC_ONE16 __half
#define __MINICC_TWO16 __half2
#define __MINICC_OTHER16 __nv_bfloat16
#define __MINICC_ONE16_RAW __half_raw
#define __MINICC_TWO16_RAW __half2_raw
#define __MINICC_NAMED(before, after) before##half##after
#define __MINICC_FRACTION_BITS 10
#define __MINICC_FORMAT "f16"
#define __MINICC_FIRST_WITH_FMA 530
#define __MINICC_FIRST_WITH_ATOMICS 700

#ifdef __CUDA_NO_HALF_CONVERSIONS__
#define __MINICC_CONVERTS 0
#else
#define __MINICC_CONVERTS 1
#endif
#ifdef __CUDA_NO_HALF_OPERATORS__
#define __MINICC_OPERATORS 0
#else
#define __MINICC_OPERATORS 1
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define __MINICC_PAIR_OPERATORS 0
#else
#define __MINICC_PAIR_OPERATORS 1
#endif

#include "minicc/narrow_types.h"

#include "minicc/narrow_functions.h"

__MINICC_NARROW_BOTH __half2 __half2half2(__half __a) { return {__a, __a}; }

typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)

#endif
#endif
