// CUDA 12.8's atomics with a memory order. A wider scope than was asked for is never wrong, so it is ignored.
#pragma once

enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};

enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

// clang-format off
#define __MINICC_ORDERED(name, update)                                                                       \
    template <int __order, class __Type, class __Value>                                                      \
    __MINICC_INLINE __Type __minicc_fetch_##name(__Type *__address, __Value __value) {                       \
        __Type __x, __y = __value, __new;                                                                    \
        __atomic_load(__address, &__x, __ATOMIC_RELAXED);                                                    \
        do __new = update;                                                                                   \
        while (!__atomic_compare_exchange(__address, &__x, &__new, true, __order, __ATOMIC_RELAXED));        \
        return __x;                                                                                          \
    }
__MINICC_ORDERED(min, __y < __x ? __y : __x)
__MINICC_ORDERED(max, __y > __x ? __y : __x)

template <int __order, class __Type, class __Value>
__MINICC_INLINE __Type __minicc_fetch_add(__Type *__address, __Value __value) {
    if constexpr (__is_same(__Type, float) || __is_same(__Type, double)) {
        __atomic_thread_fence(__order);
        __Type __old = atomicAdd(__address, __value);
        __atomic_thread_fence(__order);
        return __old;
    } else {
        return __atomic_fetch_add(__address, __value, __order);
    }
}

#define __nv_atomic_fetch_add(address, value, order, ...) __minicc_fetch_add<order>(address, value)
#define __nv_atomic_fetch_sub(address, value, order, ...) \
    __minicc_fetch_add<order>(address, -(__typeof__(+*(address)))(value))
#define __nv_atomic_fetch_min(address, value, order, ...) __minicc_fetch_min<order>(address, value)
#define __nv_atomic_fetch_max(address, value, order, ...) __minicc_fetch_max<order>(address, value)
#define __nv_atomic_fetch_and(address, value, order, ...) __atomic_fetch_and(address, value, order)
#define __nv_atomic_fetch_or(address, value, order, ...) __atomic_fetch_or(address, value, order)
#define __nv_atomic_fetch_xor(address, value, order, ...) __atomic_fetch_xor(address, value, order)
#define __nv_atomic_add(...) (void)__nv_atomic_fetch_add(__VA_ARGS__)
#define __nv_atomic_sub(...) (void)__nv_atomic_fetch_sub(__VA_ARGS__)
#define __nv_atomic_min(...) (void)__nv_atomic_fetch_min(__VA_ARGS__)
#define __nv_atomic_max(...) (void)__nv_atomic_fetch_max(__VA_ARGS__)
#define __nv_atomic_and(...) (void)__nv_atomic_fetch_and(__VA_ARGS__)
#define __nv_atomic_or(...) (void)__nv_atomic_fetch_or(__VA_ARGS__)
#define __nv_atomic_xor(...) (void)__nv_atomic_fetch_xor(__VA_ARGS__)
#define __nv_atomic_load(address, to, order, ...) __atomic_load(address, to, order)
#define __nv_atomic_load_n(address, order, ...) __atomic_load_n(address, order)
#define __nv_atomic_store(address, from, order, ...) __atomic_store(address, from, order)
#define __nv_atomic_store_n(address, value, order, ...) __atomic_store_n(address, value, order)
#define __nv_atomic_exchange(address, from, to, order, ...) __atomic_exchange(address, from, to, order)
#define __nv_atomic_exchange_n(address, value, order, ...) __atomic_exchange_n(address, value, order)
#define __nv_atomic_compare_exchange(address, expected, from, weak, success, failure, ...) \
    __atomic_compare_exchange(address, expected, from, weak, success, failure)
#define __nv_atomic_compare_exchange_n(address, expected, value, weak, success, failure, ...) \
    __atomic_compare_exchange_n(address, expected, value, weak, success, failure)
#define __nv_atomic_thread_fence(order, ...) __atomic_thread_fence(order)
// clang-format on
