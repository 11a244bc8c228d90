// A thread's place in the grid, barriers, fences and clocks.
#pragma once

// These have no storage: the compiler reads the special registers wherever one is named.
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
static constexpr int warpSize __attribute__((device_builtin)) = 32; // which a program may define again
__device__ unsigned __minicc_lane() __asm__("device.register.laneid");

__device__ void __syncthreads() __asm__("device.barrier");
__device__ int __syncthreads_count(int) __asm__("device.voting_barrier.popc");
__device__ int __syncthreads_and(int) __asm__("device.voting_barrier.and");
__device__ int __syncthreads_or(int) __asm__("device.voting_barrier.or");
__MINICC_INLINE int syncthreads_count(bool __predicate) { return __syncthreads_count(__predicate); }
__MINICC_INLINE bool syncthreads_and(bool __predicate) { return __syncthreads_and(__predicate); }
__MINICC_INLINE bool syncthreads_or(bool __predicate) { return __syncthreads_or(__predicate); }
__device__ void __barrier_sync(unsigned) __asm__("device.named_barrier");
__device__ void __barrier_sync_count(unsigned, unsigned) __asm__("device.counted_barrier.sync");

__device__ void __threadfence_block() __asm__("device.fence.sc.cta");
__device__ void __threadfence() __asm__("device.fence.sc.gpu");
__device__ void __threadfence_system() __asm__("device.fence.sc.sys");

__device__ long long clock64() __asm__("device.clock");
extern "C" __device__ clock_t clock() noexcept __asm__("device.clock");
#if __MINICC_SINCE(700)
__device__ void __nanosleep(unsigned) __asm__("device.sleep");
#endif

__device__ __attribute__((noreturn)) void __trap() __asm__("llvm.trap");
__device__ void __brkpt() __asm__("llvm.debugtrap");

// It counts an event for a profiler, and has no other effect.
__MINICC_INLINE void __prof_trigger(int) {}
