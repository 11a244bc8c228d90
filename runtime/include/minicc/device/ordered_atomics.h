// CUDA 12.8's atomics with a memory order. The order and the scope are constants, as with nvcc.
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

template <class __Type> struct __minicc_atomic_object {
    static_assert(sizeof(__Type) <= 16 && !(sizeof(__Type) & (sizeof(__Type) - 1)),
                  "an atomic object has 1, 2, 4, 8 or 16 bytes");
    typedef __Type __type;
};
template <class __Type> struct __minicc_atomic_object<const __Type> : __minicc_atomic_object<__Type> {};
template <class __Type> struct __minicc_atomic_object<volatile __Type> : __minicc_atomic_object<__Type> {};
template <class __Type>
struct __minicc_atomic_object<const volatile __Type> : __minicc_atomic_object<__Type> {};

// clang-format off
#define __MINICC_OBJECT typename __minicc_atomic_object<__Type>::__type
#define __MINICC_ORDERED_TEMPLATE template <int __order, int __scope = __NV_THREAD_SCOPE_SYSTEM, class __Type> __MINICC_INLINE

// An operation takes the object, its operand, their size, 'f', 's' or 'u' for their type, the order and the
// scope. It leaves the old value in the operand's place.
#define __MINICC_ORDERED(name, words) \
    __device__ void __minicc_ordered_##name(const volatile void *, void *, int, int, int, int) __asm__("device.ordered_" words);
#define __MINICC_UPDATE(name, words, kind)                                                                  \
    __MINICC_ORDERED(name, words)                                                                           \
    __MINICC_ORDERED_TEMPLATE __MINICC_OBJECT __minicc_atomic_##name(__Type *__address, __MINICC_OBJECT __value) { \
        constexpr int __kind = kind;                                                                        \
        __minicc_ordered_##name(__address, __builtin_addressof(__value), sizeof(__Type), __kind, __order, __scope); \
        return __value;                                                                                     \
    }
// The remainder refuses a floating type.
#define __MINICC_INTEGER_KIND (__Type)-1 < (__Type)1 % 2 ? 's' : 'u'
__MINICC_UPDATE(add, "update.add", (__Type)0.5 > 0 ? 'f' : 'u')
__MINICC_UPDATE(min, "update.min", __MINICC_INTEGER_KIND)
__MINICC_UPDATE(max, "update.max", __MINICC_INTEGER_KIND)
__MINICC_UPDATE(and, "update.and", __MINICC_INTEGER_KIND)
__MINICC_UPDATE(or, "update.or", __MINICC_INTEGER_KIND)
__MINICC_UPDATE(xor, "update.xor", __MINICC_INTEGER_KIND)
__MINICC_UPDATE(exch, "update.exch", 'u')
__MINICC_UPDATE(store, "store", 'u')
__MINICC_ORDERED(load, "load")
__MINICC_ORDERED(cas, "swap")
__device__ void __minicc_ordered_fence(int, int) __asm__("device.ordered_fence");

__MINICC_ORDERED_TEMPLATE __MINICC_OBJECT __minicc_atomic_sub(__Type *__address, __MINICC_OBJECT __value) {
    if constexpr ((__Type)0.5 > 0) return __minicc_atomic_add<__order, __scope>(__address, -__value);
    else return __minicc_atomic_add<__order, __scope>(__address, (__Type)(0ULL - __value));
}

__MINICC_ORDERED_TEMPLATE __MINICC_OBJECT __minicc_atomic_load(__Type *__address) {
    alignas(__Type) char __bytes[sizeof(__Type)];
    __minicc_ordered_load(__address, __bytes, sizeof(__Type), 'u', __order, __scope);
    return *(__MINICC_OBJECT *)__bytes;
}

