// Arithmetic and conversions with a stated rounding: to nearest, towards zero, up and down. None is ever
// fused with another operation.
#pragma once

// clang-format off
#define __MINICC_ROUNDED(result, name, parameters, before, after)        \
    __device__ result name##_rn parameters __MINICC_PTX(before ".rn" after); \
    __device__ result name##_rz parameters __MINICC_PTX(before ".rz" after); \
    __device__ result name##_ru parameters __MINICC_PTX(before ".rp" after); \
    __device__ result name##_rd parameters __MINICC_PTX(before ".rm" after);

__MINICC_ROUNDED(float, __fadd, (float, float), "add", "{.ftz}.f32")
__MINICC_ROUNDED(float, __fsub, (float, float), "sub", "{.ftz}.f32")
__MINICC_ROUNDED(float, __fmul, (float, float), "mul", "{.ftz}.f32")
__MINICC_ROUNDED(float, __fdiv, (float, float), "div", "{.ftz}.f32")
__MINICC_ROUNDED(float, __fmaf, (float, float, float), "fma", "{.ftz}.f32")
__MINICC_ROUNDED(float, __fmaf_ieee, (float, float, float), "fma", ".f32")
__MINICC_ROUNDED(float, __frcp, (float), "rcp", "{.ftz}.f32")
__MINICC_ROUNDED(float, __fsqrt, (float), "sqrt", "{.ftz}.f32")
__MINICC_ROUNDED(double, __dadd, (double, double), "add", ".f64")
__MINICC_ROUNDED(double, __dsub, (double, double), "sub", ".f64")
__MINICC_ROUNDED(double, __dmul, (double, double), "mul", ".f64")
__MINICC_ROUNDED(double, __ddiv, (double, double), "div", ".f64")
__MINICC_ROUNDED(double, __fma, (double, double, double), "fma", ".f64")
__MINICC_ROUNDED(double, __drcp, (double), "rcp", ".f64")
__MINICC_ROUNDED(double, __dsqrt, (double), "sqrt", ".f64")

__MINICC_ROUNDED(int, __float2int, (float), "cvt", "i{.ftz}.s32.f32")
__MINICC_ROUNDED(unsigned, __float2uint, (float), "cvt", "i{.ftz}.u32.f32")
__MINICC_ROUNDED(long long, __float2ll, (float), "cvt", "i{.ftz}.s64.f32")
__MINICC_ROUNDED(unsigned long long, __float2ull, (float), "cvt", "i{.ftz}.u64.f32")
__MINICC_ROUNDED(int, __double2int, (double), "cvt", "i.s32.f64")
__MINICC_ROUNDED(unsigned, __double2uint, (double), "cvt", "i.u32.f64")
__MINICC_ROUNDED(long long, __double2ll, (double), "cvt", "i.s64.f64")
__MINICC_ROUNDED(unsigned long long, __double2ull, (double), "cvt", "i.u64.f64")

__MINICC_ROUNDED(float, __int2float, (int), "cvt", ".f32.s32")
__MINICC_ROUNDED(float, __uint2float, (unsigned), "cvt", ".f32.u32")
__MINICC_ROUNDED(float, __ll2float, (long long), "cvt", ".f32.s64")
__MINICC_ROUNDED(float, __ull2float, (unsigned long long), "cvt", ".f32.u64")
__MINICC_ROUNDED(float, __double2float, (double), "cvt", "{.ftz}.f32.f64")
__MINICC_ROUNDED(double, __ll2double, (long long), "cvt", ".f64.s64")
__MINICC_ROUNDED(double, __ull2double, (unsigned long long), "cvt", ".f64.u64")
// clang-format on

__device__ double __int2double_rn(int) __MINICC_PTX("cvt.rn.f64.s32");
__device__ double __uint2double_rn(unsigned) __MINICC_PTX("cvt.rn.f64.u32");
