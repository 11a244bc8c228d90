// mma.h on the GPU: an overload for each of PTX's wmma instructions. A fragment is 1, 2, 4 or 8 registers.
#pragma once

__device__ bool __minicc_points_to_shared(const void *) __asm__("llvm.nvvm.isspacep.shared");

namespace nvcuda {
namespace wmma {
namespace __detail {

// Asm statements name a register of the right kind as an array's element.
template <class _Fragment, class _Register> struct __registers {
    _Register __r[8] = {};

    __device__ __forceinline__ __registers() {}
    __device__ __forceinline__ __registers(const _Fragment &__matrix) {
        __builtin_memcpy(__r, __matrix.x, sizeof __matrix.x);
    }
    __device__ __forceinline__ void __into(_Fragment &__matrix) const {
        __builtin_memcpy((void *)__matrix.x, __r, sizeof __matrix.x);
    }
};

// clang-format off
// An operand's text and its constraints, for each count of registers. Operands go by name.
#define __MINICC_TEXT_1(v) "%[" #v "0]"
#define __MINICC_TEXT_2(v) __MINICC_TEXT_1(v) ", %[" #v "1]"
#define __MINICC_TEXT_4(v) __MINICC_TEXT_2(v) ", %[" #v "2], %[" #v "3]"
#define __MINICC_TEXT_8(v) __MINICC_TEXT_4(v) ", %[" #v "4], %[" #v "5], %[" #v "6], %[" #v "7]"
#define __MINICC_TEXT(v, count) "{" __MINICC_TEXT_##count(v) "}"
#define __MINICC_BIND_1(v, kind) [v##0] kind(v.__r[0])
#define __MINICC_BIND_2(v, kind) __MINICC_BIND_1(v, kind), [v##1] kind(v.__r[1])
#define __MINICC_BIND_4(v, kind) __MINICC_BIND_2(v, kind), [v##2] kind(v.__r[2]), [v##3] kind(v.__r[3])
#define __MINICC_BIND_8(v, kind) __MINICC_BIND_4(v, kind), [v##4] kind(v.__r[4]), [v##5] kind(v.__r[5]), \
                                 [v##6] kind(v.__r[6]), [v##7] kind(v.__r[7])

// For each of PTX's types: ours, a register's, and its constraint.
#define __MINICC_TYPE_f16 __half
#define __MINICC_TYPE_bf16 __nv_bfloat16
#define __MINICC_TYPE_tf32 precision::tf32
#define __MINICC_TYPE_s8 signed char
#define __MINICC_TYPE_u8 unsigned char
#define __MINICC_TYPE_s32 int
#define __MINICC_TYPE_f32 float
#define __MINICC_TYPE_f64 double
#define __MINICC_REGISTER_r unsigned
#define __MINICC_REGISTER_f float
#define __MINICC_REGISTER_d double

#define __MINICC_SHAPE(m, n, k) ".m" #m "n" #n "k" #k
#define __MINICC_A(m, n, k, type, layout) fragment<matrix_a, m, n, k, __MINICC_TYPE_##type, layout##_major>
#define __MINICC_B(m, n, k, type, layout) fragment<matrix_b, m, n, k, __MINICC_TYPE_##type, layout##_major>
#define __MINICC_C(m, n, k, type, layout) fragment<accumulator, m, n, k, __MINICC_TYPE_##type, void>

// The assembler has better instructions when it knows which of the two memories holds a matrix.
#define __MINICC_LOAD_MATRIX(Use, use, m, n, k, type, kind, count, layout)                                       \
    __MINICC_INLINE void __gpu_load(Use(m, n, k, type, layout) &__matrix, const void *__memory, unsigned __stride, \
                                    layout##_major *) {                                                          \
        __registers<Use(m, n, k, type, layout), __MINICC_REGISTER_##kind> __v;                                   \
        if (__minicc_points_to_shared(__memory))                                                                 \
            __asm__ volatile("wmma.load." use ".sync.aligned." #layout __MINICC_SHAPE(m, n, k) ".shared." #type " " \
                             __MINICC_TEXT(__v, count) ", [%[__p]], %[__s];" : __MINICC_BIND_##count(__v, "=" #kind) \
                             : [__p] "r"((unsigned)__cvta_generic_to_shared(__memory)), [__s] "r"(__stride) : "memory"); \
        else                                                                                                     \
            __asm__ volatile("wmma.load." use ".sync.aligned." #layout __MINICC_SHAPE(m, n, k) ".global." #type " " \
                             __MINICC_TEXT(__v, count) ", [%[__p]], %[__s];" : __MINICC_BIND_##count(__v, "=" #kind) \
                             : [__p] "l"(__cvta_generic_to_global(__memory)), [__s] "r"(__stride) : "memory");   \
        __v.__into(__matrix);                                                                                    \
    }
#define __MINICC_STORE_MATRIX(m, n, k, type, kind, count, layout)                                                \
    __MINICC_INLINE void __gpu_store(const __MINICC_C(m, n, k, type, ) &__matrix, void *__memory, unsigned __stride, \
                                     layout##_major *) {                                                         \
        __registers<__MINICC_C(m, n, k, type, ), __MINICC_REGISTER_##kind> __v(__matrix);                        \
        __asm__ volatile("wmma.store.d.sync.aligned." #layout __MINICC_SHAPE(m, n, k) "." #type " [%[__p]], "    \
                         __MINICC_TEXT(__v, count) ", %[__s];"                                                   \
                         : : [__p] "l"(__memory), [__s] "r"(__stride), __MINICC_BIND_##count(__v, #kind) : "memory"); \
    }
#define __MINICC_LAYOUTS(X, ...) X(__VA_ARGS__, row) X(__VA_ARGS__, col)
#define __MINICC_ACCUMULATOR(...)                                          \
    __MINICC_LAYOUTS(__MINICC_LOAD_MATRIX, __MINICC_C, "c", __VA_ARGS__)   \
    __MINICC_LAYOUTS(__MINICC_STORE_MATRIX, __VA_ARGS__)
#define __MINICC_OPERANDS(m, n, k, type, kind, a_count, b_count)                            \
    __MINICC_LAYOUTS(__MINICC_LOAD_MATRIX, __MINICC_A, "a", m, n, k, type, kind, a_count)   \
    __MINICC_LAYOUTS(__MINICC_LOAD_MATRIX, __MINICC_B, "b", m, n, k, type, kind, b_count)

#define __MINICC_MMA(m, n, k, suffix, kind, a_count, b_count, d_kind, d_count, c_kind, c_count, a_layout, b_layout) \
    __asm__ volatile("wmma.mma.sync.aligned." #a_layout "." #b_layout __MINICC_SHAPE(m, n, k) suffix " "            \
                     __MINICC_TEXT(__vd, d_count) ", " __MINICC_TEXT(__va, a_count) ", "                            \
                     __MINICC_TEXT(__vb, b_count) ", " __MINICC_TEXT(__vc, c_count) ";"                             \
                     : __MINICC_BIND_##d_count(__vd, "=" #d_kind)                                                   \
                     : __MINICC_BIND_##a_count(__va, #kind), __MINICC_BIND_##b_count(__vb, #kind),                  \
                       __MINICC_BIND_##c_count(__vc, #c_kind))
// Only integers saturate in the instruction.
#define __MINICC_SATURATING_f16(...)
#define __MINICC_SATURATING_f32(...)
#define __MINICC_SATURATING_f64(...)
#define __MINICC_SATURATING_s32(...) if (__saturates) __VA_ARGS__; else
#define __MINICC_PRODUCT(m, n, k, suffix, type, kind, a_count, b_count, d, d_kind, d_count, c, c_kind, c_count, a_layout, b_layout) \
    __MINICC_INLINE void __gpu_multiply(__MINICC_C(m, n, k, d, ) &__d, const __MINICC_A(m, n, k, type, a_layout) &__a, \
                                        const __MINICC_B(m, n, k, type, b_layout) &__b,                           \
                                        const __MINICC_C(m, n, k, c, ) &__c, bool __saturates) {                  \
        __registers<__MINICC_A(m, n, k, type, a_layout), __MINICC_REGISTER_##kind> __va(__a);                     \
        __registers<__MINICC_B(m, n, k, type, b_layout), __MINICC_REGISTER_##kind> __vb(__b);                     \
        __registers<__MINICC_C(m, n, k, c, ), __MINICC_REGISTER_##c_kind> __vc(__c);                              \
        __registers<__MINICC_C(m, n, k, d, ), __MINICC_REGISTER_##d_kind> __vd;                                   \
        __MINICC_SATURATING_##d(__MINICC_MMA(m, n, k, suffix ".satfinite", kind, a_count, b_count, d_kind,        \
                                             d_count, c_kind, c_count, a_layout, b_layout))                       \
        __MINICC_MMA(m, n, k, suffix, kind, a_count, b_count, d_kind, d_count, c_kind, c_count, a_layout, b_layout); \
        __vd.__into(__d);                                                                                         \
    }
#define __MINICC_PRODUCTS(...)                                                   \
    __MINICC_PRODUCT(__VA_ARGS__, row, row) __MINICC_PRODUCT(__VA_ARGS__, row, col) \
    __MINICC_PRODUCT(__VA_ARGS__, col, row) __MINICC_PRODUCT(__VA_ARGS__, col, col)

#define __MINICC_HALVES(m, n)                                                           \
    __MINICC_ACCUMULATOR(m, n, 16, f16, r, 4)                                           \
    __MINICC_ACCUMULATOR(m, n, 16, f32, f, 8)                                           \
    __MINICC_OPERANDS(m, n, 16, f16, r, 8, 8)                                           \
    __MINICC_PRODUCTS(m, n, 16, ".f16.f16", f16, r, 8, 8, f16, r, 4, f16, r, 4)         \
    __MINICC_PRODUCTS(m, n, 16, ".f16.f32", f16, r, 8, 8, f16, r, 4, f32, f, 8)         \
    __MINICC_PRODUCTS(m, n, 16, ".f32.f16", f16, r, 8, 8, f32, f, 8, f16, r, 4)         \
    __MINICC_PRODUCTS(m, n, 16, ".f32.f32", f16, r, 8, 8, f32, f, 8, f32, f, 8)
#define __MINICC_UNIFORM(m, n, k, type, kind, a_count, b_count, sum, sum_kind, sum_count)           \
    __MINICC_OPERANDS(m, n, k, type, kind, a_count, b_count)                                        \
    __MINICC_PRODUCTS(m, n, k, "." #sum "." #type "." #type "." #sum, type, kind, a_count, b_count, \
                      sum, sum_kind, sum_count, sum, sum_kind, sum_count)
#define __MINICC_BYTES(m, n, a_count, b_count)                      \
    __MINICC_ACCUMULATOR(m, n, 16, s32, r, 8)                       \
    __MINICC_UNIFORM(m, n, 16, s8, r, a_count, b_count, s32, r, 8)  \
    __MINICC_UNIFORM(m, n, 16, u8, r, a_count, b_count, s32, r, 8)

__MINICC_HALVES(16, 16)
__MINICC_HALVES(32, 8)
__MINICC_HALVES(8, 32)
__MINICC_BYTES(16, 16, 2, 2)
__MINICC_BYTES(32, 8, 4, 1)
__MINICC_BYTES(8, 32, 1, 4)
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
__MINICC_UNIFORM(16, 16, 16, bf16, r, 4, 4, f32, f, 8)
__MINICC_UNIFORM(32, 8, 16, bf16, r, 8, 2, f32, f, 8)
__MINICC_UNIFORM(8, 32, 16, bf16, r, 2, 8, f32, f, 8)
__MINICC_ACCUMULATOR(16, 16, 8, f32, f, 8)
__MINICC_UNIFORM(16, 16, 8, tf32, r, 4, 4, f32, f, 8)
__MINICC_ACCUMULATOR(8, 8, 4, f64, d, 2)
__MINICC_UNIFORM(8, 8, 4, f64, d, 1, 1, f64, d, 2)
#endif
// clang-format on

} // namespace __detail
} // namespace wmma
} // namespace nvcuda
