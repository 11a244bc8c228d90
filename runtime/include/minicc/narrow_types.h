// A 16-bit floating type, its pair, and their conversions. cuda_fp16.h and cuda_bf16.h each include it,
// having defined:
//
//   __MINICC_ONE16, __MINICC_TWO16   the types; with _RAW, their plain counterparts
//   __MINICC_OTHER16                 the other format's scalar
//   __MINICC_NAMED(before, after)    a name with "half" or "bfloat16" in the middle
//   __MINICC_FRACTION_BITS
//   __MINICC_FORMAT                  PTX's name for it
//   __MINICC_CONVERTS, __MINICC_OPERATORS, __MINICC_PAIR_OPERATORS   whether the program wants these
//   __MINICC_FIRST_WITH_FMA          the architecture that has the format's first instructions
//   __MINICC_FIRST_WITH_ATOMICS      the one that also has atomics, sums, products and conversions from
//   double

// clang-format off
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= __MINICC_FIRST_WITH_FMA
__device__ float __minicc_widen_half_natively(unsigned short) __asm__("device.cvt.f32.f16");
__device__ unsigned short __MINICC_NAMED(__minicc_narrow_to_, )(float) __asm__("device.cvt.rn." __MINICC_FORMAT ".f32");
__device__ unsigned short __MINICC_NAMED(__minicc_narrow_to_, )(double) __asm__("device.cvt.rn." __MINICC_FORMAT ".f64");
#endif

__MINICC_NARROW_BOTH float __MINICC_NAMED(__minicc_from_, )(unsigned short __bits) {
#if __MINICC_FRACTION_BITS == 7
    return __minicc_bits_as<float>((unsigned)__bits << 16);
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= __MINICC_FIRST_WITH_FMA
    return __minicc_widen_half_natively(__bits);
#else
    return __minicc_widen_half(__bits);
#endif
}

__MINICC_NARROW_BOTH unsigned short __MINICC_NAMED(__minicc_to_, )(float __value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= __MINICC_FIRST_WITH_FMA
    return __MINICC_NAMED(__minicc_narrow_to_, )(__value);
#elif __MINICC_FRACTION_BITS == 7
    unsigned __word = __minicc_bits_as<unsigned>(__value);
    return (unsigned short)(__value != __value ? 0x7fff : (__word + 0x7fff + (__word >> 16 & 1)) >> 16);
#else
    return __minicc_narrow(__value, __MINICC_FRACTION_BITS, __minicc_rn);
#endif
}

__MINICC_NARROW_BOTH unsigned short __MINICC_NAMED(__minicc_double_to_, )(double __value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= __MINICC_FIRST_WITH_ATOMICS
    return __MINICC_NAMED(__minicc_narrow_to_, )(__value);
#else
    return __minicc_narrow(__value, __MINICC_FRACTION_BITS, __minicc_rn);
#endif
}

// A float holds every integer that a half can tell from infinity.
template <class _Integer>
__MINICC_NARROW_BOTH unsigned short __MINICC_NAMED(__minicc_integer_to_, )(_Integer __value, __minicc_rounding __rounding) {
    if (__rounding == __minicc_rn && (__MINICC_FRACTION_BITS != 7 || sizeof __value < 4))
        return __MINICC_NAMED(__minicc_to_, )((float)__value);
    return __minicc_narrow(__minicc_sticky(__value), __MINICC_FRACTION_BITS, __rounding);
}

struct __MINICC_OTHER16;

struct __align__(2) __MINICC_ONE16 {
    unsigned short __x;

