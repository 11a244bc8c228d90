// Shuffles, votes, matches and reductions across a warp.
#pragma once

__device__ unsigned __activemask() __asm__("device.active_mask");
__device__ void __syncwarp(unsigned = 0xffffffff) __asm__("device.warp_barrier");

// The forms without a mask, which CUDA 9 retired, take the lanes that are there.
// clang-format off
#define __MINICC_VOTE(result, name)                                                   \
    __device__ result __##name##_sync(unsigned, int) __asm__("device.vote." #name); \
    __MINICC_INLINE result __##name(int __vote) { return __##name##_sync(__activemask(), __vote); }
__MINICC_VOTE(unsigned, ballot)
__MINICC_VOTE(int, all)
__MINICC_VOTE(int, any)
__MINICC_VOTE(int, uni)
__MINICC_INLINE unsigned ballot(bool __vote) { return __ballot(__vote); }
__MINICC_INLINE bool all(bool __vote) { return __all(__vote); }
__MINICC_INLINE bool any(bool __vote) { return __any(__vote); }

// A value of any size travels a word at a time. The operation takes the width as a mask of the bits that
// select a segment of the warp, above the last lane that may be read.
#define __MINICC_SHUFFLE(name, mode, lane_type, last_lane)                                                    \
    __device__ unsigned __minicc##name(unsigned, unsigned, int, int) __asm__("device.shuffle." mode);         \
    template <class __Type>                                                                                  \
    __MINICC_INLINE __Type name##_sync(unsigned __mask, __Type __value, lane_type __lane, int __width = 32) { \
        unsigned __words[(sizeof(__Type) + 3) / 4] = {};                                                     \
        __builtin_memcpy(__words, &__value, sizeof(__Type));                                                 \
        __words[0] = __minicc##name(__mask, __words[0], __lane, (32 - __width) << 8 | last_lane);            \
        if (sizeof(__Type) > 4)                                                                              \
            for (unsigned __i = 1; __i < sizeof(__words) / 4; __i++)                                         \
                __words[__i] = __minicc##name(__mask, __words[__i], __lane, (32 - __width) << 8 | last_lane); \
        __builtin_memcpy((void *)&__value, __words, sizeof(__Type));                                         \
        return __value;                                                                                      \
    }                                                                                                        \
    template <class __Type> __MINICC_INLINE __Type name(__Type __value, lane_type __lane, int __width = 32) { \
        return name##_sync(__activemask(), __value, __lane, __width);                                        \
    }
__MINICC_SHUFFLE(__shfl, "idx", int, 31)
__MINICC_SHUFFLE(__shfl_up, "up", unsigned, 0)
__MINICC_SHUFFLE(__shfl_down, "down", unsigned, 31)
__MINICC_SHUFFLE(__shfl_xor, "bfly", int, 31)
// clang-format on

#if __MINICC_SINCE(700)
__device__ unsigned __minicc_match32(unsigned, unsigned) __asm__("device.match.b32");
__device__ unsigned __minicc_match64(unsigned, unsigned long long) __asm__("device.match.b64");

template <class __Type> __MINICC_INLINE unsigned __match_any_sync(unsigned __mask, __Type __value) {
    static_assert(sizeof(__Type) <= 8, "a warp can match values of up to 8 bytes");
    unsigned long long __bits = 0;
    __builtin_memcpy(&__bits, &__value, sizeof(__Type));
    return sizeof(__Type) > 4 ? __minicc_match64(__mask, __bits) : __minicc_match32(__mask, (unsigned)__bits);
}

template <class __Type>
__MINICC_INLINE unsigned __match_all_sync(unsigned __mask, __Type __value, int *__agree) {
    unsigned __present = __ballot_sync(__mask, true);
    *__agree = __match_any_sync(__mask, __value) == __present;
    return *__agree ? __mask : 0;
}
#endif

// Before sm_80 there is no instruction, so each lane reads every other. Programs have their own forms for
// those GPUs, which win against a template.
// clang-format off
#if __MINICC_SINCE(800)
#define __MINICC_REDUCE(name, type, suffix, combined) \
    __device__ type __reduce_##name##_sync(unsigned, type) __asm__("device.reduce." #name suffix);
#else
template <class __Type, class __Combine> __MINICC_INLINE __Type __minicc_reduce(unsigned __mask, __Type __value, __Combine __combine) {
    unsigned __lanes = __ballot_sync(__mask, true);
    __Type __result = __shfl_sync(__mask, __value, __ffs(__lanes) - 1);
    while (__lanes &= __lanes - 1) __result = __combine(__result, __shfl_sync(__mask, __value, __ffs(__lanes) - 1));
    return __result;
}
#define __MINICC_REDUCE(name, type, suffix, combined)                                               \
    template <int = 0> __MINICC_INLINE type __reduce_##name##_sync(unsigned __mask, type __value) { \
        return __minicc_reduce(__mask, __value, [](type __x, type __y) { return combined; });       \
    }
#endif
__MINICC_REDUCE(add, int, ".s32", (unsigned)__x + __y)
__MINICC_REDUCE(min, int, ".s32", min(__x, __y))
__MINICC_REDUCE(max, int, ".s32", max(__x, __y))
__MINICC_REDUCE(add, unsigned, ".u32", __x + __y)
__MINICC_REDUCE(min, unsigned, ".u32", min(__x, __y))
__MINICC_REDUCE(max, unsigned, ".u32", max(__x, __y))
__MINICC_REDUCE(and, unsigned, ".b32", __x & __y)
__MINICC_REDUCE(or, unsigned, ".b32", __x | __y)
__MINICC_REDUCE(xor, unsigned, ".b32", __x ^ __y)
// clang-format on
