// Matrices that a warp holds and multiplies together. Which lane has which element is the device's affair.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#if defined(__cplusplus) && defined(__CUDACC__)

#include "cuda_bf16.h"
#include "minicc/cpu_kernel.h"

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision {
struct tf32;
}

enum layout_t { mem_row_major, mem_col_major };

// To the nearest, with ties away from zero.
__MINICC_INLINE float __float_to_tf32(float __value) {
    if (!__builtin_isfinite(__value)) return __value;
    return __uint_as_float((__float_as_uint(__value) + 0x1000) & ~0x1fffU);
}

namespace __detail {

template <class _T> struct __stored {
    typedef _T __type;
};
template <> struct __stored<precision::tf32> {
    typedef float __type;
};

template <class _First, class _Second> struct __same {
    static constexpr bool __value = false;
};
template <class _T> struct __same<_T, _T> {
    static constexpr bool __value = true;
};

} // namespace __detail

template <class _Use, int _M, int _N, int _K, class _T, class _Layout = void> struct alignas(8) fragment {
    typedef typename __detail::__stored<_T>::__type element_type, storage_element_type;
    static constexpr bool __is_operand = !__detail::__same<_Use, accumulator>::__value;
    static constexpr bool __is_tf32 = __detail::__same<_T, precision::tf32>::__value;
    static constexpr int __rows = __detail::__same<_Use, matrix_b>::__value ? _K : _M;
    static constexpr int __columns = __detail::__same<_Use, matrix_a>::__value ? _K : _N;
    static constexpr int __share = __rows * __columns / 32;
    // The GPU holds an operand of halves more than once.
    static constexpr int num_elements = __is_operand && __detail::__same<_T, __half>::__value ? 16 : __share;
    static constexpr int num_storage_elements = num_elements;

    element_type x[num_elements];
};

} // namespace wmma
} // namespace nvcuda

#include "minicc/mma_cpu.h"
#include "minicc/mma_gpu.h"

namespace nvcuda {
namespace wmma {

#define __MINICC_FRAGMENT(Use, T, ...) fragment<Use, _M, _N, _K, T, __VA_ARGS__>

template <class _Use, int _M, int _N, int _K, class _T, class _Layout>
__MINICC_INLINE void fill_fragment(__MINICC_FRAGMENT(_Use, _T, _Layout) & __matrix,
                                   const typename __detail::__stored<_T>::__type &__value) {
#pragma unroll
    for (int __i = 0; __i < __matrix.num_elements; __i++) __matrix.x[__i] = __value;
}

template <class _Use, int _M, int _N, int _K, class _T, class _Layout>
__MINICC_INLINE void load_matrix_sync(__MINICC_FRAGMENT(_Use, _T, _Layout) & __matrix,
                                      const typename __detail::__stored<_T>::__type *__memory,
                                      unsigned __stride) {
    static_assert(!__detail::__same<_Use, accumulator>::__value, "loading an accumulator needs a layout");
    if (__builtin_target_is_gpu())
        __detail::__gpu_load(__matrix, __memory, __stride, (_Layout *)0);
    else
        __detail::__cpu_load(__matrix, __memory, __stride, __detail::__same<_Layout, row_major>::__value);
}

template <int _M, int _N, int _K, class _T>
__MINICC_INLINE void load_matrix_sync(__MINICC_FRAGMENT(accumulator, _T, void) & __matrix, const _T *__memory,
                                      unsigned __stride, layout_t __layout) {
    if (__builtin_target_is_gpu()) {
        if (__layout == mem_row_major)
            __detail::__gpu_load(__matrix, __memory, __stride, (row_major *)0);
        else
            __detail::__gpu_load(__matrix, __memory, __stride, (col_major *)0);
    } else {
        __detail::__cpu_load(__matrix, __memory, __stride, __layout == mem_row_major);
    }
}

template <int _M, int _N, int _K, class _T>
__MINICC_INLINE void store_matrix_sync(_T *__memory,
                                       const __MINICC_FRAGMENT(accumulator, _T, void) & __matrix,
                                       unsigned __stride, layout_t __layout) {
    if (__builtin_target_is_gpu()) {
        if (__layout == mem_row_major)
            __detail::__gpu_store(__matrix, __memory, __stride, (row_major *)0);
        else
            __detail::__gpu_store(__matrix, __memory, __stride, (col_major *)0);
    } else {
        __detail::__cpu_store(__matrix, __memory, __stride, __layout == mem_row_major);
    }
}

// d = a * b + c.
template <int _M, int _N, int _K, class _T, class _D, class _C, class _LayoutA, class _LayoutB>
__MINICC_INLINE void mma_sync(__MINICC_FRAGMENT(accumulator, _D, void) & __d,
                              const __MINICC_FRAGMENT(matrix_a, _T, _LayoutA) & __a,
                              const __MINICC_FRAGMENT(matrix_b, _T, _LayoutB) & __b,
                              const __MINICC_FRAGMENT(accumulator, _C, void) & __c,
                              bool __saturates = false) {
    if (__builtin_target_is_gpu())
        __detail::__gpu_multiply(__d, __a, __b, __c, __saturates);
    else
        __detail::__cpu_multiply(__d, __a, __b, __c, __saturates);
    if (__saturates)
        for (int __i = 0; __i < __d.num_elements; __i++) __detail::__make_finite(__d.x[__i]);
}

#undef __MINICC_FRAGMENT

} // namespace wmma
} // namespace nvcuda

#endif
#endif
