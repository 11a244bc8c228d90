/* The 8-bit floating formats. */
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "cuda_bf16.h"
#include "driver_types.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus

#include "minicc/narrow_storage.h"

/* In both formats the code after the largest number's is what overflow gives: NaN in E4M3, else infinity. */
__MINICC_NARROW_BOTH __nv_fp8_storage_t __nv_cvt_double_to_fp8(double __value, __nv_saturation_t __saturation,
                                                               __nv_fp8_interpretation_t __format) {
    if (__value != __value) return 0x7f;
    bool __is_e4 = __format == __NV_E4M3;
    unsigned __limit = (__is_e4 ? 0x7e : 0x7b) + (__saturation == __NV_NOSAT);
    unsigned __bits = __minicc_narrow_magnitude(__value, __is_e4 ? 3 : 2, __is_e4 ? 7 : 15, true, false);
    unsigned __sign = __minicc_bits_as<long long>(__value) < 0 ? 0x80 : 0;
    return (__nv_fp8_storage_t)(__sign | (__bits < __limit ? __bits : __limit));
}

__MINICC_NARROW_BOTH __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t __bits,
                                                        __nv_fp8_interpretation_t __format) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 890
    unsigned __pair;
    asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(__pair) : "h"((unsigned short)__bits));
    if (__format == __NV_E4M3) return {(unsigned short)__pair};
#endif
    unsigned __magnitude = __bits & 0x7f;
    if (__magnitude > (__format == __NV_E4M3 ? 0x7e : 0x7c)) return {0x7fff};
    if (__format == __NV_E5M2) return {(unsigned short)(__bits << 8)};
    return __float2half(__minicc_widen_half((__bits & 0x80) << 8 | __magnitude << 7) * 256);
}

/* E8M0 is a scale: a float's exponent field alone, with no sign and no zero. It rounds up, or towards zero.
 */
__MINICC_NARROW_BOTH __nv_fp8_storage_t __nv_cvt_double_to_e8m0(double __value,
                                                                __nv_saturation_t __saturation,
                                                                cudaRoundMode __rounding) {
    if (__value != __value) return 0xff;
    unsigned long long __bits = __minicc_bits_as<unsigned long long>(__value) << 1 >> 1;
    bool __goes_up = __rounding == cudaRoundPosInf;
    int __code = (int)(__bits >> 52) - 1023 + 127 + (__goes_up && __bits << 12);
    int __limit = __saturation == __NV_NOSAT && (__goes_up || __builtin_isinf(__value)) ? 0xff : 0xfe;
    return (__nv_fp8_storage_t)(__code < 0 ? 0 : __code > __limit ? __limit : __code);
}

__MINICC_NARROW_BOTH __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t __bits) {
    return {(unsigned short)(__bits == 0xff ? 0x7fff : __bits ? __bits << 7 : 0x40)};
}

__MINICC_NARROW_BOTH __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t __bits) {
    return {__nv_cvt_e8m0_to_bf16raw(__bits & 0xff).x, __nv_cvt_e8m0_to_bf16raw(__bits >> 8).x};
}

/* clang-format off */
__MINICC_NARROW_BOTH __nv_fp8x2_storage_t __nv_cvt_float2_to_fp8x2(float2 __a, __nv_saturation_t __saturation, __nv_fp8_interpretation_t __format) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 890
    __nv_fp8x2_storage_t __bits;
    if (__saturation == __NV_SATFINITE) {
        if (__format == __NV_E4M3) asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(__bits) : "f"(__a.y), "f"(__a.x));
        else asm("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %2;" : "=h"(__bits) : "f"(__a.y), "f"(__a.x));
        return __bits;
    }
#endif
    return (__nv_fp8x2_storage_t)(__nv_cvt_double_to_fp8(__minicc_exactly(__a.x), __saturation, __format) |
                                  __nv_cvt_double_to_fp8(__minicc_exactly(__a.y), __saturation, __format) << 8);
}
__MINICC_NARROW_BOTH __nv_fp8_storage_t __nv_cvt_float_to_fp8(float __a, __nv_saturation_t __saturation, __nv_fp8_interpretation_t __format) {
    return (__nv_fp8_storage_t)__nv_cvt_float2_to_fp8x2({__a, 0}, __saturation, __format);
}
__MINICC_FROM_OTHERS(fp8, fp8, 8, __nv_saturation_t, __nv_fp8_interpretation_t)
__MINICC_TO_HALVES(fp8, 8)
__MINICC_STORED(e4m3, fp8, fp8, 8, __half2float(__nv_cvt_fp8_to_halfraw(__bits, __NV_E4M3)), __NV_SATFINITE, __NV_E4M3)
__MINICC_STORED(e5m2, fp8, fp8, 8, __half2float(__nv_cvt_fp8_to_halfraw(__bits, __NV_E5M2)), __NV_SATFINITE, __NV_E5M2)

__MINICC_TO_FAMILY(e8m0, fp8, 8, __nv_saturation_t, cudaRoundMode)
__MINICC_TO_TWO(bfloat162raw, __nv_bfloat162_raw, bfloat16raw, __nv_bfloat16_raw, e8m0, fp8, 8, __nv_saturation_t, cudaRoundMode)
__MINICC_STORED(e8m0, e8m0, fp8, 8, __bfloat162float(__nv_cvt_e8m0_to_bf16raw(__bits)), __NV_SATFINITE, cudaRoundPosInf)
/* clang-format on */

#endif
#endif
