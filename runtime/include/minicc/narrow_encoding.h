// Floating-point formats narrower than float, in portable code. Part of cuda_fp16.h and its kin.
#ifndef MINICC_NARROW_ENCODING_H
#define MINICC_NARROW_ENCODING_H

#include "../vector_types.h"

#define __MINICC_NARROW_BOTH static inline __host__ __device__ __attribute__((always_inline))

enum __minicc_rounding { __minicc_rn, __minicc_rz, __minicc_ru, __minicc_rd };

template <class _To, class _From> __MINICC_NARROW_BOTH _To __minicc_bits_as(_From __from) {
    _To __to;
    __builtin_memcpy((void *)&__to, &__from, sizeof __to);
    return __to;
}

// -ftz doesn't apply to the narrow formats, but would to a plain conversion.
#ifdef __CUDA_ARCH__
__device__ double __minicc_widen_float(float) __asm__("device.cvt.f64.f32");
__MINICC_NARROW_BOTH double __minicc_exactly(float __value) { return __minicc_widen_float(__value); }
#else
__MINICC_NARROW_BOTH double __minicc_exactly(float __value) { return __value; }
#endif

// The bits of |value|, rounded, as if the exponent's field had no upper end.
static inline __host__ __device__ unsigned
__minicc_narrow_magnitude(double __value, int __fraction_bits, int __bias, bool __nearest, bool __away) {
    unsigned long long __bits = __minicc_bits_as<unsigned long long>(__value) << 1 >> 1;
    int __exponent = (int)(__bits >> 52) - 1023 + __bias;
    unsigned long long __significand = __bits << 12 >> 12 | (unsigned long long)(__bits >> 52 != 0) << 52;
    int __shift = 52 - __fraction_bits + (__exponent < 1 ? 1 - __exponent : 0);
    if (__shift > 60) __shift = 60;
    unsigned __result = (unsigned)(__significand >> __shift);
    if (__exponent > 1) __result += (unsigned)(__exponent - 1) << __fraction_bits;
    unsigned long long __rest = __significand << (64 - __shift), __tie = 1ULL << 63;
    return __result + (__nearest ? __rest > __tie || (__rest == __tie && (__result & 1)) : __away && __rest);
}

// To an IEEE format of 16 bits.
static inline __host__ __device__ unsigned short __minicc_narrow(double __value, int __fraction_bits,
                                                                 __minicc_rounding __rounding) {
    if (__value != __value) return 0x7fff;
    bool __negative = __minicc_bits_as<long long>(__value) < 0, __nearest = __rounding == __minicc_rn;
    bool __away = __rounding == (__negative ? __minicc_rd : __minicc_ru);
    unsigned __infinity = 0x7fff >> __fraction_bits << __fraction_bits;
    unsigned __largest = __nearest || __away || __builtin_isinf(__value) ? __infinity : __infinity - 1;
    unsigned __bits =
        __minicc_narrow_magnitude(__value, __fraction_bits, 0x3fff >> __fraction_bits, __nearest, __away);
    return (unsigned short)((unsigned)__negative << 15 | (__bits < __largest ? __bits : __largest));
}

__MINICC_NARROW_BOTH float __minicc_widen_half(unsigned __bits) {
    unsigned __magnitude = __bits & 0x7fff, __sign = (__bits & 0x8000) << 16;
    if (__magnitude < 0x400)
        return __minicc_bits_as<float>(__sign | __minicc_bits_as<unsigned>((float)__magnitude / (1 << 24)));
    unsigned __rebias = __magnitude >= 0x7c00 ? 255 - 31 : 127 - 15;
    return __minicc_bits_as<float>(__sign | ((__magnitude << 13) + (__rebias << 23)));
}

// An integer as a double that narrows as the integer itself would: bits that don't fit leave a trace.
template <class _Integer> __MINICC_NARROW_BOTH double __minicc_sticky(_Integer __value) {
    double __plain = (double)__value;
    if (sizeof __value < 8 || (__plain < 9e15 && __plain > -9e15) || !(__value & 0x7ff)) return __plain;
    return (double)((__value & ~(_Integer)0x7ff) | (_Integer)0x800);
}

// As PTX's cvt.rzi has it: out of range is the nearest end.
template <class _Integer> __MINICC_NARROW_BOTH _Integer __minicc_saturate(float __value) {
#ifdef __CUDA_ARCH__
    if (sizeof(_Integer) >= 4) return (_Integer)__value;
#endif
    const bool __is_signed = (_Integer)-1 < (_Integer)1;
    const _Integer __largest = (_Integer)(~0ULL >> (64 - 8 * sizeof(_Integer) + __is_signed));
    if (__value != __value) return (_Integer)(sizeof(_Integer) == 8 ? 1ULL << 63 : 0);
    if (__value >= (float)__largest) return __largest;
    return __value <= (float)(_Integer)~__largest ? (_Integer)~__largest : (_Integer)__value;
}

// a * b + c, close enough to exact that narrowing it rounds only once.
__MINICC_NARROW_BOTH double __minicc_fused(double __a, double __b, double __c) {
    double __product = __a * __b, __sum = __product + __c;
    if (__sum != __product || __c == 0 || __builtin_isinf(__sum)) return __sum;
    return __sum + __sum * ((__c < 0) == (__sum < 0) ? 1e-12 : -1e-12);
}

#endif
