// Copies that a group makes together. They are done at once, so waiting for one is only a barrier.
#ifndef _COOPERATIVE_GROUPS_MEMCPY_ASYNC
#define _COOPERATIVE_GROUPS_MEMCPY_ASYNC

#include "../cooperative_groups.h"

#if defined(__cplusplus) && defined(__CUDACC__)
namespace cooperative_groups {
namespace __v1 {
namespace __detail {

template <class _Word, class _Group>
__MINICC_INLINE void __copy(const _Group &__group, void *__to, const void *__from, size_t __bytes) {
    for (size_t __i = __group.thread_rank(); __i < __bytes / sizeof(_Word); __i += __group.size())
        __builtin_memcpy((_Word *)__to + __i, (const _Word *)__from + __i, sizeof(_Word));
}

} // namespace __detail

template <class _Group>
__MINICC_INLINE void memcpy_async(const _Group &__group, void *__to, const void *__from, size_t __bytes) {
    if (((size_t)__to | (size_t)__from | __bytes) % 4)
        __detail::__copy<char>(__group, __to, __from, __bytes);
    else
        __detail::__copy<int>(__group, __to, __from, __bytes);
}

template <class _Group, class _T>
__MINICC_INLINE void memcpy_async(const _Group &__group, _T *__to, size_t __room, const _T *__from,
                                  size_t __count) {
    memcpy_async(__group, (void *)__to, (const void *)__from,
                 (__room < __count ? __room : __count) * sizeof(_T));
}

template <class _Group> __MINICC_INLINE void wait(const _Group &__group) { __group.sync(); }
template <unsigned _Pending, class _Group> __MINICC_INLINE void wait_prior(const _Group &__group) {
    __group.sync();
}

} // namespace __v1
} // namespace cooperative_groups
#endif
#endif