// One order serves both outcomes, so it must be as strong as either.
template <int __success, int __failure, int __scope = __NV_THREAD_SCOPE_SYSTEM, class __Type>
__MINICC_INLINE bool __minicc_atomic_cas(__Type *__address, __MINICC_OBJECT *__expected, __MINICC_OBJECT __value) {
    constexpr int __order = __success == __NV_ATOMIC_RELEASE && __failure && __failure < __success ? __NV_ATOMIC_ACQ_REL
                            : __success > __failure ? __success : __failure;
    __MINICC_OBJECT __operands[] = {*__expected, __value};
    __minicc_ordered_cas(__address, __operands, sizeof(__Type), 'u', __order, __scope);
    unsigned __int128 __wanted = 0, __found = 0;
    __builtin_memcpy(&__wanted, __expected, sizeof(__Type));
    __builtin_memcpy(&__found, __operands, sizeof(__Type));
    if (__found != __wanted) *__expected = __operands[0];
    return __found == __wanted;
}

template <int __order, int __scope = __NV_THREAD_SCOPE_SYSTEM> __MINICC_INLINE void __minicc_atomic_fence() {
    __minicc_ordered_fence(__order, __scope);
}

#define __nv_atomic_fetch_add(address, value, ...) __minicc_atomic_add<__VA_ARGS__>(address, value)
#define __nv_atomic_fetch_sub(address, value, ...) __minicc_atomic_sub<__VA_ARGS__>(address, value)
#define __nv_atomic_fetch_min(address, value, ...) __minicc_atomic_min<__VA_ARGS__>(address, value)
#define __nv_atomic_fetch_max(address, value, ...) __minicc_atomic_max<__VA_ARGS__>(address, value)
#define __nv_atomic_fetch_and(address, value, ...) __minicc_atomic_and<__VA_ARGS__>(address, value)
#define __nv_atomic_fetch_or(address, value, ...) __minicc_atomic_or<__VA_ARGS__>(address, value)
#define __nv_atomic_fetch_xor(address, value, ...) __minicc_atomic_xor<__VA_ARGS__>(address, value)
#define __nv_atomic_add(...) (void)__nv_atomic_fetch_add(__VA_ARGS__)
#define __nv_atomic_sub(...) (void)__nv_atomic_fetch_sub(__VA_ARGS__)
#define __nv_atomic_min(...) (void)__nv_atomic_fetch_min(__VA_ARGS__)
#define __nv_atomic_max(...) (void)__nv_atomic_fetch_max(__VA_ARGS__)
#define __nv_atomic_and(...) (void)__nv_atomic_fetch_and(__VA_ARGS__)
#define __nv_atomic_or(...) (void)__nv_atomic_fetch_or(__VA_ARGS__)
#define __nv_atomic_xor(...) (void)__nv_atomic_fetch_xor(__VA_ARGS__)
#define __nv_atomic_load(address, to, ...) (void)(*(to) = __minicc_atomic_load<__VA_ARGS__>(address))
#define __nv_atomic_load_n(address, ...) __minicc_atomic_load<__VA_ARGS__>(address)
#define __nv_atomic_store(address, from, ...) (void)__minicc_atomic_store<__VA_ARGS__>(address, *(from))
#define __nv_atomic_store_n(address, value, ...) (void)__minicc_atomic_store<__VA_ARGS__>(address, value)
#define __nv_atomic_exchange(address, from, to, ...) (void)(*(to) = __minicc_atomic_exch<__VA_ARGS__>(address, *(from)))
#define __nv_atomic_exchange_n(address, value, ...) __minicc_atomic_exch<__VA_ARGS__>(address, value)
#define __nv_atomic_compare_exchange(address, expected, from, weak, ...) \
    __minicc_atomic_cas<__VA_ARGS__>(address, expected, *(from))
#define __nv_atomic_compare_exchange_n(address, expected, value, weak, ...) \
    __minicc_atomic_cas<__VA_ARGS__>(address, expected, value)
#define __nv_atomic_thread_fence(...) __minicc_atomic_fence<__VA_ARGS__>()
// clang-format on
