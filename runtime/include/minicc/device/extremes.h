// The minima and maxima for dynamic programming. ptxas fuses them where the GPU has the instruction.
#pragma once

// clang-format off
// The host has these too, so they can't use packed.h.
#define __MINICC_HALVES(name, type, operation)                                                          \
    __MINICC_SHARED_INLINE unsigned __minicc_##name(unsigned __a, unsigned __b) {                       \
        return (unsigned short)operation((int)(type)__a, (int)(type)__b) |                              \
               (unsigned)operation((int)(type)(__a >> 16), (int)(type)(__b >> 16)) << 16;               \
    }
#define __MINICC_SUM(a, b) (decltype(a))((unsigned)a + b)
__MINICC_HALVES(add2, short, __MINICC_SUM)
__MINICC_HALVES(mins2, short, min)
__MINICC_HALVES(maxs2, short, max)
__MINICC_HALVES(minu2, unsigned short, min)
__MINICC_HALVES(maxu2, unsigned short, max)

#define __MINICC_EXTREME(name, suffix, type, choose, add)                                               \
    __MINICC_SHARED_INLINE type __vi##name##3_##suffix(type __a, type __b, type __c) {                  \
        return choose(choose(__a, __b), __c);                                                           \
    }                                                                                                   \
    __MINICC_SHARED_INLINE type __viadd##name##_##suffix(type __a, type __b, type __c) {                \
        return choose(add(__a, __b), __c);                                                              \
    }
#define __MINICC_RECTIFIED(name, suffix, type, choose, larger)                                          \
    __MINICC_SHARED_INLINE type __vi##name##_##suffix##_relu(type __a, type __b) {                      \
        return larger(choose(__a, __b), 0);                                                             \
    }                                                                                                   \
    __MINICC_SHARED_INLINE type __vi##name##3_##suffix##_relu(type __a, type __b, type __c) {           \
        return larger(__vi##name##3_##suffix(__a, __b, __c), 0);                                        \
    }                                                                                                   \
    __MINICC_SHARED_INLINE type __viadd##name##_##suffix##_relu(type __a, type __b, type __c) {         \
        return larger(__viadd##name##_##suffix(__a, __b, __c), 0);                                      \
    }
// These also say whether the first operand is the result.
#define __MINICC_TELLING(name, sign, type)                                                              \
    __MINICC_SHARED_INLINE type __vib##name##_##sign##32(type __a, type __b, bool *__first) {           \
        *__first = name(__a, __b) == __a;                                                               \
        return name(__a, __b);                                                                          \
    }                                                                                                   \
    __MINICC_SHARED_INLINE unsigned __vib##name##_##sign##16x2(unsigned __a, unsigned __b, bool *__high, bool *__low) { \
        unsigned __result = __minicc_##name##sign##2(__a, __b);                                         \
        *__high = (__result ^ __a) <= 0xffff, *__low = !((__result ^ __a) & 0xffff);                    \
        return __result;                                                                                \
    }
#define __MINICC_EXTREMES(name)                                                                         \
    __MINICC_EXTREME(name, s32, int, name, __MINICC_SUM)                                                \
    __MINICC_EXTREME(name, u32, unsigned, name, __MINICC_SUM)                                           \
    __MINICC_EXTREME(name, s16x2, unsigned, __minicc_##name##s2, __minicc_add2)                         \
    __MINICC_EXTREME(name, u16x2, unsigned, __minicc_##name##u2, __minicc_add2)                         \
    __MINICC_RECTIFIED(name, s32, int, name, max)                                                       \
    __MINICC_RECTIFIED(name, s16x2, unsigned, __minicc_##name##s2, __minicc_maxs2)                      \
    __MINICC_TELLING(name, s, int)                                                                      \
    __MINICC_TELLING(name, u, unsigned)
__MINICC_EXTREMES(min)
__MINICC_EXTREMES(max)
// clang-format on
