// mma.h on the CPU device. The lanes share a matrix out in runs, row by row.
#pragma once

__device__ unsigned __minicc_lane() __asm__("llvm.nvvm.read.ptx.sreg.laneid");

namespace nvcuda {
namespace wmma {
namespace __detail {

template <class _Fragment> __MINICC_INLINE size_t __offset(int __element, size_t __stride, bool __by_rows) {
    unsigned __index = __minicc_lane() * _Fragment::__share + __element % _Fragment::__share;
    unsigned __row = __index / _Fragment::__columns, __column = __index % _Fragment::__columns;
    return __by_rows ? __row * __stride + __column : __column * __stride + __row;
}

// The lanes take turns, so each access to memory is fenced off from what the others do before and after.
template <class _Fragment, class _T>
static inline __device__ void __cpu_load(_Fragment &__matrix, const _T *__memory, unsigned __stride,
                                         bool __by_rows) {
    __syncwarp();
    for (int __i = 0; __i < _Fragment::num_elements; __i++)
        __matrix.x[__i] = __memory[__offset<_Fragment>(__i, __stride, __by_rows)];
    __syncwarp();
}

template <class _Fragment, class _T>
static inline __device__ void __cpu_store(const _Fragment &__matrix, _T *__memory, unsigned __stride,
                                          bool __by_rows) {
    __syncwarp();
    for (int __i = 0; __i < _Fragment::num_elements; __i++)
        __memory[__offset<_Fragment>(__i, __stride, __by_rows)] = __matrix.x[__i];
    __syncwarp();
}

template <class _T> __MINICC_INLINE _T __widened(_T __value) { return __value; }
__MINICC_INLINE float __widened(__half __value) { return __half2float(__value); }
__MINICC_INLINE float __widened(__nv_bfloat16 __value) { return __bfloat162float(__value); }

template <class _T> __MINICC_INLINE void __assign(_T &__result, double __sum, bool) { __result = (_T)__sum; }
__MINICC_INLINE void __assign(__half &__result, double __sum, bool) { __result = __double2half(__sum); }
__MINICC_INLINE void __assign(int &__result, double __sum, bool __saturates) {
    __result = (int)(long long)(__saturates ? fmin(fmax(__sum, -2147483648.0), 2147483647.0) : __sum);
}

// What saturation does to a floating result, on either device.
template <class _T> __MINICC_INLINE void __make_finite(_T &) {}
__MINICC_INLINE void __make_finite(float &__value) {
    __value = __value != __value ? 0 : fminf(fmaxf(__value, -3.40282347e38F), 3.40282347e38F);
}
__MINICC_INLINE void __make_finite(__half &__value) {
    __value = __ushort_as_half(__hisnan(__value) ? 0 : __value.__x - (__hisinf(__value) != 0));
}

// Every lane's share of an operand, read where that lane keeps it: fibers of a block see each other's stacks.
template <class _Fragment> struct __whole {
    unsigned long long __shares[32];

    __device__ explicit __whole(const _Fragment &__own) {
        __minicc_fiber_gather(~0U, (size_t)&__own, __shares);
    }
    __device__ __forceinline__ double __at(unsigned __row, unsigned __column) const {
        unsigned __index = __row * _Fragment::__columns + __column;
        double __value = __widened(
            ((const _Fragment *)__shares[__index / _Fragment::__share])->x[__index % _Fragment::__share]);
        return _Fragment::__is_tf32 ? __uint_as_float(__float_as_uint((float)__value) & ~0x1fffU) : __value;
    }
};

template <class _D, class _A, class _B, class _C>
static inline __device__ void __cpu_multiply(_D &__d, const _A &__a, const _B &__b, const _C &__c,
                                             bool __saturates) {
    __whole<_A> __left(__a);
    __whole<_B> __right(__b);
    for (int __i = 0; __i < _D::num_elements; __i++) {
        unsigned __index = __minicc_lane() * _D::__share + __i;
        double __sum = __widened(__c.x[__i]);
        for (int __k = 0; __k < _A::__columns; __k++)
            __sum += __left.__at(__index / _D::__columns, __k) * __right.__at(__k, __index % _D::__columns);
        __assign(__d.x[__i], __sum, __saturates);
    }
    __syncwarp(); // the others are still reading this lane's operands
}

} // namespace __detail
} // namespace wmma
} // namespace nvcuda