    __MINICC_ONE16() = default;
    __host__ __device__ constexpr __MINICC_ONE16(const __MINICC_ONE16_RAW &__raw) : __x(__raw.x) {}
    __host__ __device__ operator __MINICC_ONE16_RAW() const { return {__x}; }
    __host__ __device__ operator __MINICC_ONE16_RAW() const volatile { return {__x}; }
    __host__ __device__ volatile __MINICC_ONE16 &operator=(const __MINICC_ONE16_RAW &__raw) volatile {
        __x = __raw.x;
        return *this;
    }
    __host__ __device__ __MINICC_ONE16 &operator=(const __MINICC_ONE16_RAW &__raw) {
        __x = __raw.x;
        return *this;
    }
#if __MINICC_CONVERTS
#define __MINICC_FROM_INTEGER(type) \
    __host__ __device__ __MINICC_ONE16(type __value) : __x(__MINICC_NAMED(__minicc_integer_to_, )(__value, __minicc_rn)) {}
    __MINICC_FROM_INTEGER(int)
    __MINICC_FROM_INTEGER(unsigned)
    __MINICC_FROM_INTEGER(long)
    __MINICC_FROM_INTEGER(unsigned long)
    __MINICC_FROM_INTEGER(long long)
    __MINICC_FROM_INTEGER(unsigned long long)
#undef __MINICC_FROM_INTEGER
    __host__ __device__ __forceinline__ __MINICC_ONE16(float __value) : __x(__MINICC_NAMED(__minicc_to_, )(__value)) {}
    __host__ __device__ __MINICC_ONE16(double __value) : __x(__MINICC_NAMED(__minicc_double_to_, )(__value)) {}
    __host__ __device__ __forceinline__ operator float() const { return __MINICC_NAMED(__minicc_from_, )(__x); }
    __host__ __device__ constexpr operator bool() const { return __x & 0x7fff; }
#define __MINICC_TO_INTEGER(type) \
    __host__ __device__ operator type() const { return __minicc_saturate<type>(operator float()); }
    __MINICC_TO_INTEGER(char)
    __MINICC_TO_INTEGER(signed char)
    __MINICC_TO_INTEGER(unsigned char)
    __MINICC_TO_INTEGER(short)
    __MINICC_TO_INTEGER(unsigned short)
    __MINICC_TO_INTEGER(int)
    __MINICC_TO_INTEGER(unsigned)
    __MINICC_TO_INTEGER(long)
    __MINICC_TO_INTEGER(unsigned long)
    __MINICC_TO_INTEGER(long long)
    __MINICC_TO_INTEGER(unsigned long long)
#undef __MINICC_TO_INTEGER
    __host__ __device__ explicit inline __MINICC_ONE16(__MINICC_OTHER16); // in cuda_bf16.h
#endif
};

struct __align__(4) __MINICC_TWO16 {
    __MINICC_ONE16 x, y;

    __MINICC_TWO16() = default;
    // NVIDIA's isn't trivial either, so objects of other compilers pass a pair by its address.
    __host__ __device__ __forceinline__ __MINICC_TWO16(const __MINICC_TWO16 &__other) { *this = __other; }
    __MINICC_TWO16 &operator=(const __MINICC_TWO16 &) = default;
    __host__ __device__ constexpr __MINICC_TWO16(const __MINICC_ONE16 &__low, const __MINICC_ONE16 &__high) : x(__low), y(__high) {}
    __host__ __device__ constexpr __MINICC_TWO16(const __MINICC_TWO16_RAW &__raw)
        : x(__MINICC_ONE16_RAW{__raw.x}), y(__MINICC_ONE16_RAW{__raw.y}) {}
    __host__ __device__ operator __MINICC_TWO16_RAW() const { return {x.__x, y.__x}; }
};

// ---- Bits ----

__MINICC_NARROW_BOTH __MINICC_ONE16 __MINICC_NAMED(__ushort_as_, )(unsigned short __bits) { return __MINICC_ONE16_RAW{__bits}; }
__MINICC_NARROW_BOTH __MINICC_ONE16 __MINICC_NAMED(__short_as_, )(short __bits) { return __MINICC_ONE16_RAW{(unsigned short)__bits}; }
__MINICC_NARROW_BOTH unsigned short __MINICC_NAMED(__, _as_ushort)(__MINICC_ONE16 __a) { return __a.__x; }
__MINICC_NARROW_BOTH short __MINICC_NAMED(__, _as_short)(__MINICC_ONE16 __a) { return (short)__a.__x; }

#define __MINICC_OF_BITS __MINICC_NAMED(__ushort_as_, )
#define __MINICC_WIDEN __MINICC_NAMED(__, 2float)
#define __MINICC_NARROW __MINICC_NAMED(__float2, )

// ---- Floating types ----

