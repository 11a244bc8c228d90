// Arithmetic and conversions with a stated rounding: to nearest, towards zero, up and down. None is ever
// fused with another operation.
#pragma once

// clang-format off
#define __MINICC_ROUNDED(result, name, parameters, before, after)                                                \
    __device__ result name##_rn parameters __asm__(before ".rn" after), name##_rz parameters __asm__(before ".rz" after), \
                      name##_ru parameters __asm__(before ".rp" after), name##_rd parameters __asm__(before ".rm" after);

__MINICC_ROUNDED(float, __fadd, (float, float), "device.add", ".optional_ftz.f32")
__MINICC_ROUNDED(float, __fsub, (float, float), "device.sub", ".optional_ftz.f32")
__MINICC_ROUNDED(float, __fmul, (float, float), "device.mul", ".optional_ftz.f32")
__MINICC_ROUNDED(float, __fdiv, (float, float), "device.div", ".optional_ftz.f32")
__MINICC_ROUNDED(float, __fmaf, (float, float, float), "device.fma", ".optional_ftz.f32")
__MINICC_ROUNDED(float, __fmaf_ieee, (float, float, float), "device.fma", ".f32")
__MINICC_ROUNDED(float, __frcp, (float), "device.rcp", ".optional_ftz.f32")
__MINICC_ROUNDED(float, __fsqrt, (float), "device.sqrt", ".optional_ftz.f32")
__MINICC_ROUNDED(double, __dadd, (double, double), "device.add", ".f64")
__MINICC_ROUNDED(double, __dsub, (double, double), "device.sub", ".f64")
__MINICC_ROUNDED(double, __dmul, (double, double), "device.mul", ".f64")
__MINICC_ROUNDED(double, __ddiv, (double, double), "device.div", ".f64")
__MINICC_ROUNDED(double, __fma, (double, double, double), "device.fma", ".f64")
__MINICC_ROUNDED(double, __drcp, (double), "device.rcp", ".f64")
__MINICC_ROUNDED(double, __dsqrt, (double), "device.sqrt", ".f64")

__MINICC_ROUNDED(int, __float2int, (float), "device.cvt", "i.optional_ftz.s32.f32")
__MINICC_ROUNDED(unsigned, __float2uint, (float), "device.cvt", "i.optional_ftz.u32.f32")
__MINICC_ROUNDED(long long, __float2ll, (float), "device.cvt", "i.optional_ftz.s64.f32")
__MINICC_ROUNDED(unsigned long long, __float2ull, (float), "device.cvt", "i.optional_ftz.u64.f32")
__MINICC_ROUNDED(int, __double2int, (double), "device.cvt", "i.s32.f64")
__MINICC_ROUNDED(unsigned, __double2uint, (double), "device.cvt", "i.u32.f64")
__MINICC_ROUNDED(long long, __double2ll, (double), "device.cvt", "i.s64.f64")
__MINICC_ROUNDED(unsigned long long, __double2ull, (double), "device.cvt", "i.u64.f64")

__MINICC_ROUNDED(float, __int2float, (int), "device.cvt", ".f32.s32")
__MINICC_ROUNDED(float, __uint2float, (unsigned), "device.cvt", ".f32.u32")
__MINICC_ROUNDED(float, __ll2float, (long long), "device.cvt", ".f32.s64")
__MINICC_ROUNDED(float, __ull2float, (unsigned long long), "device.cvt", ".f32.u64")
__MINICC_ROUNDED(float, __double2float, (double), "device.cvt", ".optional_ftz.f32.f64")
__MINICC_ROUNDED(double, __ll2double, (long long), "device.cvt", ".f64.s64")
__MINICC_ROUNDED(double, __ull2double, (unsigned long long), "device.cvt", ".f64.u64")
// clang-format on

__device__ double __int2double_rn(int) __asm__("device.cvt.rn.f64.s32");
__device__ double __uint2double_rn(unsigned) __asm__("device.cvt.rn.f64.u32");

// The first GPUs' forms, which take the rounding as an argument.
// clang-format off
#define __MINICC_BY_MODE(name, ...)                                                                       \
    return __mode == cudaRoundZero ? name##_rz(__VA_ARGS__) : __mode == cudaRoundPosInf ? name##_ru(__VA_ARGS__) \
           : __mode == cudaRoundMinInf ? name##_rd(__VA_ARGS__) : name##_rn(__VA_ARGS__);
#define __MINICC_ARITHMETIC_BY_MODE(name) \
    __MINICC_INLINE double name(double __x, double __y, cudaRoundMode __mode = cudaRoundNearest) { __MINICC_BY_MODE(__##name, __x, __y) }
#define __MINICC_CONVERSION_BY_MODE(to, name, from, usual) \
    __MINICC_INLINE to name(from __x, cudaRoundMode __mode = usual) { __MINICC_BY_MODE(__##name, __x) }
__MINICC_INLINE double fma(double __x, double __y, double __z, cudaRoundMode __mode) { __MINICC_BY_MODE(__fma, __x, __y, __z) }
__MINICC_ARITHMETIC_BY_MODE(dadd)
__MINICC_ARITHMETIC_BY_MODE(dsub)
__MINICC_ARITHMETIC_BY_MODE(dmul)
__MINICC_CONVERSION_BY_MODE(int, double2int, double, cudaRoundZero)
__MINICC_CONVERSION_BY_MODE(unsigned, double2uint, double, cudaRoundZero)
__MINICC_CONVERSION_BY_MODE(long long, double2ll, double, cudaRoundZero)
__MINICC_CONVERSION_BY_MODE(unsigned long long, double2ull, double, cudaRoundZero)
__MINICC_CONVERSION_BY_MODE(double, ll2double, long long, cudaRoundNearest)
__MINICC_CONVERSION_BY_MODE(double, ull2double, unsigned long long, cudaRoundNearest)
__MINICC_INLINE double int2double(int __x, cudaRoundMode = cudaRoundNearest) { return __x; }
__MINICC_INLINE double uint2double(unsigned __x, cudaRoundMode = cudaRoundNearest) { return __x; }
__MINICC_INLINE double float2double(float __x, cudaRoundMode = cudaRoundNearest) { return __x; }
// clang-format on
