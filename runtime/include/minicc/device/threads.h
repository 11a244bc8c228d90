// A thread's place in the grid, barriers, fences and clocks.
#pragma once

// These have no storage: the compiler reads the special registers wherever one is named.
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
static constexpr int warpSize __attribute__((device_builtin)) = 32; // which a program may define again

__device__ void __minicc_barrier(int) __asm__("llvm.nvvm.barrier.cta.sync.aligned.all");
__device__ int __minicc_barrier_count(int, bool) __asm__("llvm.nvvm.barrier.cta.red.popc.aligned.all");
__device__ bool __minicc_barrier_and(int, bool) __asm__("llvm.nvvm.barrier.cta.red.and.aligned.all");
__device__ bool __minicc_barrier_or(int, bool) __asm__("llvm.nvvm.barrier.cta.red.or.aligned.all");

__MINICC_INLINE void __syncthreads() { __minicc_barrier(0); }
__MINICC_INLINE int __syncthreads_count(int __predicate) { return __minicc_barrier_count(0, __predicate); }
__MINICC_INLINE int __syncthreads_and(int __predicate) { return __minicc_barrier_and(0, __predicate); }
__MINICC_INLINE int __syncthreads_or(int __predicate) { return __minicc_barrier_or(0, __predicate); }
__MINICC_INLINE int syncthreads_count(bool __predicate) { return __syncthreads_count(__predicate); }
__MINICC_INLINE bool syncthreads_and(bool __predicate) { return __syncthreads_and(__predicate); }
__MINICC_INLINE bool syncthreads_or(bool __predicate) { return __syncthreads_or(__predicate); }
__device__ void __barrier_sync(unsigned) __MINICC_PTX("barrier.sync");
__device__ void __barrier_sync_count(unsigned, unsigned) __asm__("llvm.nvvm.barrier.cta.sync.count");

__device__ void __threadfence_block() __MINICC_PTX("membar.cta");
__device__ void __threadfence() __MINICC_PTX("membar.gl");
__device__ void __threadfence_system() __MINICC_PTX("membar.sys");

__device__ long long clock64() __asm__("llvm.nvvm.read.ptx.sreg.clock64");
__device__ clock_t clock() __asm__("llvm.nvvm.read.ptx.sreg.clock64");
#if __MINICC_SINCE(700)
__device__ void __nanosleep(unsigned) __MINICC_PTX("nanosleep.u32");
#endif

__device__ __attribute__((noreturn)) void __trap() __asm__("llvm.trap");
__device__ void __brkpt() __MINICC_PTX("brkpt");

// It counts an event for a profiler, and has no other effect.
__MINICC_INLINE void __prof_trigger(int) {}
