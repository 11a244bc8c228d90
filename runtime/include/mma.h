// Matrices that a warp holds and multiplies together. Which lane has which element is the device's affair.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#if defined(__cplusplus) && defined(__CUDACC__)

#include "cuda_bf16.h"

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

enum { __accumulator = 2 }; // the role of a fragment, after those of a and b

// clang-format off
// The operations, which start with the shape. They tell a fragment's elements by the type of its address.
#define __MINICC_MATRIX(T, format)                                                                                     \
    __device__ void __load(int, int, int, T *, const void *, unsigned, int, int) __asm__("device.load_matrix." format); \
    __device__ void __store(int, int, int, const T *, void *, unsigned, int, int) __asm__("device.store_matrix." format);
#define __MINICC_PRODUCT(D, T, C, formats) \
    __device__ void __multiply(int, int, int, D *, const T *, const T *, const C *, int, int, int) __asm__("device.multiply_matrices." formats);
__MINICC_MATRIX(__half, "f16")
__MINICC_MATRIX(float, "f32")
__MINICC_PRODUCT(__half, __half, __half, "f16.f16.f16")
__MINICC_PRODUCT(__half, __half, float, "f16.f16.f32")
__MINICC_PRODUCT(float, __half, __half, "f32.f16.f16")
__MINICC_PRODUCT(float, __half, float, "f32.f16.f32")
#if __MINICC_SINCE(720)
__MINICC_MATRIX(signed char, "s8")
__MINICC_MATRIX(unsigned char, "u8")
__MINICC_MATRIX(int, "s32")
__MINICC_PRODUCT(int, signed char, int, "s32.s8.s32")
__MINICC_PRODUCT(int, unsigned char, int, "s32.u8.s32")
#endif
#if __MINICC_SINCE(800)
__MINICC_MATRIX(__nv_bfloat16, "bf16")
__MINICC_MATRIX(precision::tf32, "tf32")
__MINICC_MATRIX(double, "f64")
__MINICC_PRODUCT(float, __nv_bfloat16, float, "f32.bf16.f32")
__MINICC_PRODUCT(float, precision::tf32, float, "f32.tf32.f32")
__MINICC_PRODUCT(double, double, double, "f64.f64.f64")
#endif
#undef __MINICC_MATRIX
#undef __MINICC_PRODUCT
// clang-format on

template <class _T>
__host__ __device__ constexpr bool __exists(bool __is_operand, int __m, int __n, int __k) {
    return __same<_T, double>::__value ? __m == 8 && __n == 8 && __k == 4
           : __k == 8 ? __m == 16 && __n == 16 && __MINICC_SINCE(800) &&
                            (__is_operand ? __same<_T, precision::tf32>::__value : __same<_T, float>::__value)
                      : __k == 16 && __m * __n == 256 && __m >= 8 && __n >= 8 &&
                            !__same<_T, precision::tf32>::__value &&
                            (__same<_T, __half>::__value ||
                             __is_operand == (sizeof(typename __stored<_T>::__type) < 4));
}

// What saturation does to a floating result.
template <class _T> __MINICC_INLINE void __make_finite(_T &) {}
__MINICC_INLINE void __make_finite(float &__value) {
    __value = __value != __value ? 0 : fminf(fmaxf(__value, -3.40282347e38F), 3.40282347e38F);
}
__MINICC_INLINE void __make_finite(__half &__value) {
    __value = __ushort_as_half(__hisnan(__value) ? 0 : __value.__x - (__hisinf(__value) != 0));
}

} // namespace __detail

template <class _Use, int _M, int _N, int _K, class _T, class _Layout = void> struct alignas(8) fragment {
    typedef typename __detail::__stored<_T>::__type element_type, storage_element_type;
    static constexpr bool __is_operand = !__detail::__same<_Use, accumulator>::__value;
    static_assert(__detail::__exists<_T>(__is_operand, _M, _N, _K), "no matrix has this shape and type");
    static constexpr int __rows = __detail::__same<_Use, matrix_b>::__value ? _K : _M;
    static constexpr int __columns = __detail::__same<_Use, matrix_a>::__value ? _K : _N;
    static constexpr int __share = __rows * __columns / 32;
    // The GPU holds an operand of halves more than once.
    static constexpr int num_elements = __is_operand && __detail::__same<_T, __half>::__value ? 16 : __share;
    static constexpr int num_storage_elements = num_elements;

    element_type x[num_elements];
};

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
    constexpr int __role = __detail::__same<_Use, matrix_b>::__value,
                  __by_rows = __detail::__same<_Layout, row_major>::__value;
    __detail::__load(_M, _N, _K, (_T *)__matrix.x, __memory, __stride, __role, __by_rows);
}

template <int _M, int _N, int _K, class _T>
__MINICC_INLINE void load_matrix_sync(__MINICC_FRAGMENT(accumulator, _T, void) & __matrix, const _T *__memory,
                                      unsigned __stride, layout_t __layout) {
    if (__layout == mem_row_major)
        __detail::__load(_M, _N, _K, __matrix.x, __memory, __stride, __detail::__accumulator, true);
    else
        __detail::__load(_M, _N, _K, __matrix.x, __memory, __stride, __detail::__accumulator, false);
}

template <int _M, int _N, int _K, class _T>
__MINICC_INLINE void store_matrix_sync(_T *__memory,
                                       const __MINICC_FRAGMENT(accumulator, _T, void) & __matrix,
                                       unsigned __stride, layout_t __layout) {
    if (__layout == mem_row_major)
        __detail::__store(_M, _N, _K, __matrix.x, __memory, __stride, __detail::__accumulator, true);
    else
        __detail::__store(_M, _N, _K, __matrix.x, __memory, __stride, __detail::__accumulator, false);
}

// d = a * b + c.
template <int _M, int _N, int _K, class _T, class _D, class _C, class _LayoutA, class _LayoutB>
__MINICC_INLINE void mma_sync(__MINICC_FRAGMENT(accumulator, _D, void) & __d,
                              const __MINICC_FRAGMENT(matrix_a, _T, _LayoutA) & __a,
                              const __MINICC_FRAGMENT(matrix_b, _T, _LayoutB) & __b,
                              const __MINICC_FRAGMENT(accumulator, _C, void) & __c,
                              bool __saturates = false) {
    constexpr int __a_by_rows = __detail::__same<_LayoutA, row_major>::__value,
                  __b_by_rows = __detail::__same<_LayoutB, row_major>::__value;
    constexpr int __is_integer = __detail::__same<_D, int>::__value;
    const _T *__left = (const _T *)__a.x, *__right = (const _T *)__b.x;
    if (__is_integer && __saturates)
        __detail::__multiply(_M, _N, _K, __d.x, __left, __right, __c.x, __a_by_rows, __b_by_rows,
                             __is_integer);
    else
        __detail::__multiply(_M, _N, _K, __d.x, __left, __right, __c.x, __a_by_rows, __b_by_rows, false);
    if (__saturates)
        for (int __i = 0; __i < __d.num_elements; __i++) __detail::__make_finite(__d.x[__i]);
}

#undef __MINICC_FRAGMENT

} // namespace wmma
} // namespace nvcuda

#if __MINICC_SINCE(750)
#include "minicc/narrow_matrices.h"
#endif

#endif
#endif
