// Copies from global to shared memory that a thread need not wait for. Before sm_80 they are done at once.
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#ifdef __CUDACC__
#include <cuda_runtime.h>

#if __MINICC_SINCE(800)
__device__ void __minicc_start_copy(void *, const void *, int, int) __asm__("device.start_copy");
__device__ void __minicc_await_copies(int) __asm__("device.await_copies");
__device__ void __pipeline_commit() __asm__("device.commit_copies");

// The size is 4, 8 or 16, and so is the alignment. The last `__zeros` bytes are not read, but cleared.
__MINICC_INLINE void __pipeline_memcpy_async(void *__to, const void *__from, size_t __size,
                                             size_t __zeros = 0) {
    if (__size == 4) __minicc_start_copy(__to, __from, 4, 4 - (int)__zeros);
    if (__size == 8) __minicc_start_copy(__to, __from, 8, 8 - (int)__zeros);
    if (__size == 16) __minicc_start_copy(__to, __from, 16, 16 - (int)__zeros);
}

// The operation takes only a constant. To wait for more than was asked is always right.
__MINICC_INLINE void __pipeline_wait_prior(size_t __pending) {
    if (__pending == 0) __minicc_await_copies(0);
    if (__pending == 1) __minicc_await_copies(1);
    if (__pending == 2) __minicc_await_copies(2);
    if (__pending >= 3) __minicc_await_copies(3);
}
#else
__MINICC_INLINE void __pipeline_memcpy_async(void *__to, const void *__from, size_t __size,
                                             size_t __zeros = 0) {
    __builtin_memcpy(__to, __from, __size - __zeros);
    __builtin_memset((char *)__to + __size - __zeros, 0, __zeros);
}
__MINICC_INLINE void __pipeline_commit() {}
__MINICC_INLINE void __pipeline_wait_prior(size_t) {}
#endif

#endif
#endif
