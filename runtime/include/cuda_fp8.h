/* The 8-bit floating formats, which are for storage: they convert, and have no arithmetic. */
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "cuda_bf16.h"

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

/* clang-format off */
#define __MINICC_TO_FP8(name, Type, value)                                                                \
    __MINICC_NARROW_BOTH __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(                                     \
        Type __a, __nv_saturation_t __saturation, __nv_fp8_interpretation_t __format) {                   \
        return __nv_cvt_double_to_fp8(value, __saturation, __format);                                     \
    }
#define __MINICC_TO_FP8X2(name, Type, widen)                                                              \
    __MINICC_NARROW_BOTH __nv_fp8x2_storage_t __nv_cvt_##name##_to_fp8x2(                                 \
        Type __a, __nv_saturation_t __saturation, __nv_fp8_interpretation_t __format) {                   \
        return (__nv_fp8x2_storage_t)(__nv_cvt_double_to_fp8(widen(__a.x), __saturation, __format) |      \
                                      __nv_cvt_double_to_fp8(widen(__a.y), __saturation, __format) << 8); \
    }
__MINICC_TO_FP8(float, float, __a)
__MINICC_TO_FP8(halfraw, __half_raw, __half2float(__a))
__MINICC_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __bfloat162float(__a))
__MINICC_TO_FP8X2(double2, double2, )
__MINICC_TO_FP8X2(float2, float2, )
__MINICC_TO_FP8X2(halfraw2, __half2_raw, __minicc_from_half)
__MINICC_TO_FP8X2(bfloat16raw2, __nv_bfloat162_raw, __minicc_from_bfloat16)

#define __MINICC_FP8(name, format)                                                                                 \
    struct __nv_fp8_##name {                                                                                       \
        __nv_fp8_storage_t __x;                                                                                    \
        __nv_fp8_##name() = default;                                                                               \
        template <class _T, class = decltype((double)*(_T *)0)>                                                    \
        __host__ __device__ explicit __nv_fp8_##name(_T __a) : __x(__nv_cvt_double_to_fp8((double)__a, __NV_SATFINITE, format)) {} \
        __host__ __device__ explicit operator __half() const { return __nv_cvt_fp8_to_halfraw(__x, format); }      \
        __host__ __device__ explicit operator float() const { return __half2float(operator __half()); }            \
        __host__ __device__ explicit operator double() const { return operator float(); }                          \
        __host__ __device__ explicit operator bool() const { return __x & 0x7f; }                                  \
        template <class _Integer, class = decltype(_Integer() % 2)>                                                \
        __host__ __device__ explicit operator _Integer() const { return __minicc_saturate<_Integer>(operator float()); } \
        __host__ __device__ explicit operator __nv_bfloat16() const { return __float2bfloat16(operator float()); } \
    };                                                                                                             \
    struct __nv_fp8x2_##name {                                                                                     \
        __nv_fp8x2_storage_t __x;                                                                                  \
        __nv_fp8x2_##name() = default;                                                                             \
        __host__ __device__ explicit __nv_fp8x2_##name(float2 __a) : __x(__nv_cvt_float2_to_fp8x2(__a, __NV_SATFINITE, format)) {} \
        __host__ __device__ explicit __nv_fp8x2_##name(double2 __a) : __x(__nv_cvt_double2_to_fp8x2(__a, __NV_SATFINITE, format)) {} \
        __host__ __device__ explicit __nv_fp8x2_##name(__half2 __a) : __nv_fp8x2_##name(__half22float2(__a)) {}    \
        __host__ __device__ explicit __nv_fp8x2_##name(__nv_bfloat162 __a) : __nv_fp8x2_##name(__bfloat1622float2(__a)) {} \
        __host__ __device__ explicit operator __half2() const { return __nv_cvt_fp8x2_to_halfraw2(__x, format); }  \
        __host__ __device__ explicit operator float2() const { return __half22float2(operator __half2()); }        \
    };                                                                                                             \
    struct __nv_fp8x4_##name {                                                                                     \
        __nv_fp8x4_storage_t __x;                                                                                  \
        __nv_fp8x4_##name() = default;                                                                             \
        template <class _Pair> __host__ __device__ explicit __nv_fp8x4_##name(_Pair __low, _Pair __high)           \
            : __x(__nv_fp8x2_##name(__low).__x | (unsigned)__nv_fp8x2_##name(__high).__x << 16) {}                 \
        __host__ __device__ explicit __nv_fp8x4_##name(float4 __a) : __nv_fp8x4_##name(float2{__a.x, __a.y}, float2{__a.z, __a.w}) {} \
        __host__ __device__ explicit __nv_fp8x4_##name(double4 __a) : __nv_fp8x4_##name(double2{__a.x, __a.y}, double2{__a.z, __a.w}) {} \
        __host__ __device__ explicit operator float4() const {                                                     \
            float2 __low = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x & 0xffff, format));                       \
            float2 __high = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x >> 16, format));                         \
            return {__low.x, __low.y, __high.x, __high.y};                                                         \
        }                                                                                                          \
    };
__MINICC_FP8(e4m3, __NV_E4M3)
__MINICC_FP8(e5m2, __NV_E5M2)
/* clang-format on */

#endif
#endif
