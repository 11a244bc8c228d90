// The minima and maxima for dynamic programming. ptxas fuses them where the GPU has the instruction.
#pragma once

// clang-format off
#define __MINICC_EXTREME(name, suffix, type, choose, add)                                               \
    __MINICC_INLINE type __vi##name##3_##suffix(type __a, type __b, type __c) {                         \
        return choose(choose(__a, __b), __c);                                                           \
    }                                                                                                   \
    __MINICC_INLINE type __viadd##name##_##suffix(type __a, type __b, type __c) {                       \
        return choose(add(__a, __b), __c);                                                              \
    }
#define __MINICC_RECTIFIED(name, suffix, type, choose, larger)                                          \
    __MINICC_INLINE type __vi##name##_##suffix##_relu(type __a, type __b) {                             \
        return larger(choose(__a, __b), 0);                                                             \
    }                                                                                                   \
    __MINICC_INLINE type __vi##name##3_##suffix##_relu(type __a, type __b, type __c) {                  \
        return larger(__vi##name##3_##suffix(__a, __b, __c), 0);                                        \
    }                                                                                                   \
    __MINICC_INLINE type __viadd##name##_##suffix##_relu(type __a, type __b, type __c) {                \
        return larger(__viadd##name##_##suffix(__a, __b, __c), 0);                                      \
    }
// These also say whether the first operand is the result.
#define __MINICC_TELLING(name, sign, type)                                                              \
    __MINICC_INLINE type __vib##name##_##sign##32(type __a, type __b, bool *__first) {                  \
        *__first = name(__a, __b) == __a;                                                               \
        return name(__a, __b);                                                                          \
    }                                                                                                   \
    __MINICC_INLINE unsigned __vib##name##_##sign##16x2(unsigned __a, unsigned __b, bool *__high, bool *__low) { \
        unsigned __result = __v##name##sign##2(__a, __b);                                               \
        *__high = (__result ^ __a) <= 0xffff, *__low = !((__result ^ __a) & 0xffff);                    \
        return __result;                                                                                \
    }
#define __MINICC_SUM(a, b) (decltype(a))((unsigned)a + b)
#define __MINICC_EXTREMES(name)                                                                         \
    __MINICC_EXTREME(name, s32, int, name, __MINICC_SUM)                                                \
    __MINICC_EXTREME(name, u32, unsigned, name, __MINICC_SUM)                                           \
    __MINICC_EXTREME(name, s16x2, unsigned, __v##name##s2, __vadd2)                                     \
    __MINICC_EXTREME(name, u16x2, unsigned, __v##name##u2, __vadd2)                                     \
    __MINICC_RECTIFIED(name, s32, int, name, max)                                                       \
    __MINICC_RECTIFIED(name, s16x2, unsigned, __v##name##s2, __vmaxs2)                                  \
    __MINICC_TELLING(name, s, int)                                                                      \
    __MINICC_TELLING(name, u, unsigned)
__MINICC_EXTREMES(min)
__MINICC_EXTREMES(max)
// clang-format on
