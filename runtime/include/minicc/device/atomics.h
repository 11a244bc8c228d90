// Atomic operations. Each returns the old value and orders nothing else.
#pragma once

#if __MINICC_SINCE(600)
#define __MINICC_SCOPED(...) __VA_ARGS__
#else
#define __MINICC_SCOPED(...)
#endif

// clang-format off
#define __MINICC_ATOMIC(name, words, type, ...)                                                            \
    __device__ type name(type *, __VA_ARGS__) __asm__("device." words);                                    \
    __MINICC_SCOPED(__device__ type name##_block(type *, __VA_ARGS__) __asm__("device." words ".cta");     \
                    __device__ type name##_system(type *, __VA_ARGS__) __asm__("device." words ".sys");)

__MINICC_ATOMIC(atomicAdd, "atomic.add.s32", int, int)
__MINICC_ATOMIC(atomicAdd, "atomic.add.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicAdd, "atomic.add.u64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicAdd, "atomic.add.f32", float, float)
__MINICC_ATOMIC(atomicExch, "atomic.exch.b32", int, int)
__MINICC_ATOMIC(atomicExch, "atomic.exch.b32", unsigned, unsigned)
__MINICC_ATOMIC(atomicExch, "atomic.exch.b64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicMin, "atomic.min.s32", int, int)
__MINICC_ATOMIC(atomicMin, "atomic.min.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicMin, "atomic.min.s64", long long, long long)
__MINICC_ATOMIC(atomicMin, "atomic.min.u64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicMax, "atomic.max.s32", int, int)
__MINICC_ATOMIC(atomicMax, "atomic.max.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicMax, "atomic.max.s64", long long, long long)
__MINICC_ATOMIC(atomicMax, "atomic.max.u64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicInc, "atomic.inc.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicDec, "atomic.dec.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicCAS, "compare_and_swap.b32", int, int, int)
__MINICC_ATOMIC(atomicCAS, "compare_and_swap.b32", unsigned, unsigned, unsigned)
__MINICC_ATOMIC(atomicCAS, "compare_and_swap.b64", unsigned long long, unsigned long long, unsigned long long)
#if __MINICC_SINCE(600)
__MINICC_ATOMIC(atomicAdd, "atomic.add.f64", double, double)
#endif
#if __MINICC_SINCE(700)
__MINICC_ATOMIC(atomicCAS, "compare_and_swap.b16", unsigned short, unsigned short, unsigned short)
#endif

#define __MINICC_BITWISE_ATOMIC(name, instruction)                                    \
    __MINICC_ATOMIC(name, instruction ".b32", int, int)                               \
    __MINICC_ATOMIC(name, instruction ".b32", unsigned, unsigned)                     \
    __MINICC_ATOMIC(name, instruction ".b64", long long, long long)                   \
    __MINICC_ATOMIC(name, instruction ".b64", unsigned long long, unsigned long long)
__MINICC_BITWISE_ATOMIC(atomicAnd, "atomic.and")
__MINICC_BITWISE_ATOMIC(atomicOr, "atomic.or")
__MINICC_BITWISE_ATOMIC(atomicXor, "atomic.xor")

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
__MINICC_SCOPED(__MINICC_DERIVED_ATOMICS(_block) __MINICC_DERIVED_ATOMICS(_system))

#if __MINICC_SINCE(900)
template <class __Type, bool = sizeof(__Type) == 16 && alignof(__Type) >= 16> struct __minicc_if_wide {};
template <class __Type> struct __minicc_if_wide<__Type, true> { typedef __Type __type; };

// The sums are atomic for each element alone.
#define __MINICC_WIDE_ATOMICS(suffix, scope)                                                                     \
    __MINICC_INLINE float2 atomicAdd##suffix(float2 *__address, float2 __value) {                                \
        return {atomicAdd##suffix(&__address->x, __value.x), atomicAdd##suffix(&__address->y, __value.y)};       \
    }                                                                                                            \
    __MINICC_INLINE float4 atomicAdd##suffix(float4 *__address, float4 __value) {                                \
        return {atomicAdd##suffix(&__address->x, __value.x), atomicAdd##suffix(&__address->y, __value.y),        \
                atomicAdd##suffix(&__address->z, __value.z), atomicAdd##suffix(&__address->w, __value.w)};       \
    }                                                                                                            \
    template <class __Type>                                                                                      \
    __MINICC_INLINE typename __minicc_if_wide<__Type>::__type atomicExch##suffix(__Type *__address, __Type __value) { \
        return __minicc_atomic_exch<__NV_ATOMIC_RELAXED, scope>(__address, __value);                             \
    }                                                                                                            \
    template <class __Type>                                                                                      \
    __MINICC_INLINE typename __minicc_if_wide<__Type>::__type atomicCAS##suffix(__Type *__address, __Type __old, __Type __new) { \
        __minicc_atomic_cas<__NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED, scope>(__address, __builtin_addressof(__old), __new); \
        return __old;                                                                                            \
    }
__MINICC_WIDE_ATOMICS(, __NV_THREAD_SCOPE_DEVICE)
__MINICC_WIDE_ATOMICS(_block, __NV_THREAD_SCOPE_BLOCK)
__MINICC_WIDE_ATOMICS(_system, __NV_THREAD_SCOPE_SYSTEM)
#endif
// clang-format on
