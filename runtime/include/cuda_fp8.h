/* The 8-bit floating formats, which are for storage: they convert, and have no arithmetic. */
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
    unsigned __magnitude = __bits & 0x7f;
    if (__magnitude > (__format == __NV_E4M3 ? 0x7e : 0x7c)) return {0x7fff};
    if (__format == __NV_E5M2) return {(unsigned short)(__bits << 8)};
    return __float2half(__minicc_widen_half((__bits & 0x80) << 8 | __magnitude << 7) * 256);
}

__MINICC_NARROW_BOTH __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t __bits,
                                                            __nv_fp8_interpretation_t __format) {
    return {__nv_cvt_fp8_to_halfraw(__bits & 0xff, __format).x,
            __nv_cvt_fp8_to_halfraw(__bits >> 8, __format).x};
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
/* `family` is fp8 or e8m0, and `Detail` the type of its third argument. */
#define __MINICC_TO_FP8(name, Type, value, family, Detail)                                                \
    __MINICC_NARROW_BOTH __nv_fp8_storage_t __nv_cvt_##name##_to_##family(                                \
        Type __a, __nv_saturation_t __saturation, Detail __detail) {                                      \
        return __nv_cvt_double_to_##family(value, __saturation, __detail);                                \
    }
#define __MINICC_TO_FP8X2(name, Type, widen, family, Detail)                                              \
    __MINICC_NARROW_BOTH __nv_fp8x2_storage_t __nv_cvt_##name##_to_##family##x2(                          \
        Type __a, __nv_saturation_t __saturation, Detail __detail) {                                      \
        return (__nv_fp8x2_storage_t)(__nv_cvt_double_to_##family(widen(__a.x), __saturation, __detail) | \
                                      __nv_cvt_double_to_##family(widen(__a.y), __saturation, __detail) << 8); \
    }
__MINICC_TO_FP8(float, float, __a, fp8, __nv_fp8_interpretation_t)
__MINICC_TO_FP8(halfraw, __half_raw, __half2float(__a), fp8, __nv_fp8_interpretation_t)
__MINICC_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __bfloat162float(__a), fp8, __nv_fp8_interpretation_t)
__MINICC_TO_FP8X2(double2, double2, , fp8, __nv_fp8_interpretation_t)
__MINICC_TO_FP8X2(float2, float2, , fp8, __nv_fp8_interpretation_t)
__MINICC_TO_FP8X2(halfraw2, __half2_raw, __minicc_from_half, fp8, __nv_fp8_interpretation_t)
__MINICC_TO_FP8X2(bfloat16raw2, __nv_bfloat162_raw, __minicc_from_bfloat16, fp8, __nv_fp8_interpretation_t)
__MINICC_TO_FP8(float, float, __minicc_exactly(__a), e8m0, cudaRoundMode)
__MINICC_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __minicc_exactly(__bfloat162float(__a)), e8m0, cudaRoundMode)
__MINICC_TO_FP8X2(double2, double2, , e8m0, cudaRoundMode)
__MINICC_TO_FP8X2(float2, float2, , e8m0, cudaRoundMode)
__MINICC_TO_FP8X2(bfloat162raw, __nv_bfloat162_raw, __minicc_from_bfloat16, e8m0, cudaRoundMode)

__MINICC_NARROW_BOTH float __minicc_from_e4m3(unsigned __bits) { return __half2float(__nv_cvt_fp8_to_halfraw(__bits & 0xff, __NV_E4M3)); }
__MINICC_NARROW_BOTH float __minicc_from_e5m2(unsigned __bits) { return __half2float(__nv_cvt_fp8_to_halfraw(__bits & 0xff, __NV_E5M2)); }
__MINICC_NARROW_BOTH float __minicc_from_e8m0(unsigned __bits) { return __bfloat162float(__nv_cvt_e8m0_to_bf16raw(__bits & 0xff)); }

/* The toolkit's cuda_fp4.h and cuda_fp6.h expect these. */
__MINICC_NARROW_BOTH float __internal_halfraw_to_float(__half_raw __a) { return __half2float(__a); }
__MINICC_NARROW_BOTH float2 __internal_halfraw2_to_float2(__half2_raw __a) { return __half22float2(__a); }
__MINICC_NARROW_BOTH float __internal_bf16raw_to_float(__nv_bfloat16_raw __a) { return __bfloat162float(__a); }
__MINICC_NARROW_BOTH unsigned __internal_pack_u16x2_to_u32(unsigned short __low, unsigned short __high) { return (unsigned)__high << 16 | __low; }

