// Copies from global to shared memory that a thread need not wait for. Before sm_80, and on the CPU, they are
// done at once.
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#ifdef __CUDACC__
#include <cuda_runtime.h>

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define __MINICC_COPIES_LATER __builtin_target_is_gpu()
#else
#define __MINICC_COPIES_LATER 0
#endif

// The size is 4, 8 or 16, and so is the alignment. The last `__zeros` bytes are not read, but cleared.
__MINICC_INLINE void __pipeline_memcpy_async(void *__to, const void *__from, size_t __size,
                                             size_t __zeros = 0) {
    if (__MINICC_COPIES_LATER) {
#define __MINICC_COPY(hint, size)                                                                            \
    if (__size == size)                                                                                      \
    __asm__ volatile("cp.async." hint ".shared.global [%0], [%1], " #size ", %2;"                            \
                     :                                                                                       \
                     : "r"((unsigned)__cvta_generic_to_shared(__to)), "l"(__cvta_generic_to_global(__from)), \
                       "r"((unsigned)(size - __zeros))                                                       \
                     : "memory")
        __MINICC_COPY("ca", 4);
        __MINICC_COPY("ca", 8);
        __MINICC_COPY("cg", 16);
#undef __MINICC_COPY
    } else {
        __builtin_memcpy(__to, __from, __size - __zeros);
        __builtin_memset((char *)__to + __size - __zeros, 0, __zeros);
    }
}

__MINICC_INLINE void __pipeline_commit() {
    if (__MINICC_COPIES_LATER) __asm__ volatile("cp.async.commit_group;" : : : "memory");
}

// The instruction takes only a constant. To wait for more than was asked is always right.
__MINICC_INLINE void __pipeline_wait_prior(size_t __pending) {
    if (__MINICC_COPIES_LATER) {
        if (__pending == 0)
            __asm__ volatile("cp.async.wait_group 0;" : : : "memory");
        else if (__pending == 1)
            __asm__ volatile("cp.async.wait_group 1;" : : : "memory");
        else if (__pending == 2)
            __asm__ volatile("cp.async.wait_group 2;" : : : "memory");
        else
            __asm__ volatile("cp.async.wait_group 3;" : : : "memory");
    }
}

#undef __MINICC_COPIES_LATER
#endif
#endif
