// The bits of floating-point numbers, as integers.
#pragma once

__device__ int __float_as_int(float) __asm__("bits.float.int");
__device__ unsigned __float_as_uint(float) __asm__("bits.float.int");
__device__ float __int_as_float(int) __asm__("bits.int.float");
__device__ float __uint_as_float(unsigned) __asm__("bits.int.float");
__device__ long long __double_as_longlong(double) __asm__("bits.double.long");
__device__ double __longlong_as_double(long long) __asm__("bits.long.double");

__MINICC_INLINE int __double2hiint(double __x) { return (int)(__double_as_longlong(__x) >> 32); }
__MINICC_INLINE int __double2loint(double __x) { return (int)__double_as_longlong(__x); }
__MINICC_INLINE double __hiloint2double(int __high, int __low) {
    return __longlong_as_double((long long)((unsigned long long)__high << 32 | (unsigned)__low));
}
