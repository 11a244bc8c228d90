// Matrices of 4-bit and 1-bit integers. Part of mma.h.
//
// They have the layout of PTX's mma.m8n8k32 and m8n8k128: four lanes share a row of a, a column of b and a
// row of the accumulator, and each holds a word of an operand.
#ifndef MINICC_NARROW_MATRICES_H
#define MINICC_NARROW_MATRICES_H

namespace nvcuda {
namespace wmma {

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp {
    bmmaBitOpXOR = 1,
#if __MINICC_SINCE(800)
    bmmaBitOpAND = 2
#endif
};
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

namespace __detail {

template <class _T, class _Word, int _Count> struct __packed {
    typedef _T element_type;
    typedef _Word storage_element_type;
    static constexpr int num_elements = _Count, num_storage_elements = 1;
    _Word x[1];
};

struct alignas(8) __two_sums {
    typedef int element_type, storage_element_type;
    static constexpr int num_elements = 2, num_storage_elements = 2;
    int x[2];
};

__MINICC_INLINE unsigned __lane() {
    return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % 32;
}

__MINICC_INLINE unsigned long __place_of_sum(int __index, unsigned long __stride, layout_t __layout) {
    unsigned __row = __lane() / 4, __column = __lane() % 4 * 2 + __index;
    return __layout == mem_row_major ? __row * __stride + __column : __column * __stride + __row;
}

} // namespace __detail

// clang-format off
// A stride counts elements.
#define __MINICC_OPERAND(Word, ...)                                                                             \
    __MINICC_INLINE void fill_fragment(__VA_ARGS__ &__matrix, Word __value) {                                   \
        unsigned __mask = (1U << 32 / __matrix.num_elements) - 1;                                               \
        __matrix.x[0] = (Word)((__value & __mask) * (~0U / __mask));                                            \
    }                                                                                                           \
    __MINICC_INLINE void load_matrix_sync(__VA_ARGS__ &__matrix, const void *__memory, unsigned __stride) {     \
        unsigned long __lane = __detail::__lane();                                                              \
        __matrix.x[0] = ((const Word *)__memory)[__lane / 4 * (__stride / __matrix.num_elements) + __lane % 4]; \
    }
#define __MINICC_PACKED(K, T, Word)                                                                             \
    template <> struct fragment<matrix_a, 8, 8, K, experimental::precision::T, row_major>                       \
        : __detail::__packed<experimental::precision::T, Word, K / 4> {};                                       \
    template <> struct fragment<matrix_b, 8, 8, K, experimental::precision::T, col_major>                       \
        : __detail::__packed<experimental::precision::T, Word, K / 4> {};                                       \
    __MINICC_OPERAND(Word, fragment<matrix_a, 8, 8, K, experimental::precision::T, row_major>)                  \
    __MINICC_OPERAND(Word, fragment<matrix_b, 8, 8, K, experimental::precision::T, col_major>)
#define __MINICC_SUMS(K)                                                                                        \
    template <> struct fragment<accumulator, 8, 8, K, int> : __detail::__two_sums {};                           \
    __MINICC_INLINE void load_matrix_sync(fragment<accumulator, 8, 8, K, int> &__matrix, const int *__memory,   \
                                          unsigned __stride, layout_t __layout) {                               \
        for (int __i = 0; __i < 2; __i++) __matrix.x[__i] = __memory[__detail::__place_of_sum(__i, __stride, __layout)]; \
    }                                                                                                           \
    __MINICC_INLINE void store_matrix_sync(int *__memory, const fragment<accumulator, 8, 8, K, int> &__matrix,  \
                                           unsigned __stride, layout_t __layout) {                              \
        for (int __i = 0; __i < 2; __i++) __memory[__detail::__place_of_sum(__i, __stride, __layout)] = __matrix.x[__i]; \
    }
#define __MINICC_OPERANDS(K, T)                                                                                 \
    fragment<accumulator, 8, 8, K, int> &__d, const fragment<matrix_a, 8, 8, K, experimental::precision::T, row_major> &__a, \
    const fragment<matrix_b, 8, 8, K, experimental::precision::T, col_major> &__b, const fragment<accumulator, 8, 8, K, int> &__c
#define __MINICC_MULTIPLY(form)                                                                                 \
    asm volatile("mma.sync.aligned." form " {%0, %1}, {%2}, {%3}, {%4, %5};"                                    \
                 : "=r"(__d.x[0]), "=r"(__d.x[1]) : "r"(__a.x[0]), "r"(__b.x[0]), "r"(__c.x[0]), "r"(__c.x[1]))
#define __MINICC_NIBBLES(T)                                                                                     \
    __MINICC_INLINE void mma_sync(__MINICC_OPERANDS(32, T), bool __saturates = false) {                         \
        if (__saturates) __MINICC_MULTIPLY("m8n8k32.row.col.satfinite.s32." #T "." #T ".s32");                  \
        else __MINICC_MULTIPLY("m8n8k32.row.col.s32." #T "." #T ".s32");                                        \
    }

__MINICC_PACKED(32, u4, unsigned)
__MINICC_PACKED(32, s4, int)
__MINICC_PACKED(128, b1, unsigned)
__MINICC_SUMS(32)
__MINICC_SUMS(128)
__MINICC_NIBBLES(u4)
__MINICC_NIBBLES(s4)

// Each sum gains the number of bits that the operation leaves set.
__MINICC_INLINE void bmma_sync(__MINICC_OPERANDS(128, b1), experimental::bmmaBitOp __operation = experimental::bmmaBitOpXOR,
                               experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
#if __MINICC_SINCE(800)
    if (__operation == experimental::bmmaBitOpAND) __MINICC_MULTIPLY("m8n8k128.row.col.s32.b1.b1.s32.and.popc");
#endif
    if (__operation == experimental::bmmaBitOpXOR) __MINICC_MULTIPLY("m8n8k128.row.col.s32.b1.b1.s32.xor.popc");
}
// clang-format on

#undef __MINICC_OPERAND
#undef __MINICC_PACKED
#undef __MINICC_SUMS
#undef __MINICC_OPERANDS
#undef __MINICC_MULTIPLY
#undef __MINICC_NIBBLES

} // namespace wmma
} // namespace nvcuda

#endif
