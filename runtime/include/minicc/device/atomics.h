// Atomic operations. Each returns the old value and orders nothing else.
#pragma once

// clang-format off
#if __MINICC_SINCE(600)
#define __MINICC_ATOMIC(name, symbol, type, ...)                                                                     \
    __device__ type name(type *, __VA_ARGS__) __asm__(symbol), name##_block(type *, __VA_ARGS__) __asm__(symbol ".cta"), \
                    name##_system(type *, __VA_ARGS__) __asm__(symbol ".sys");
#else
#define __MINICC_ATOMIC(name, symbol, type, ...) __device__ type name(type *, __VA_ARGS__) __asm__(symbol);
#endif

__MINICC_ATOMIC(atomicAdd, "device.atomic.add.s32", int, int)
__MINICC_ATOMIC(atomicAdd, "device.atomic.add.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicAdd, "device.atomic.add.u64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicAdd, "device.atomic.add.f32", float, float)
__MINICC_ATOMIC(atomicSub, "device.atomic.sub.s32", int, int)
__MINICC_ATOMIC(atomicSub, "device.atomic.sub.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicExch, "device.atomic.exch.f32", float, float)
__MINICC_ATOMIC(atomicExch, "device.atomic.exch.b32", int, int)
__MINICC_ATOMIC(atomicExch, "device.atomic.exch.b32", unsigned, unsigned)
__MINICC_ATOMIC(atomicExch, "device.atomic.exch.b64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicMin, "device.atomic.min.s32", int, int)
__MINICC_ATOMIC(atomicMin, "device.atomic.min.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicMin, "device.atomic.min.s64", long long, long long)
__MINICC_ATOMIC(atomicMin, "device.atomic.min.u64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicMax, "device.atomic.max.s32", int, int)
__MINICC_ATOMIC(atomicMax, "device.atomic.max.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicMax, "device.atomic.max.s64", long long, long long)
__MINICC_ATOMIC(atomicMax, "device.atomic.max.u64", unsigned long long, unsigned long long)
__MINICC_ATOMIC(atomicInc, "device.atomic.inc.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicDec, "device.atomic.dec.u32", unsigned, unsigned)
__MINICC_ATOMIC(atomicCAS, "device.compare_and_swap.b32", int, int, int)
__MINICC_ATOMIC(atomicCAS, "device.compare_and_swap.b32", unsigned, unsigned, unsigned)
__MINICC_ATOMIC(atomicCAS, "device.compare_and_swap.b64", unsigned long long, unsigned long long, unsigned long long)
#if __MINICC_SINCE(600)
__MINICC_ATOMIC(atomicAdd, "device.atomic.add.f64", double, double)
#endif
#if __MINICC_SINCE(700)
__MINICC_ATOMIC(atomicCAS, "device.compare_and_swap.b16", unsigned short, unsigned short, unsigned short)
#endif

#define __MINICC_BITWISE_ATOMIC(name, symbol)                               \
    __MINICC_ATOMIC(name, symbol ".b32", int, int)                               \
    __MINICC_ATOMIC(name, symbol ".b32", unsigned, unsigned)                     \
    __MINICC_ATOMIC(name, symbol ".b64", long long, long long)                   \
    __MINICC_ATOMIC(name, symbol ".b64", unsigned long long, unsigned long long)
__MINICC_BITWISE_ATOMIC(atomicAnd, "device.atomic.and")
__MINICC_BITWISE_ATOMIC(atomicOr, "device.atomic.or")
__MINICC_BITWISE_ATOMIC(atomicXor, "device.atomic.xor")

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
