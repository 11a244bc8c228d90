// What the floating formats of 8, 6 and 4 bits share. They are for storage: they convert, and have no
// arithmetic. Part of cuda_fp8.h.
#ifndef MINICC_NARROW_STORAGE_H
#define MINICC_NARROW_STORAGE_H

// A number as a double that narrows as it would itself.
template <class _T> __MINICC_NARROW_BOTH double __minicc_widen(const _T &__a) { return (double)__a; }
__MINICC_NARROW_BOTH double __minicc_widen(long __a) { return __minicc_sticky(__a); }
__MINICC_NARROW_BOTH double __minicc_widen(long long __a) { return __minicc_sticky(__a); }
__MINICC_NARROW_BOTH double __minicc_widen(unsigned long __a) { return __minicc_sticky(__a); }
__MINICC_NARROW_BOTH double __minicc_widen(unsigned long long __a) { return __minicc_sticky(__a); }

// To a format with no infinity and no NaN. A NaN gives the largest number.
__MINICC_NARROW_BOTH unsigned char __minicc_narrow_finite(double __value, int __exponent_bits,
                                                          int __fraction_bits, cudaRoundMode __rounding) {
    unsigned __sign = 1U << (__exponent_bits + __fraction_bits), __largest = __sign - 1;
    if (__value != __value) return (unsigned char)__largest;
    bool __negative = __minicc_bits_as<long long>(__value) < 0;
    unsigned __bits = __minicc_narrow_magnitude(
        __value, __fraction_bits, (1 << (__exponent_bits - 1)) - 1, __rounding == cudaRoundNearest,
        __rounding == (__negative ? cudaRoundMinInf : cudaRoundPosInf));
    return (unsigned char)((__negative ? __sign : 0) | (__bits < __largest ? __bits : __largest));
}

// Moved to a half's places, the fields mean the same number but for a power of two.
__MINICC_NARROW_BOTH __half_raw __minicc_widen_finite(unsigned __bits, int __exponent_bits,
                                                      int __fraction_bits) {
    int __width = __exponent_bits + __fraction_bits, __bias = (1 << (__exponent_bits - 1)) - 1;
    unsigned __moved = (__bits >> __width & 1) << 15 | (__bits & ((1U << __width) - 1))
                                                           << (10 - __fraction_bits);
    return __float2half(__minicc_from_half((unsigned short)__moved) * (float)(1 << (15 - __bias)));
}

// clang-format off
// The conversions to a family of formats, given that from double. `size` names its storage types, a pair's
// second number starts at bit `width`, and `First` and `Second` are the types of the other two arguments.
#define __MINICC_TO_ONE(name, Type, from, value, family, size, width, First, Second)                              \
    __MINICC_NARROW_BOTH __nv_##size##_storage_t __nv_cvt_##name##_to_##family(Type __a, First __b, Second __c) { \
        return __nv_cvt_##from##_to_##family(value, __b, __c);                                                    \
    }
#define __MINICC_TO_TWO(name, Type, one, Scalar, family, size, width, First, Second)                                    \
    __MINICC_NARROW_BOTH __nv_##size##x2_storage_t __nv_cvt_##name##_to_##family##x2(Type __a, First __b, Second __c) { \
        return (__nv_##size##x2_storage_t)(__nv_cvt_##one##_to_##family(Scalar{__a.x}, __b, __c) |                      \
                                           __nv_cvt_##one##_to_##family(Scalar{__a.y}, __b, __c) << width);             \
    }
#define __MINICC_FROM_FLOATS(...)                                             \
    __MINICC_TO_ONE(float, float, double, __minicc_exactly(__a), __VA_ARGS__) \
    __MINICC_TO_TWO(float2, float2, float, float, __VA_ARGS__)
#define __MINICC_FROM_OTHERS(...)                                                              \
    __MINICC_TO_TWO(double2, double2, double, double, __VA_ARGS__)                             \
    __MINICC_TO_ONE(halfraw, __half_raw, float, __half2float(__a), __VA_ARGS__)                \
    __MINICC_TO_TWO(halfraw2, __half2_raw, halfraw, __half_raw, __VA_ARGS__)                   \
    __MINICC_TO_ONE(bfloat16raw, __nv_bfloat16_raw, float, __bfloat162float(__a), __VA_ARGS__) \
    __MINICC_TO_TWO(bfloat16raw2, __nv_bfloat162_raw, bfloat16raw, __nv_bfloat16_raw, __VA_ARGS__)
#define __MINICC_TO_FAMILY(...) __MINICC_FROM_FLOATS(__VA_ARGS__) __MINICC_FROM_OTHERS(__VA_ARGS__)

#define __MINICC_TO_HALVES(family, width)                                                       \
    __MINICC_NARROW_BOTH __half2_raw __nv_cvt_##family##x2_to_halfraw2(                         \
        __nv_##family##x2_storage_t __bits, __nv_##family##_interpretation_t __format) {        \
        return {__nv_cvt_##family##_to_halfraw(__bits & ((1 << width) - 1), __format).x,        \
                __nv_cvt_##family##_to_halfraw(__bits >> width, __format).x};                   \
    }

