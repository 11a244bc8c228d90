/* The 4-bit floating format. A pair takes a byte. */
#ifndef __CUDA_FP4_H__
#define __CUDA_FP4_H__

#include "cuda_fp6.h"

typedef __nv_fp8_storage_t __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef __nv_fp8x2_storage_t __nv_fp4x4_storage_t;
typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus

__MINICC_NARROW_BOTH __nv_fp4_storage_t __nv_cvt_double_to_fp4(double __value, __nv_fp4_interpretation_t,
                                                               cudaRoundMode __rounding) {
    return __minicc_narrow_finite(__value, 2, 1, __rounding);
}

__MINICC_NARROW_BOTH __half_raw __nv_cvt_fp4_to_halfraw(__nv_fp4_storage_t __bits,
                                                        __nv_fp4_interpretation_t) {
    return __minicc_widen_finite(__bits, 2, 1);
}

/* clang-format off */
__MINICC_TO_FAMILY(fp4, fp4, 4, __nv_fp4_interpretation_t, cudaRoundMode)
__MINICC_TO_HALVES(fp4, 4)
__MINICC_STORED(e2m1, fp4, fp4, 4, __half2float(__nv_cvt_fp4_to_halfraw(__bits, __NV_E2M1)), __NV_E2M1, cudaRoundNearest)
/* clang-format on */

#endif
#endif