__MINICC_NARROW_BOTH float __MINICC_WIDEN(__MINICC_ONE16 __a) { return __MINICC_NAMED(__minicc_from_, )(__a.__x); }
__MINICC_NARROW_BOTH __MINICC_ONE16 __MINICC_NARROW(float __a) { return __MINICC_OF_BITS(__MINICC_NAMED(__minicc_to_, )(__a)); }
__MINICC_NARROW_BOTH __MINICC_ONE16 __MINICC_NAMED(__float2, _rn)(float __a) { return __MINICC_NARROW(__a); }
__MINICC_NARROW_BOTH __MINICC_ONE16 __MINICC_NAMED(__double2, )(double __a) {
    return __MINICC_OF_BITS(__MINICC_NAMED(__minicc_double_to_, )(__a));
}
#define __MINICC_DIRECTED(mode)                                                                  \
    __MINICC_NARROW_BOTH __MINICC_ONE16 __MINICC_NAMED(__float2, _##mode)(float __a) {           \
        return __MINICC_OF_BITS(__minicc_narrow(__minicc_exactly(__a), __MINICC_FRACTION_BITS, __minicc_##mode)); \
    }
__MINICC_DIRECTED(rz)
__MINICC_DIRECTED(ru)
__MINICC_DIRECTED(rd)
#undef __MINICC_DIRECTED

// ---- Integers ----

#define __MINICC_INTEGER(mode, whole, name, type)                                                   \
    __MINICC_NARROW_BOTH type __MINICC_NAMED(__, 2##name##_##mode)(__MINICC_ONE16 __a) {            \
        return __minicc_saturate<type>(whole(__MINICC_WIDEN(__a)));                                 \
    }                                                                                               \
    __MINICC_NARROW_BOTH __MINICC_ONE16 __MINICC_NAMED(__##name##2, _##mode)(type __a) {            \
        return __MINICC_OF_BITS(__MINICC_NAMED(__minicc_integer_to_, )(__a, __minicc_##mode));      \
    }
#define __MINICC_INTEGERS(name, type)                 \
    __MINICC_INTEGER(rn, __builtin_rintf, name, type)  \
    __MINICC_INTEGER(rz, __builtin_truncf, name, type) \
    __MINICC_INTEGER(ru, __builtin_ceilf, name, type)  \
    __MINICC_INTEGER(rd, __builtin_floorf, name, type)
__MINICC_INTEGERS(short, short)
__MINICC_INTEGERS(ushort, unsigned short)
__MINICC_INTEGERS(int, int)
__MINICC_INTEGERS(uint, unsigned)
__MINICC_INTEGERS(ll, long long)
__MINICC_INTEGERS(ull, unsigned long long)
__MINICC_INTEGER(rz, __builtin_truncf, char, signed char)
__MINICC_INTEGER(rz, __builtin_truncf, uchar, unsigned char)
#undef __MINICC_INTEGERS
#undef __MINICC_INTEGER

// ---- Pairs ----

#define __MINICC_PAIR __MINICC_NARROW_BOTH __MINICC_TWO16
__MINICC_PAIR __MINICC_NAMED(make_, 2)(__MINICC_ONE16 __low, __MINICC_ONE16 __high) { return {__low, __high}; }
__MINICC_PAIR __MINICC_NAMED(__halves2, 2)(__MINICC_ONE16 __low, __MINICC_ONE16 __high) { return {__low, __high}; }
__MINICC_PAIR __MINICC_NAMED(__floats2, 2_rn)(float __low, float __high) { return {__MINICC_NARROW(__low), __MINICC_NARROW(__high)}; }
__MINICC_PAIR __MINICC_NAMED(__float22, 2_rn)(float2 __a) { return {__MINICC_NARROW(__a.x), __MINICC_NARROW(__a.y)}; }
__MINICC_PAIR __MINICC_NAMED(__float2, 2_rn)(float __a) { return {__MINICC_NARROW(__a), __MINICC_NARROW(__a)}; }
__MINICC_PAIR __MINICC_NAMED(__low2, 2)(__MINICC_TWO16 __a) { return {__a.x, __a.x}; }
__MINICC_PAIR __MINICC_NAMED(__high2, 2)(__MINICC_TWO16 __a) { return {__a.y, __a.y}; }
__MINICC_PAIR __MINICC_NAMED(__lows2, 2)(__MINICC_TWO16 __a, __MINICC_TWO16 __b) { return {__a.x, __b.x}; }
__MINICC_PAIR __MINICC_NAMED(__highs2, 2)(__MINICC_TWO16 __a, __MINICC_TWO16 __b) { return {__a.y, __b.y}; }
__MINICC_PAIR __lowhigh2highlow(__MINICC_TWO16 __a) { return {__a.y, __a.x}; }
#undef __MINICC_PAIR
__MINICC_NARROW_BOTH __MINICC_ONE16 __MINICC_NAMED(__low2, )(__MINICC_TWO16 __a) { return __a.x; }
__MINICC_NARROW_BOTH __MINICC_ONE16 __MINICC_NAMED(__high2, )(__MINICC_TWO16 __a) { return __a.y; }
__MINICC_NARROW_BOTH float __low2float(__MINICC_TWO16 __a) { return __MINICC_WIDEN(__a.x); }
__MINICC_NARROW_BOTH float __high2float(__MINICC_TWO16 __a) { return __MINICC_WIDEN(__a.y); }
__MINICC_NARROW_BOTH float2 __MINICC_NAMED(__, 22float2)(__MINICC_TWO16 __a) { return {__MINICC_WIDEN(__a.x), __MINICC_WIDEN(__a.y)}; }
// clang-format on
