// Reductions over a tile or a coalesced group. Every thread gets the result.
#ifndef _COOPERATIVE_GROUPS_REDUCE_H
#define _COOPERATIVE_GROUPS_REDUCE_H

#include "scan.h"

#if defined(__cplusplus) && defined(__CUDACC__)
namespace cooperative_groups {
namespace __v1 {
namespace __detail {

template <unsigned _Size, class _T, class _Operation>
__MINICC_INLINE _T __reduce(const __tile<_Size, false> &__group, _T __value, _Operation __operation) {
#pragma unroll
    for (unsigned __distance = _Size / 2; __distance; __distance /= 2)
        __value = __operation(__value, __group.shfl_xor(__value, __distance));
    return __value;
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
// clang-format off
#define __MINICC_REDUX(type, functor, name)                                                             \
    __MINICC_INLINE type __reduce(const __tile<32, false> &, type __value, functor<type>) {             \
        return __reduce_##name##_sync(~0U, __value);                                                    \
    }
__MINICC_REDUX(int, plus, add)
__MINICC_REDUX(int, less, min)
__MINICC_REDUX(int, greater, max)
__MINICC_REDUX(unsigned, plus, add)
__MINICC_REDUX(unsigned, less, min)
__MINICC_REDUX(unsigned, greater, max)
#undef __MINICC_REDUX
// clang-format on
#endif

template <unsigned _Size, class _T, class _Operation>
__MINICC_INLINE _T __reduce(const __tile<_Size, true> &__group, _T __value, _Operation __operation) {
    return __group.__fold_warps(__reduce(thread_block_tile<32>(0, 1), __value, __operation), _Size / 32,
                                __operation);
}

template <class _T, class _Operation>
__MINICC_INLINE _T __reduce(const coalesced_group &__group, _T __value, _Operation __operation) {
    return __group.shfl(inclusive_scan(__group, __value, __operation), __group.size() - 1);
}

} // namespace __detail

template <class _Group, class _T, class _Operation>
__MINICC_INLINE _T reduce(const _Group &__group, _T __value, _Operation __operation) {
    return __detail::__reduce(__group, __value, __operation);
}

} // namespace __v1
} // namespace cooperative_groups
#endif
#endif
