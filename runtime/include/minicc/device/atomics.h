// Atomic operations. Each returns the old value and orders nothing else.
#pragma once

#define __MINICC_ATOMIC(name, instruction, type, ...)                                        \
    __device__ type name(type *, __VA_ARGS__) __MINICC_PTX("atom." instruction);             \
    __device__ type name##_block(type *, __VA_ARGS__) __MINICC_PTX("atom.cta." instruction); \
    __device__ type name##_system(type *, __VA_ARGS__) __MINICC_PTX("atom.sys." instruction);

// clang-format off
__MINICC_ATOMIC(atomicAdd, "add.s32", int, int)
__MINICC_ATOMIC(atomicAdd, "add.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicAdd, "add.u64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicAdd, "add.f32", float, float)
__MINICC_ATOMIC(atomicAdd, "add.f64", double, double)
__MINICC_ATOMIC(atomicExch, "exch.b32", int, int)
__MINICC_ATOMIC(atomicExch, "exch.b32", unsigned, unsigned)
__MINICC_ATOMIC(atomicExch, "exch.b64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicMin, "min.s32", int, int)
__MINICC_ATOMIC(atomicMin, "min.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicMin, "min.s64", long long, long long)
__MINICC_ATOMIC(atomicMin, "min.u64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicMax, "max.s32", int, int)
__MINICC_ATOMIC(atomicMax, "max.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicMax, "max.s64", long long, long long)
__MINICC_ATOMIC(atomicMax, "max.u64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicInc, "inc.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicDec, "dec.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicCAS, "cas.b16", unsigned short, unsigned short, unsigned short)
__MINICC_ATOMIC(atomicCAS, "cas.b32", int, int, int)
__MINICC_ATOMIC(atomicCAS, "cas.b32", unsigned, unsigned, unsigned)
__MINICC_ATOMIC(atomicCAS, "cas.b64", unsigned long long, unsigned long long, unsigned long long)

#define __MINICC_BITWISE_ATOMIC(name, instruction)                                    \
    __MINICC_ATOMIC(name, instruction ".b32", int, int)                               \
    __MINICC_ATOMIC(name, instruction ".b32", unsigned, unsigned)                     \
    __MINICC_ATOMIC(name, instruction ".b64", long long, long long)                   \
    __MINICC_ATOMIC(name, instruction ".b64", unsigned long long, unsigned long long)
__MINICC_BITWISE_ATOMIC(atomicAnd, "and")
__MINICC_BITWISE_ATOMIC(atomicOr, "or")
__MINICC_BITWISE_ATOMIC(atomicXor, "xor")

// PTX has no subtraction, and exchanges only bits.
#define __MINICC_DERIVED_ATOMICS(scope)                                                                \
    __MINICC_INLINE int atomicSub##scope(int *__address, int __value) {                                \
        return atomicAdd##scope(__address, (int)-(unsigned)__value);                                   \
    }                                                                                                  \
    __MINICC_INLINE unsigned atomicSub##scope(unsigned *__address, unsigned __value) {                 \
        return atomicAdd##scope(__address, -__value);                                                  \
    }                                                                                                  \
    __MINICC_INLINE float atomicExch##scope(float *__address, float __value) {                         \
        return __int_as_float(atomicExch##scope((int *)__address, __float_as_int(__value)));           \
    }
__MINICC_DERIVED_ATOMICS()
__MINICC_DERIVED_ATOMICS(_block)
__MINICC_DERIVED_ATOMICS(_system)
// clang-format on

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
// Atomic for each element alone.
__MINICC_INLINE float2 atomicAdd(float2 *__address, float2 __value) {
    return {atomicAdd(&__address->x, __value.x), atomicAdd(&__address->y, __value.y)};
}
__MINICC_INLINE float4 atomicAdd(float4 *__address, float4 __value) {
    return {atomicAdd(&__address->x, __value.x), atomicAdd(&__address->y, __value.y),
            atomicAdd(&__address->z, __value.z), atomicAdd(&__address->w, __value.w)};
}
#endif
