// Arithmetic, comparisons, math and atomics for the type that narrow_types.h has just defined. It ends the
// macros that describe that type.

// clang-format off
#define __MINICC_SCALAR __MINICC_NARROW_BOTH __MINICC_ONE16
#define __MINICC_PAIR __MINICC_NARROW_BOTH __MINICC_TWO16
#define __MINICC_WORD(pair) __minicc_bits_as<unsigned>(pair)
// For what nvcc declares only from some architecture on. A program's own form for the others wins against it.
#define __MINICC_YIELDING template <int = 0>

// ---- Arithmetic ----

// Declares the operation for one number, as an unsigned short, and for a pair, as an unsigned.
#define __MINICC_NATIVE(name, words, parameters)                                                                             \
    __device__ unsigned short __MINICC_NAMED(name##_, ) parameters(unsigned short) __asm__("device." words __MINICC_FORMAT); \
    __device__ unsigned __MINICC_NAMED(name##_, ) parameters(unsigned) __asm__("device." words __MINICC_FORMAT "x2");
#define __MINICC_TWO_WORDS(Word) (Word, Word)
#define __MINICC_THREE_WORDS(Word) (Word, Word, Word)
#define __MINICC_ADDRESS_AND_WORD(Word) (void *, Word)

// Before sm_90 bfloat16 has only fma, so the other operations are expressed by it: -0 is the sum's identity.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= __MINICC_FIRST_WITH_FMA
__MINICC_NATIVE(__minicc_fma, "fma.rn.", __MINICC_THREE_WORDS)
__MINICC_YIELDING __MINICC_SCALAR __hfma(__MINICC_ONE16 __a, __MINICC_ONE16 __b, __MINICC_ONE16 __c) {
    return __MINICC_OF_BITS(__MINICC_NAMED(__minicc_fma_, )(__a.__x, __b.__x, __c.__x));
}
__MINICC_YIELDING __MINICC_PAIR __hfma2(__MINICC_TWO16 __a, __MINICC_TWO16 __b, __MINICC_TWO16 __c) {
    return __minicc_bits_as<__MINICC_TWO16>(__MINICC_NAMED(__minicc_fma_, )(__MINICC_WORD(__a), __MINICC_WORD(__b), __MINICC_WORD(__c)));
}
#else
__MINICC_YIELDING __MINICC_SCALAR __hfma(__MINICC_ONE16 __a, __MINICC_ONE16 __b, __MINICC_ONE16 __c) {
    return __MINICC_NAMED(__double2, )(__minicc_fused(__minicc_exactly(__MINICC_WIDEN(__a)), __minicc_exactly(__MINICC_WIDEN(__b)),
                                                      __minicc_exactly(__MINICC_WIDEN(__c))));
}
__MINICC_YIELDING __MINICC_PAIR __hfma2(__MINICC_TWO16 __a, __MINICC_TWO16 __b, __MINICC_TWO16 __c) {
    return {__hfma(__a.x, __b.x, __c.x), __hfma(__a.y, __b.y, __c.y)};
}
#endif

__MINICC_SCALAR __hneg(__MINICC_ONE16 __a) { return __MINICC_OF_BITS(__a.__x ^ 0x8000); }
__MINICC_SCALAR __habs(__MINICC_ONE16 __a) { return __MINICC_OF_BITS(__a.__x & 0x7fff); }
__MINICC_PAIR __hneg2(__MINICC_TWO16 __a) { return __minicc_bits_as<__MINICC_TWO16>(__MINICC_WORD(__a) ^ 0x80008000); }
__MINICC_PAIR __habs2(__MINICC_TWO16 __a) { return __minicc_bits_as<__MINICC_TWO16>(__MINICC_WORD(__a) & 0x7fff7fff); }

#define __MINICC_UNIT (0x3fff >> __MINICC_FRACTION_BITS << __MINICC_FRACTION_BITS)
__MINICC_SCALAR __minicc_clamp(__MINICC_ONE16 __a) {
    float __value = __MINICC_WIDEN(__a);
    return __MINICC_OF_BITS(__value > 1 ? __MINICC_UNIT : __value > 0 ? __a.__x : 0);
}
__MINICC_SCALAR __minicc_rectify(__MINICC_ONE16 __a) { return __MINICC_OF_BITS(__MINICC_WIDEN(__a) <= 0 ? 0 : __a.__x); }
__MINICC_PAIR __minicc_clamp(__MINICC_TWO16 __a) { return {__minicc_clamp(__a.x), __minicc_clamp(__a.y)}; }
__MINICC_PAIR __minicc_rectify(__MINICC_TWO16 __a) { return {__minicc_rectify(__a.x), __minicc_rectify(__a.y)}; }

// Without `_rn`, the GPU may fuse a product with a sum.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= __MINICC_FIRST_WITH_ATOMICS
__MINICC_NATIVE(__minicc_add, "add.fusable.", __MINICC_TWO_WORDS)
__MINICC_NATIVE(__minicc_sub, "sub.fusable.", __MINICC_TWO_WORDS)
__MINICC_NATIVE(__minicc_mul, "mul.fusable.", __MINICC_TWO_WORDS)
#define __MINICC_FUSABLE(Type, Word, operation, name) \
    __minicc_bits_as<Type>(__MINICC_NAMED(__minicc_##operation##_, )(__minicc_bits_as<Word>(__a), __minicc_bits_as<Word>(__b)))
#else
#define __MINICC_FUSABLE(Type, Word, operation, name) name##_rn(__a, __b)
#endif
#define __MINICC_ROUNDED16(Type, Word, operation, name, ...)                                           \
    __MINICC_NARROW_BOTH Type name##_rn(Type __a, Type __b) { return __VA_ARGS__; }                    \
    __MINICC_NARROW_BOTH Type name(Type __a, Type __b) { return __MINICC_FUSABLE(Type, Word, operation, name); } \
    __MINICC_NARROW_BOTH Type name##_sat(Type __a, Type __b) { return __minicc_clamp(name(__a, __b)); }
#define __MINICC_ARITHMETIC(Type, Word, two, constant)                                                 \
    __MINICC_ROUNDED16(Type, Word, add, __hadd##two, __hfma##two(__a, constant(__MINICC_UNIT), __b))   \
    __MINICC_ROUNDED16(Type, Word, sub, __hsub##two, __hfma##two(__b, constant(0x8000 | __MINICC_UNIT), __a)) \
    __MINICC_ROUNDED16(Type, Word, mul, __hmul##two, __hfma##two(__a, __b, constant(0x8000)))          \
    __MINICC_YIELDING __MINICC_NARROW_BOTH Type __hfma##two##_sat(Type __a, Type __b, Type __c) {      \
        return __minicc_clamp(__hfma##two(__a, __b, __c));                                             \
    }                                                                                                  \
    __MINICC_YIELDING __MINICC_NARROW_BOTH Type __hfma##two##_relu(Type __a, Type __b, Type __c) {     \
        return __minicc_rectify(__hfma##two(__a, __b, __c));                                           \
    }
#define __MINICC_TWICE(bits) __minicc_bits_as<__MINICC_TWO16>((bits) * 0x10001U)
__MINICC_ARITHMETIC(__MINICC_ONE16, unsigned short, , __MINICC_OF_BITS)
__MINICC_ARITHMETIC(__MINICC_TWO16, unsigned, 2, __MINICC_TWICE)
#undef __MINICC_FUSABLE

__MINICC_SCALAR __hdiv(__MINICC_ONE16 __a, __MINICC_ONE16 __b) { return __MINICC_NARROW(__MINICC_WIDEN(__a) / __MINICC_WIDEN(__b)); }
__MINICC_PAIR __h2div(__MINICC_TWO16 __a, __MINICC_TWO16 __b) { return {__hdiv(__a.x, __b.x), __hdiv(__a.y, __b.y)}; }
__MINICC_YIELDING __MINICC_PAIR __hcmadd(__MINICC_TWO16 __a, __MINICC_TWO16 __b, __MINICC_TWO16 __c) {
    return {__hfma(__hneg(__a.y), __b.y, __hfma(__a.x, __b.x, __c.x)), __hfma(__a.y, __b.x, __hfma(__a.x, __b.y, __c.y))};
}

// ---- Comparisons ----

#define __MINICC_COMPARISON(name, test)                                                                   \
    __MINICC_NARROW_BOTH bool __h##name(__MINICC_ONE16 __first, __MINICC_ONE16 __second) {                \
        float __a = __MINICC_WIDEN(__first), __b = __MINICC_WIDEN(__second);                              \
        return test;                                                                                      \
    }                                                                                                     \
    __MINICC_NARROW_BOTH unsigned __h##name##2_mask(__MINICC_TWO16 __a, __MINICC_TWO16 __b) {             \
        return __h##name(__a.x, __b.x) * 0xffffU | __h##name(__a.y, __b.y) * 0xffff0000U;                 \
    }                                                                                                     \
    __MINICC_PAIR __h##name##2(__MINICC_TWO16 __a, __MINICC_TWO16 __b) {                                  \
        return __minicc_bits_as<__MINICC_TWO16>(__h##name##2_mask(__a, __b) & __MINICC_UNIT * 0x10001U);  \
    }                                                                                                     \
    __MINICC_NARROW_BOTH bool __hb##name##2(__MINICC_TWO16 __a, __MINICC_TWO16 __b) { return !~__h##name##2_mask(__a, __b); }
__MINICC_COMPARISON(eq, __a == __b)
__MINICC_COMPARISON(ne, __a < __b || __a > __b)
__MINICC_COMPARISON(lt, __a < __b)
__MINICC_COMPARISON(le, __a <= __b)
__MINICC_COMPARISON(gt, __a > __b)
__MINICC_COMPARISON(ge, __a >= __b)
__MINICC_COMPARISON(equ, !(__a < __b || __a > __b))
__MINICC_COMPARISON(neu, __a != __b)
__MINICC_COMPARISON(ltu, !(__a >= __b))
__MINICC_COMPARISON(leu, !(__a > __b))
__MINICC_COMPARISON(gtu, !(__a <= __b))
__MINICC_COMPARISON(geu, !(__a < __b))

__MINICC_NARROW_BOTH bool __hisnan(__MINICC_ONE16 __a) { return __hneu(__a, __a); }
__MINICC_PAIR __hisnan2(__MINICC_TWO16 __a) { return __hneu2(__a, __a); }
__MINICC_NARROW_BOTH int __hisinf(__MINICC_ONE16 __a) { return !__builtin_isinf(__MINICC_WIDEN(__a)) ? 0 : __a.__x >> 15 ? -1 : 1; }

// Of two zeros, the positive one is the greater.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define __MINICC_EXTREME16(name, words, wins, zeros)                                                                     \
    __MINICC_NATIVE(__minicc##name, words, __MINICC_TWO_WORDS)                                                           \
    __MINICC_SCALAR name(__MINICC_ONE16 __a, __MINICC_ONE16 __b) {                                                       \
        return __MINICC_OF_BITS(__MINICC_NAMED(__minicc##name##_, )(__a.__x, __b.__x));                                  \
    }                                                                                                                    \
    __MINICC_PAIR name##2(__MINICC_TWO16 __a, __MINICC_TWO16 __b) {                                                      \
        return __minicc_bits_as<__MINICC_TWO16>(__MINICC_NAMED(__minicc##name##_, )(__MINICC_WORD(__a), __MINICC_WORD(__b))); \
    }
#else
#define __MINICC_EXTREME16(name, words, wins, zeros)                                                                     \
    __MINICC_SCALAR name(__MINICC_ONE16 __a, __MINICC_ONE16 __b) {                                                       \
        if (__heq(__a, __b)) return __MINICC_OF_BITS(__a.__x zeros __b.__x);                                             \
        return wins(__a, __b) || __hisnan(__b) ? __a : __b;                                                              \
    }                                                                                                                    \
    __MINICC_PAIR name##2(__MINICC_TWO16 __a, __MINICC_TWO16 __b) { return {name(__a.x, __b.x), name(__a.y, __b.y)}; }
#endif
#define __MINICC_EXTREMES16(name, ...)                                                                                   \
    __MINICC_EXTREME16(name, __VA_ARGS__)                                                                                \
    __MINICC_SCALAR name##_nan(__MINICC_ONE16 __a, __MINICC_ONE16 __b) {                                                 \
        return __hisnan(__a) || __hisnan(__b) ? __MINICC_OF_BITS(0x7fff) : name(__a, __b);                               \
    }                                                                                                                    \
    __MINICC_PAIR name##2_nan(__MINICC_TWO16 __a, __MINICC_TWO16 __b) {                                                  \
        return {name##_nan(__a.x, __b.x), name##_nan(__a.y, __b.y)};                                                     \
    }
__MINICC_EXTREMES16(__hmax, "max.", __hgt, &)
__MINICC_EXTREMES16(__hmin, "min.", __hlt, |)

// ---- Operators ----

#define __MINICC_BINARY(Type, op, function)                                                                     \
    __MINICC_NARROW_BOTH Type operator op(const Type &__a, const Type &__b) { return function(__a, __b); }      \
    __MINICC_NARROW_BOTH Type &operator op##=(Type &__a, const Type &__b) { return __a = function(__a, __b); }
#define __MINICC_STEP(Type, op, function, one)                                            \
    __MINICC_NARROW_BOTH Type &operator op(Type &__a) { return __a = function(__a, one); } \
    __MINICC_NARROW_BOTH Type operator op(Type &__a, int) { Type __old = __a; op __a; return __old; }
#define __MINICC_RELATION(Type, op, function) \
    __MINICC_NARROW_BOTH bool operator op(const Type &__a, const Type &__b) { return function(__a, __b); }
#define __MINICC_ALL_OPERATORS(Type, both, two, one)                                    \
    __MINICC_BINARY(Type, +, __hadd##two)                                               \
    __MINICC_BINARY(Type, -, __hsub##two)                                               \
    __MINICC_BINARY(Type, *, __hmul##two)                                               \
    __MINICC_BINARY(Type, /, __h##two##div)                                             \
    __MINICC_STEP(Type, ++, __hadd##two, one)                                           \
    __MINICC_STEP(Type, --, __hsub##two, one)                                           \
    __MINICC_NARROW_BOTH Type operator+(const Type &__a) { return __a; }                \
    __MINICC_NARROW_BOTH Type operator-(const Type &__a) { return __hneg##two(__a); }   \
    __MINICC_RELATION(Type, ==, __h##both##eq##two)                                     \
    __MINICC_RELATION(Type, !=, __h##both##neu##two)                                    \
    __MINICC_RELATION(Type, <, __h##both##lt##two)                                      \
    __MINICC_RELATION(Type, <=, __h##both##le##two)                                     \
    __MINICC_RELATION(Type, >, __h##both##gt##two)                                      \
    __MINICC_RELATION(Type, >=, __h##both##ge##two)
#if __MINICC_OPERATORS
__MINICC_ALL_OPERATORS(__MINICC_ONE16, , , __MINICC_OF_BITS(__MINICC_UNIT))
#endif
#if __MINICC_PAIR_OPERATORS
__MINICC_ALL_OPERATORS(__MINICC_TWO16, b, 2, __MINICC_TWICE(__MINICC_UNIT))
#endif

#ifdef __CUDACC__

// ---- Math, in single precision wherever that decides the rounding ----

#define __MINICC_MATH16(name, value)                                                                        \
    __MINICC_INLINE __MINICC_ONE16 h##name(__MINICC_ONE16 __narrow) {                                       \
        float __a = __MINICC_WIDEN(__narrow);                                                               \
        return __MINICC_NARROW(value);                                                                      \
    }                                                                                                       \
    __MINICC_INLINE __MINICC_TWO16 h2##name(__MINICC_TWO16 __a) { return {h##name(__a.x), h##name(__a.y)}; }
__MINICC_MATH16(ceil, ceilf(__a))
__MINICC_MATH16(floor, floorf(__a))
__MINICC_MATH16(rint, rintf(__a))
__MINICC_MATH16(trunc, truncf(__a))
__MINICC_MATH16(rcp, 1 / __a)
__MINICC_MATH16(sqrt, sqrtf(__a))
__MINICC_MATH16(tanh_approx, __tanhf(__a))

// A float's function errs by a few of its units. About one result in a thousand lies so near to a tie.
#define __MINICC_INEXACT16(name)                                                                            \
    __MINICC_INLINE __MINICC_ONE16 h##name(__MINICC_ONE16 __narrow) {                                       \
        float __a = __MINICC_WIDEN(__narrow), __near = ::name##f(__a);                                      \
        __MINICC_ONE16 __less = __MINICC_NARROW(__near * (1 - 4.8e-7F));                                   \
        if (__builtin_expect(__less.__x == __MINICC_NARROW(__near * (1 + 4.8e-7F)).__x, 1)) return __less; \
        return __MINICC_NAMED(__double2, )(::name((double)__a));                                            \
    }                                                                                                       \
    __MINICC_INLINE __MINICC_TWO16 h2##name(__MINICC_TWO16 __a) { return {h##name(__a.x), h##name(__a.y)}; }
__MINICC_INEXACT16(rsqrt)
__MINICC_INEXACT16(exp)
__MINICC_INEXACT16(exp2)
__MINICC_INEXACT16(exp10)
__MINICC_INEXACT16(log)
__MINICC_INEXACT16(log2)
__MINICC_INEXACT16(log10)
__MINICC_INEXACT16(sin)
__MINICC_INEXACT16(cos)
__MINICC_INEXACT16(tanh)
#undef __MINICC_INEXACT16

// ---- Atomics ----

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= __MINICC_FIRST_WITH_ATOMICS
__MINICC_NATIVE(__minicc_add, "narrow_atomic_add.", __MINICC_ADDRESS_AND_WORD)
#define __MINICC_ATOMIC16(Type, Word, add)                                                                        \
    __MINICC_YIELDING __MINICC_INLINE Type atomicAdd(Type *__address, Type __value) {                             \
        return __minicc_bits_as<Type>(__MINICC_NAMED(__minicc_add_, )(__address, __minicc_bits_as<Word>(__value))); \
    }
#else
#define __MINICC_ATOMIC16(Type, Word, add)                                                           \
    __MINICC_YIELDING __MINICC_INLINE Type atomicAdd(Type *__address, Type __value) {                \
        for (Word __old = *(Word *)__address;;) {                                                    \
            Word __sum = __minicc_bits_as<Word>(add(__minicc_bits_as<Type>(__old), __value));        \
            if (__nv_atomic_compare_exchange_n((Word *)__address, &__old, __sum, false, __NV_ATOMIC_RELAXED, \
                                               __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE))       \
                return __minicc_bits_as<Type>(__old);                                                \
        }                                                                                            \
    }
#endif
__MINICC_ATOMIC16(__MINICC_ONE16, unsigned short, __hadd)
__MINICC_ATOMIC16(__MINICC_TWO16, unsigned, __hadd2)
#undef __MINICC_ATOMIC16

#endif
// clang-format on

#undef __MINICC_ONE16
#undef __MINICC_TWO16
#undef __MINICC_OTHER16
#undef __MINICC_ONE16_RAW
#undef __MINICC_TWO16_RAW
#undef __MINICC_NAMED
#undef __MINICC_FRACTION_BITS
#undef __MINICC_FORMAT
#undef __MINICC_CONVERTS
#undef __MINICC_OPERATORS
#undef __MINICC_PAIR_OPERATORS
#undef __MINICC_FIRST_WITH_FMA
#undef __MINICC_FIRST_WITH_ATOMICS
#undef __MINICC_PAIR
