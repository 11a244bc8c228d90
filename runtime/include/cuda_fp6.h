/* The 6-bit floating formats. Each number takes the low bits of a byte. */
#ifndef __CUDA_FP6_H__
#define __CUDA_FP6_H__

#include "cuda_fp8.h"

typedef __nv_fp8_storage_t __nv_fp6_storage_t;
typedef __nv_fp8x2_storage_t __nv_fp6x2_storage_t;
typedef __nv_fp8x4_storage_t __nv_fp6x4_storage_t;
typedef enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 } __nv_fp6_interpretation_t;

#ifdef __cplusplus

__MINICC_NARROW_BOTH __nv_fp6_storage_t __nv_cvt_double_to_fp6(double __value,
                                                               __nv_fp6_interpretation_t __format,
                                                               cudaRoundMode __rounding) {
    return __format == __NV_E2M3 ? __minicc_narrow_finite(__value, 2, 3, __rounding)
                                 : __minicc_narrow_finite(__value, 3, 2, __rounding);
}

__MINICC_NARROW_BOTH __half_raw __nv_cvt_fp6_to_halfraw(__nv_fp6_storage_t __bits,
                                                        __nv_fp6_interpretation_t __format) {
    return __format == __NV_E2M3 ? __minicc_widen_finite(__bits, 2, 3) : __minicc_widen_finite(__bits, 3, 2);
}

/* clang-format off */
__MINICC_TO_FAMILY(fp6, fp6, 8, __nv_fp6_interpretation_t, cudaRoundMode)
__MINICC_TO_HALVES(fp6, 8)
__MINICC_STORED(e2m3, fp6, fp6, 8, __half2float(__nv_cvt_fp6_to_halfraw(__bits, __NV_E2M3)), __NV_E2M3, cudaRoundNearest)
__MINICC_STORED(e3m2, fp6, fp6, 8, __half2float(__nv_cvt_fp6_to_halfraw(__bits, __NV_E3M2)), __NV_E3M2, cudaRoundNearest)
/* clang-format on */

#endif
#endif
