// The bits of floating-point numbers, as integers.
#pragma once

__device__ int __float_as_int(float) __asm__("device.bits.b32.f32");
__device__ unsigned __float_as_uint(float) __asm__("device.bits.b32.f32");
__device__ float __int_as_float(int) __asm__("device.bits.f32.b32");
__device__ float __uint_as_float(unsigned) __asm__("device.bits.f32.b32");
__device__ long long __double_as_longlong(double) __asm__("device.bits.b64.f64");
__device__ double __longlong_as_double(long long) __asm__("device.bits.f64.b64");

__MINICC_INLINE int __double2hiint(double __x) { return (int)(__double_as_longlong(__x) >> 32); }
__MINICC_INLINE int __double2loint(double __x) { return (int)__double_as_longlong(__x); }
__MINICC_INLINE double __hiloint2double(int __high, int __low) {
    return __longlong_as_double((long long)((unsigned long long)__high << 32 | (unsigned)__low));
}
