// Prefix sums over a tile or a coalesced group, and the operations that they and reductions take.
#ifndef _COOPERATIVE_GROUPS_SCAN_H
#define _COOPERATIVE_GROUPS_SCAN_H

#include "../cooperative_groups.h"

#if defined(__cplusplus) && defined(__CUDACC__)
namespace cooperative_groups {
namespace __v1 {

// clang-format off
#define __MINICC_FUNCTOR(name, result) \
    template <class _T> struct name { __MINICC_MEMBER _T operator()(_T __a, _T __b) const { return result; } };
__MINICC_FUNCTOR(plus, __a + __b)
__MINICC_FUNCTOR(less, __b < __a ? __b : __a)
__MINICC_FUNCTOR(greater, __a < __b ? __b : __a)
__MINICC_FUNCTOR(bit_and, __a & __b)
__MINICC_FUNCTOR(bit_or, __a | __b)
__MINICC_FUNCTOR(bit_xor, __a ^ __b)
#undef __MINICC_FUNCTOR
// clang-format on

namespace __detail {

// What the threads up to this one give, with its own value and without. The first has no `__before`.
template <class _T> struct __prefixes {
    _T __through, __before;
};

// The last parameter tells whether the group lies within one warp.
template <class _Group, class _T, class _Operation>
__MINICC_INLINE __prefixes<_T> __scan(const _Group &__group, _T __value, _Operation __operation,
                                      const __lane_set *) {
    for (unsigned __distance = 1; __distance < __group.size(); __distance *= 2) {
        _T __earlier = __group.shfl_up(__value, __distance);
        if (__group.thread_rank() >= __distance) __value = __operation(__earlier, __value);
    }
    return {__value, __group.shfl_up(__value, 1)};
}

template <class _Group, class _T, class _Operation>
__MINICC_INLINE __prefixes<_T> __scan(const _Group &__group, _T __value, _Operation __operation,
                                      const void *) {
    thread_block_tile<32> __warp(0, 1);
    __prefixes<_T> __own = __scan(__warp, __value, __operation, &__warp);
    unsigned __earlier_warps = __group.thread_rank() / 32;
    _T __carry = __group.__fold_warps(__own.__through, __earlier_warps, __operation);
    if (!__earlier_warps) return __own;
    return {__operation(__carry, __own.__through),
            __minicc_lane() ? __operation(__carry, __own.__before) : __carry};
}

} // namespace __detail

template <class _Group, class _T, class _Operation = plus<_T>>
__MINICC_INLINE _T inclusive_scan(const _Group &__group, _T __value, _Operation __operation = _Operation()) {
    return __detail::__scan(__group, __value, __operation, &__group).__through;
}

template <class _Group, class _T, class _Operation = plus<_T>>
__MINICC_INLINE _T exclusive_scan(const _Group &__group, _T __value, _Operation __operation = _Operation()) {
    _T __before = __detail::__scan(__group, __value, __operation, &__group).__before;
    return __group.thread_rank() ? __before : _T();
}

} // namespace __v1
} // namespace cooperative_groups
#endif
#endif
