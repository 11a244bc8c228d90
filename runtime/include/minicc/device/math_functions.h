// The math functions that CUDA has beyond the C library's, which the compiler itself makes callable.
#pragma once

// On the GPU the function is libdevice's, or our stand-in's. Elsewhere it is in the runtime library.
#define __MINICC_MATH(name) noexcept __asm__("__minicc_math_" #name)

// clang-format off
// The double form, the float form, and the overload for float.
#define __MINICC_FAMILY(targets, name, doubles, floats)                 \
    targets double name doubles noexcept __asm__("__minicc_math_" #name); \
    targets float name##f floats noexcept __asm__("__minicc_math_" #name "f"), name floats noexcept __asm__("__minicc_math_" #name "f");
#define __MINICC_BOTH __attribute__((host, device))

// C23 took some of CUDA's names, and where the C library has them the host uses its own.
#if __GLIBC_PREREQ(2, 41)
__MINICC_FAMILY(__device__, sinpi, (double), (float))
__MINICC_FAMILY(__device__, cospi, (double), (float))
#else
__MINICC_FAMILY(__MINICC_BOTH, sinpi, (double), (float))
__MINICC_FAMILY(__MINICC_BOTH, cospi, (double), (float))
#endif
#if __GLIBC_PREREQ(2, 42)
__MINICC_FAMILY(__device__, rsqrt, (double), (float))
#else
__MINICC_FAMILY(__MINICC_BOTH, rsqrt, (double), (float))
#endif
__MINICC_FAMILY(__MINICC_BOTH, rcbrt, (double), (float))
__MINICC_FAMILY(__MINICC_BOTH, erfinv, (double), (float))
__MINICC_FAMILY(__MINICC_BOTH, erfcinv, (double), (float))
__MINICC_FAMILY(__MINICC_BOTH, erfcx, (double), (float))
__MINICC_FAMILY(__MINICC_BOTH, normcdf, (double), (float))
__MINICC_FAMILY(__MINICC_BOTH, normcdfinv, (double), (float))
__MINICC_FAMILY(__device__, cyl_bessel_i0, (double), (float))
__MINICC_FAMILY(__device__, cyl_bessel_i1, (double), (float))
__MINICC_FAMILY(__device__, rhypot, (double, double), (float, float))
__MINICC_FAMILY(__device__, norm3d, (double, double, double), (float, float, float))
__MINICC_FAMILY(__device__, rnorm3d, (double, double, double), (float, float, float))
__MINICC_FAMILY(__device__, norm4d, (double, double, double, double), (float, float, float, float))
__MINICC_FAMILY(__device__, rnorm4d, (double, double, double, double), (float, float, float, float))
__MINICC_FAMILY(__device__, norm, (int, const double *), (int, const float *))
__MINICC_FAMILY(__device__, rnorm, (int, const double *), (int, const float *))
// clang-format on

__MINICC_BOTH void sincospi(double, double *, double *) __MINICC_MATH(sincospi);
__MINICC_BOTH void sincospif(float, float *, float *) __MINICC_MATH(sincospif);
__MINICC_BOTH void sincospi(float, float *, float *) __MINICC_MATH(sincospif);
__MINICC_BOTH void sincos(float, float *, float *) noexcept __asm__("sincosf");
__MINICC_BOTH float exp10(float) noexcept __asm__("exp10f");
__MINICC_BOTH float j0(float) noexcept __asm__("j0f");
__MINICC_BOTH float j1(float) noexcept __asm__("j1f");
__MINICC_BOTH float jn(int, float) noexcept __asm__("jnf");
__MINICC_BOTH float y0(float) noexcept __asm__("y0f");
__MINICC_BOTH float y1(float) noexcept __asm__("y1f");
__MINICC_BOTH float yn(int, float) noexcept __asm__("ynf");

// The fast forms. The C library declares most of these names too, for the host and for its own use.
__device__ float __expf(float) __MINICC_MATH(fast_expf);
__device__ float __exp10f(float) __MINICC_MATH(fast_exp10f);
__device__ float __logf(float) __MINICC_MATH(fast_logf);
__device__ float __log2f(float) __MINICC_MATH(fast_log2f);
__device__ float __log10f(float) __MINICC_MATH(fast_log10f);
__device__ float __powf(float, float) __MINICC_MATH(fast_powf);
__device__ float __sinf(float) __MINICC_MATH(fast_sinf);
__device__ float __cosf(float) __MINICC_MATH(fast_cosf);
__device__ float __tanf(float) __MINICC_MATH(fast_tanf);
__device__ void __sincosf(float, float *, float *) __MINICC_MATH(fast_sincosf);
__device__ float __exp2f(float) noexcept __asm__("device.ex2.approx.optional_ftz.f32");
__device__ float __tanhf(float) noexcept __asm__("device.tanh.approx.f32");
__device__ float __fdividef(float, float) __asm__("device.div.approx.optional_ftz.f32");
__device__ float __saturatef(float) __asm__("device.cvt.optional_ftz.sat.f32.f32");
__MINICC_INLINE float fdividef(float __x, float __y) { return __x / __y; }
__MINICC_INLINE double fdivide(double __x, double __y) { return __x / __y; }
__MINICC_INLINE float __frsqrt_rn(float __x) { return (float)(1 / sqrt((double)__x)); }

// clang-format off
#define __MINICC_CLASSIFY(name, builtin)                                           \
    __MINICC_INLINE int name(double __x) noexcept { return builtin(__x); }         \
    __MINICC_INLINE int name##f(float __x) noexcept { return builtin(__x); }
__MINICC_CLASSIFY(__isnan, __builtin_isnan)
__MINICC_CLASSIFY(__isinf, __builtin_isinf)
__MINICC_CLASSIFY(__finite, __builtin_isfinite)
__MINICC_CLASSIFY(__signbit, __builtin_signbit)
// clang-format on
