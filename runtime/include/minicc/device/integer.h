// Integer intrinsics, and min and max.
#pragma once

__device__ int __popc(unsigned) __asm__("llvm.ctpop.i32");
__device__ unsigned __brev(unsigned) __asm__("llvm.bitreverse.i32");
__device__ unsigned long long __brevll(unsigned long long) __asm__("llvm.bitreverse.i64");
__MINICC_SHARED_INLINE unsigned short __nv_bswap16(unsigned short __x) { return __builtin_bswap16(__x); }
__MINICC_SHARED_INLINE unsigned __nv_bswap32(unsigned __x) { return __builtin_bswap32(__x); }
__MINICC_SHARED_INLINE unsigned long long __nv_bswap64(unsigned long long __x) {
    return __builtin_bswap64(__x);
}
__MINICC_INLINE int __popcll(unsigned long long __x) { return __builtin_popcountll(__x); }
__MINICC_INLINE int __clz(int __x) { return __x ? __builtin_clz(__x) : 32; }
__MINICC_INLINE int __clzll(long long __x) { return __x ? __builtin_clzll(__x) : 64; }
__MINICC_INLINE int __ffs(int __x) { return __x ? __builtin_ctz(__x) + 1 : 0; }
__MINICC_INLINE int __ffsll(long long __x) { return __x ? __builtin_ctzll(__x) + 1 : 0; }
__device__ unsigned __fns(unsigned, unsigned, int) __asm__("device.find_nth_set");

__device__ int __mul24(int, int) __asm__("device.multiply_24.s32");
__device__ unsigned __umul24(unsigned, unsigned) __asm__("device.multiply_24.u32");
__device__ int __mulhi(int, int) __asm__("device.multiply_high.s32");
__device__ unsigned __umulhi(unsigned, unsigned) __asm__("device.multiply_high.u32");
__device__ long long __mul64hi(long long, long long) __asm__("device.multiply_high.s64");
__device__ unsigned long long __umul64hi(unsigned long long,
                                         unsigned long long) __asm__("device.multiply_high.u64");
__device__ unsigned __sad(int, int, unsigned) __asm__("device.add_distance.s32");
__device__ unsigned __usad(unsigned, unsigned, unsigned) __asm__("device.add_distance.u32");

// Averages that can't overflow, rounded down and up.
__MINICC_INLINE int __hadd(int __x, int __y) { return (__x & __y) + ((__x ^ __y) >> 1); }
__MINICC_INLINE int __rhadd(int __x, int __y) { return (__x | __y) - ((__x ^ __y) >> 1); }
__MINICC_INLINE unsigned __uhadd(unsigned __x, unsigned __y) { return (__x & __y) + ((__x ^ __y) >> 1); }
__MINICC_INLINE unsigned __urhadd(unsigned __x, unsigned __y) { return (__x | __y) - ((__x ^ __y) >> 1); }

__device__ unsigned __minicc_permute(unsigned, unsigned, unsigned) __asm__("device.permute");
__MINICC_INLINE unsigned __byte_perm(unsigned __x, unsigned __y, unsigned __selector) {
    return __minicc_permute(__x, __y, __selector & 0x7777);
}

__device__ unsigned __minicc_funnel_left(unsigned, unsigned, unsigned) __asm__("llvm.fshl.i32");
__device__ unsigned __minicc_funnel_right(unsigned, unsigned, unsigned) __asm__("llvm.fshr.i32");
__MINICC_INLINE unsigned __funnelshift_l(unsigned __low, unsigned __high, unsigned __count) {
    return __minicc_funnel_left(__high, __low, __count);
}
__MINICC_INLINE unsigned __funnelshift_r(unsigned __low, unsigned __high, unsigned __count) {
    return __minicc_funnel_right(__high, __low, __count);
}
__device__ unsigned __funnelshift_lc(unsigned, unsigned, unsigned) __asm__("device.funnel_shift.l");
__device__ unsigned __funnelshift_rc(unsigned, unsigned, unsigned) __asm__("device.funnel_shift.r");

// clang-format off
#if __MINICC_SINCE(610)
#define __MINICC_DOT_PRODUCT(name, operation, first)                                                     \
    __device__ int name(int, int, int) __asm__("device." operation ".s32.s32");                               \
    __device__ unsigned name(unsigned, unsigned, unsigned) __asm__("device." operation ".u32.u32");           \
    __MINICC_INLINE int name(first __x, char4 __y, int __sum) {                                            \
        return name(__builtin_bit_cast(int, __x), __builtin_bit_cast(int, __y), __sum);                    \
    }                                                                                                      \
    __MINICC_INLINE unsigned name(u##first __x, uchar4 __y, unsigned __sum) {                              \
        return name(__builtin_bit_cast(unsigned, __x), __builtin_bit_cast(unsigned, __y), __sum);          \
    }
__MINICC_DOT_PRODUCT(__dp4a, "dot_product_4", char4)
__MINICC_DOT_PRODUCT(__dp2a_lo, "dot_product_2.lo", short2)
__MINICC_DOT_PRODUCT(__dp2a_hi, "dot_product_2.hi", short2)
#endif

// These are no templates, so that they win against std::min where both are in view.
#define __MINICC_MIN_MAX(prefix, result, first, second)                                               \
    __MINICC_SHARED_INLINE result prefix##min(first __x, second __y) { return __x < __y ? __x : __y; } \
    __MINICC_SHARED_INLINE result prefix##max(first __x, second __y) { return __x > __y ? __x : __y; }
#define __MINICC_MIXED_MIN_MAX(type)                                \
    __MINICC_MIN_MAX(, type, type, type)                            \
    __MINICC_MIN_MAX(, unsigned type, unsigned type, unsigned type) \
    __MINICC_MIN_MAX(, unsigned type, unsigned type, type)          \
    __MINICC_MIN_MAX(, unsigned type, type, unsigned type)
__MINICC_MIXED_MIN_MAX(int)
__MINICC_MIXED_MIN_MAX(long)
__MINICC_MIXED_MIN_MAX(long long)
__MINICC_MIN_MAX(u, unsigned, unsigned, unsigned)
__MINICC_MIN_MAX(ll, long long, long long, long long)
__MINICC_MIN_MAX(ull, unsigned long long, unsigned long long, unsigned long long)

#define __MINICC_FLOATING_MIN_MAX(suffix, result, first, second)                                  \
    __MINICC_SHARED_INLINE result min(first __x, second __y) { return fmin##suffix(__x, __y); }   \
    __MINICC_SHARED_INLINE result max(first __x, second __y) { return fmax##suffix(__x, __y); }
__MINICC_FLOATING_MIN_MAX(f, float, float, float)
__MINICC_FLOATING_MIN_MAX(, double, double, double)
__MINICC_FLOATING_MIN_MAX(, double, float, double)
__MINICC_FLOATING_MIN_MAX(, double, double, float)
// clang-format on