/* A number as a double that narrows as it would itself. */
template <class _T> __MINICC_NARROW_BOTH double __minicc_widen(const _T &__a) { return (double)__a; }
__MINICC_NARROW_BOTH double __minicc_widen(long __a) { return __minicc_sticky(__a); }
__MINICC_NARROW_BOTH double __minicc_widen(long long __a) { return __minicc_sticky(__a); }
__MINICC_NARROW_BOTH double __minicc_widen(unsigned long __a) { return __minicc_sticky(__a); }
__MINICC_NARROW_BOTH double __minicc_widen(unsigned long long __a) { return __minicc_sticky(__a); }

#define __MINICC_EXPLICIT __host__ __device__ explicit
#define __MINICC_FP8(name, family, detail, is_nonzero)                                                             \
    struct __nv_fp8_##name {                                                                                       \
        __nv_fp8_storage_t __x;                                                                                    \
        __nv_fp8_##name() = default;                                                                               \
        template <class _T, class = decltype((double)*(_T *)0)>                                                    \
        __MINICC_EXPLICIT __nv_fp8_##name(_T __a) : __x(__nv_cvt_double_to_##family(__minicc_widen(__a), __NV_SATFINITE, detail)) {} \
        __MINICC_EXPLICIT __nv_fp8_##name(__half __a) : __nv_fp8_##name(__half2float(__a)) {}                      \
        __MINICC_EXPLICIT __nv_fp8_##name(__nv_bfloat16 __a) : __nv_fp8_##name(__bfloat162float(__a)) {}           \
        __MINICC_EXPLICIT operator float() const { return __minicc_from_##name(__x); }                             \
        __MINICC_EXPLICIT operator double() const { return operator float(); }                                     \
        __MINICC_EXPLICIT operator __half() const { return __float2half(operator float()); }                       \
        __MINICC_EXPLICIT operator __nv_bfloat16() const { return __float2bfloat16(operator float()); }            \
        __MINICC_EXPLICIT operator bool() const { return is_nonzero; }                                             \
        template <class _Integer, class = decltype(_Integer() % 2)>                                                \
        __MINICC_EXPLICIT operator _Integer() const { return __minicc_saturate<_Integer>(operator float()); }      \
    };                                                                                                             \
    struct __nv_fp8x2_##name {                                                                                     \
        __nv_fp8x2_storage_t __x;                                                                                  \
        __nv_fp8x2_##name() = default;                                                                             \
        __MINICC_EXPLICIT __nv_fp8x2_##name(float2 __a) : __x(__nv_cvt_float2_to_##family##x2(__a, __NV_SATFINITE, detail)) {} \
        __MINICC_EXPLICIT __nv_fp8x2_##name(double2 __a) : __x(__nv_cvt_double2_to_##family##x2(__a, __NV_SATFINITE, detail)) {} \
        __MINICC_EXPLICIT __nv_fp8x2_##name(__half2 __a) : __nv_fp8x2_##name(__half22float2(__a)) {}               \
        __MINICC_EXPLICIT __nv_fp8x2_##name(__nv_bfloat162 __a) : __nv_fp8x2_##name(__bfloat1622float2(__a)) {}    \
        __MINICC_EXPLICIT operator float2() const { return {__minicc_from_##name(__x), __minicc_from_##name(__x >> 8)}; } \
        __MINICC_EXPLICIT operator __half2() const { return __float22half2_rn(operator float2()); }                \
        __MINICC_EXPLICIT operator __nv_bfloat162() const { return __float22bfloat162_rn(operator float2()); }     \
    };                                                                                                             \
    struct __nv_fp8x4_##name {                                                                                     \
        __nv_fp8x4_storage_t __x;                                                                                  \
        __nv_fp8x4_##name() = default;                                                                             \
        template <class _Pair> __MINICC_EXPLICIT __nv_fp8x4_##name(_Pair __low, _Pair __high)                      \
            : __x(__nv_fp8x2_##name(__low).__x | (unsigned)__nv_fp8x2_##name(__high).__x << 16) {}                 \
        template <class _Four, class = decltype(_Four::w)> __MINICC_EXPLICIT __nv_fp8x4_##name(const _Four &__a)   \
            : __nv_fp8x4_##name(double2{__a.x, __a.y}, double2{__a.z, __a.w}) {}                                   \
        __MINICC_EXPLICIT operator float4() const {                                                                \
            return {__minicc_from_##name(__x), __minicc_from_##name(__x >> 8), __minicc_from_##name(__x >> 16),    \
                    __minicc_from_##name(__x >> 24)};                                                              \
        }                                                                                                          \
    };
__MINICC_FP8(e4m3, fp8, __NV_E4M3, __x & 0x7f)
__MINICC_FP8(e5m2, fp8, __NV_E5M2, __x & 0x7f)
__MINICC_FP8(e8m0, e8m0, cudaRoundPosInf, true)
/* clang-format on */

#endif
#endif
