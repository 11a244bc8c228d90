// The math functions that CUDA has beyond the C library's, which the compiler itself makes callable.
#pragma once

// On the GPU the function is libdevice's, or our stand-in's. Elsewhere it is in the runtime library.
#define __MINICC_MATH(name) noexcept __asm__("__minicc_math_" #name)

// clang-format off
// The double form, the float form, and the overload for float.
#define __MINICC_FAMILY(targets, name, parameters)                  \
    targets double name parameters(double) __MINICC_MATH(name);     \
    targets float name##f parameters(float) __MINICC_MATH(name##f); \
    targets float name parameters(float) __MINICC_MATH(name##f);
#define __MINICC_ONE(real) (real)
#define __MINICC_TWO(real) (real, real)
#define __MINICC_THREE(real) (real, real, real)
#define __MINICC_FOUR(real) (real, real, real, real)
#define __MINICC_MANY(real) (int, const real *)
#define __MINICC_BOTH __attribute__((host, device))

// C23 took some of CUDA's names, and where the C library has them the host uses its own.
#if __GLIBC_PREREQ(2, 41)
__MINICC_FAMILY(__device__, sinpi, __MINICC_ONE)
__MINICC_FAMILY(__device__, cospi, __MINICC_ONE)
#else
__MINICC_FAMILY(__MINICC_BOTH, sinpi, __MINICC_ONE)
__MINICC_FAMILY(__MINICC_BOTH, cospi, __MINICC_ONE)
#endif
#if __GLIBC_PREREQ(2, 42)
__MINICC_FAMILY(__device__, rsqrt, __MINICC_ONE)
#else
__MINICC_FAMILY(__MINICC_BOTH, rsqrt, __MINICC_ONE)
#endif
__MINICC_FAMILY(__MINICC_BOTH, rcbrt, __MINICC_ONE)
__MINICC_FAMILY(__MINICC_BOTH, erfinv, __MINICC_ONE)
__MINICC_FAMILY(__MINICC_BOTH, erfcinv, __MINICC_ONE)
__MINICC_FAMILY(__MINICC_BOTH, erfcx, __MINICC_ONE)
__MINICC_FAMILY(__MINICC_BOTH, normcdf, __MINICC_ONE)
__MINICC_FAMILY(__MINICC_BOTH, normcdfinv, __MINICC_ONE)
__MINICC_FAMILY(__device__, cyl_bessel_i0, __MINICC_ONE)
__MINICC_FAMILY(__device__, cyl_bessel_i1, __MINICC_ONE)
__MINICC_FAMILY(__device__, rhypot, __MINICC_TWO)
__MINICC_FAMILY(__device__, norm3d, __MINICC_THREE)
__MINICC_FAMILY(__device__, rnorm3d, __MINICC_THREE)
__MINICC_FAMILY(__device__, norm4d, __MINICC_FOUR)
__MINICC_FAMILY(__device__, rnorm4d, __MINICC_FOUR)
__MINICC_FAMILY(__device__, norm, __MINICC_MANY)
__MINICC_FAMILY(__device__, rnorm, __MINICC_MANY)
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
__device__ float __exp2f(float) noexcept __MINICC_OPERATION("ex2.approx.optional_ftz.f32");
__device__ float __tanhf(float) noexcept __MINICC_OPERATION("tanh.approx.f32");
__device__ float __fdividef(float, float) __MINICC_OPERATION("div.approx.optional_ftz.f32");
__device__ float __saturatef(float) __MINICC_OPERATION("cvt.optional_ftz.sat.f32.f32");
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