// A format's types for one, two and four numbers. `widen` makes a float of the low bits of `__bits`, and the
// last arguments are those of the family's conversions.
#define __MINICC_EXPLICIT __host__ __device__ explicit
#define __MINICC_STORED(name, family, size, width, widen, ...)                                                         \
    __MINICC_NARROW_BOTH float __minicc_from_##name(unsigned __word) {                                                 \
        __nv_##size##_storage_t __bits = __word & ((1 << width) - 1);                                                  \
        return widen;                                                                                                  \
    }                                                                                                                  \
    struct __nv_##size##_##name {                                                                                      \
        __nv_##size##_storage_t __x;                                                                                   \
        __nv_##size##_##name() = default;                                                                              \
        template <class _T, class = decltype((double)*(_T *)0)>                                                        \
        __MINICC_EXPLICIT __nv_##size##_##name(_T __a) : __x(__nv_cvt_double_to_##family(__minicc_widen(__a), __VA_ARGS__)) {} \
        __MINICC_EXPLICIT __nv_##size##_##name(float __a) : __x(__nv_cvt_float_to_##family(__a, __VA_ARGS__)) {}       \
        __MINICC_EXPLICIT __nv_##size##_##name(__half __a) : __nv_##size##_##name(__half2float(__a)) {}                \
        __MINICC_EXPLICIT __nv_##size##_##name(__nv_bfloat16 __a) : __nv_##size##_##name(__bfloat162float(__a)) {}     \
        __MINICC_EXPLICIT operator float() const { return __minicc_from_##name(__x); }                                 \
        __MINICC_EXPLICIT operator double() const { return __minicc_exactly(operator float()); }                       \
        __MINICC_EXPLICIT operator __half() const { return __float2half(operator float()); }                           \
        __MINICC_EXPLICIT operator __nv_bfloat16() const { return __float2bfloat16(operator float()); }                \
        __MINICC_EXPLICIT operator bool() const { return __minicc_bits_as<unsigned>(operator float()) << 1 != 0; }     \
        template <class _Integer, class = decltype(_Integer() % 2)>                                                    \
        __MINICC_EXPLICIT operator _Integer() const { return __minicc_saturate<_Integer>(operator float()); }          \
    };                                                                                                                 \
    struct __nv_##size##x2_##name {                                                                                    \
        __nv_##size##x2_storage_t __x;                                                                                 \
        __nv_##size##x2_##name() = default;                                                                            \
        __MINICC_EXPLICIT __nv_##size##x2_##name(float2 __a) : __x(__nv_cvt_float2_to_##family##x2(__a, __VA_ARGS__)) {}   \
        __MINICC_EXPLICIT __nv_##size##x2_##name(double2 __a) : __x(__nv_cvt_double2_to_##family##x2(__a, __VA_ARGS__)) {} \
        __MINICC_EXPLICIT __nv_##size##x2_##name(__half2 __a) : __nv_##size##x2_##name(__half22float2(__a)) {}         \
        __MINICC_EXPLICIT __nv_##size##x2_##name(__nv_bfloat162 __a) : __nv_##size##x2_##name(__bfloat1622float2(__a)) {} \
        __MINICC_EXPLICIT operator float2() const { return {__minicc_from_##name(__x), __minicc_from_##name(__x >> width)}; } \
        __MINICC_EXPLICIT operator __half2() const { return __float22half2_rn(operator float2()); }                    \
        __MINICC_EXPLICIT operator __nv_bfloat162() const { return __float22bfloat162_rn(operator float2()); }         \
    };                                                                                                                 \
    struct __nv_##size##x4_##name {                                                                                    \
        __nv_##size##x4_storage_t __x;                                                                                 \
        __nv_##size##x4_##name() = default;                                                                            \
        template <class _Pair> __MINICC_EXPLICIT __nv_##size##x4_##name(_Pair __low, _Pair __high)                     \
            : __x(__nv_##size##x2_##name(__low).__x | (unsigned)__nv_##size##x2_##name(__high).__x << 2 * width) {}    \
        __MINICC_EXPLICIT __nv_##size##x4_##name(float4 __a)                                                           \
            : __nv_##size##x4_##name(float2{__a.x, __a.y}, float2{__a.z, __a.w}) {}                                    \
        template <class _Four, class = decltype(_Four::w)> __MINICC_EXPLICIT __nv_##size##x4_##name(const _Four &__a)  \
            : __nv_##size##x4_##name(double2{__a.x, __a.y}, double2{__a.z, __a.w}) {}                                  \
        __MINICC_EXPLICIT operator float4() const {                                                                    \
            return {__minicc_from_##name(__x), __minicc_from_##name(__x >> width),                                     \
                    __minicc_from_##name(__x >> 2 * width), __minicc_from_##name(__x >> 3 * width)};                   \
        }                                                                                                              \
    };
// clang-format on

#endif
