/* What clang's x86 intrinsics headers expect of their compiler, beyond the builtins that minicc has. */
#ifndef __MINICC_X86_BUILTINS_H
#define __MINICC_X86_BUILTINS_H

#define __builtin_elementwise_abs __builtin_ia32_each_abs
#define __builtin_elementwise_add_sat __builtin_ia32_each_add_sat
#define __builtin_elementwise_sub_sat __builtin_ia32_each_sub_sat
#define __builtin_elementwise_max __builtin_ia32_each_max
#define __builtin_elementwise_min __builtin_ia32_each_min
#define __builtin_elementwise_fma __builtin_ia32_each_fma
#define __builtin_elementwise_sqrt __builtin_ia32_each_sqrt
#define __builtin_elementwise_fshl __builtin_ia32_each_fshl
#define __builtin_elementwise_fshr __builtin_ia32_each_fshr
#define __builtin_elementwise_popcount __builtin_ia32_each_popcount
#define __builtin_reduce_add __builtin_ia32_all_add
#define __builtin_reduce_mul __builtin_ia32_all_mul
#define __builtin_reduce_and __builtin_ia32_all_and
#define __builtin_reduce_or __builtin_ia32_all_or
#define __builtin_reduce_max __builtin_ia32_all_max
#define __builtin_reduce_min __builtin_ia32_all_min
#define __builtin_elementwise_clzg(lanes, width) __builtin_ia32_each_clz(lanes)
#define __builtin_nondeterministic_value(like) ((__typeof__(like)){0})
#define __builtin_nontemporal_load __builtin_ia32_stream_load
#define __builtin_nontemporal_store __builtin_ia32_stream_store
#define __builtin_ia32_movnti(pointer, value) __builtin_ia32_stream_store(value, pointer)
#define __builtin_ia32_movnti64 __builtin_ia32_movnti
#define __X86_ZEROS(size) ((double __attribute__((__vector_size__(size)))){0})
#define __builtin_ia32_undef128() __X86_ZEROS(16)
#define __builtin_ia32_undef256() __X86_ZEROS(32)
#define __builtin_ia32_undef512() __X86_ZEROS(64)

/* Libraries such as Eigen call these of gcc's directly. */
#define __builtin_ia32_sqrtss _mm_sqrt_ss
#define __builtin_ia32_sqrtps _mm_sqrt_ps
#define __builtin_ia32_sqrtpd _mm_sqrt_pd
#define __builtin_ia32_sqrtsd __x86_sqrt_sd
#define __builtin_ia32_ldmxcsr _mm_setcsr
#define __builtin_ia32_stmxcsr _mm_getcsr

#define __X86_INLINE static __inline__ __attribute__((__always_inline__))
typedef double __x86_doubles __attribute__((__vector_size__(16)));
__X86_INLINE __x86_doubles __x86_sqrt_sd(__x86_doubles __lanes) {
    __lanes[0] = __builtin_ia32_each_sqrt(__lanes[0]);
    return __lanes;
}
__X86_INLINE void _mm_lfence(void) { __builtin_ia32_lfence(); }
__X86_INLINE void _mm_sfence(void) { __builtin_ia32_sfence(); }
__X86_INLINE void _mm_mfence(void) { __builtin_ia32_mfence(); }
__X86_INLINE void _mm_pause(void) { __builtin_ia32_pause(); }
__X86_INLINE void _mm_clflush(const void *__line) { __builtin_ia32_clflush(__line); }
__X86_INLINE void _m_prefetch(void *__line) { __builtin_prefetch(__line, 0, 3); }
__X86_INLINE void _m_prefetchw(const volatile void *__line) {
    __builtin_prefetch((const void *)__line, 1, 3);
}
__X86_INLINE unsigned long long __rdtsc(void) { return __builtin_ia32_rdtsc(); }
__X86_INLINE void _mm_setcsr(unsigned __bits) { __builtin_ia32_load_mxcsr(&__bits); }
__X86_INLINE unsigned _mm_getcsr(void) {
    unsigned __bits;
    __builtin_ia32_store_mxcsr(&__bits);
    return __bits;
}
#undef __X86_INLINE

#endif
