// Loads and stores with a cache hint, and the address spaces behind generic pointers.
#pragma once

template <class __Type> struct __minicc_identity {
    typedef __Type __type;
};

// clang-format off
// The operations copy an object of the given size and alignment, both of them constants.
#define __MINICC_LOAD(name, hint)                                                                  \
    __device__ void __minicc##name(void *, const void *, int, int) __asm__("device.load." hint);          \
    template <class __Type> __MINICC_INLINE __Type name(const __Type *__address) {                 \
        alignas(__Type) char __bytes[sizeof(__Type)];                                              \
        __minicc##name(__bytes, (const void *)__address, sizeof(__Type), alignof(__Type));         \
        return *(__Type *)__bytes;                                                                 \
    }
#define __MINICC_STORE(name, hint)                                                                 \
    __device__ void __minicc##name(void *, const void *, int, int) __asm__("device.store." hint);         \
    template <class __Type>                                                                        \
    __MINICC_INLINE void name(__Type *__address, typename __minicc_identity<__Type>::__type __value) { \
        __minicc##name(__address, &__value, sizeof(__Type), alignof(__Type));                      \
    }
__MINICC_LOAD(__ldg, "nc")
__MINICC_LOAD(__ldca, "ca")
__MINICC_LOAD(__ldcg, "cg")
__MINICC_LOAD(__ldcs, "cs")
__MINICC_LOAD(__ldlu, "lu")
__MINICC_LOAD(__ldcv, "cv")
__MINICC_STORE(__stwb, "wb")
__MINICC_STORE(__stcg, "cg")
__MINICC_STORE(__stcs, "cs")
__MINICC_STORE(__stwt, "wt")

#define __MINICC_SPACE(name, Name, space)                                                  \
    __device__ size_t __cvta_generic_to_##name(const void *) __asm__("device.to_space." space); \
    __device__ void *__cvta_##name##_to_generic(size_t) __asm__("device.from_space." space);    \
    __device__ unsigned __is##Name(const void *) __asm__("device.is_in_space." space);
__MINICC_SPACE(global, Global, "global")
__MINICC_SPACE(shared, Shared, "shared")
__MINICC_SPACE(constant, Constant, "const")
__MINICC_SPACE(local, Local, "local")
// clang-format on

__MINICC_INLINE size_t __cvta_generic_to_grid_constant(const void *__pointer) {
    size_t __address;
    __asm__("cvta.to.param.u64 %0, %1;" : "=l"(__address) : "l"(__pointer));
    return __address;
}
__MINICC_INLINE void *__cvta_grid_constant_to_generic(size_t __address) {
    void *__pointer;
    __asm__("cvta.param.u64 %0, %1;" : "=l"(__pointer) : "l"(__address));
    return __pointer;
}
__MINICC_INLINE unsigned __isGridConstant(const void *__pointer) {
    unsigned __is;
    __asm__("{ .reg .pred is; isspacep.param is, %1; selp.u32 %0, 1, 0, is; }" : "=r"(__is) : "l"(__pointer));
    return __is;
}

__device__ void *__nv_aligned_device_malloc(size_t, size_t) __asm__("__cuda_syscall_aligned_malloc");

// For cuda::annotated_ptr. The property is a hint to the cache, which is not given.
extern "C" inline __device__ void *__nv_associate_access_property(const void *__pointer, unsigned long long) {
    return (void *)__pointer;
}

// Programs declare this one themselves.
extern "C" inline __device__ unsigned __nvvm_get_smem_pointer(void *__address) {
    return (unsigned)__cvta_generic_to_shared(__address);
}
