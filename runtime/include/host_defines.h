/* CUDA's keywords. To a compiler that knows no CUDA they mean nothing, so both can share a header. */
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#ifdef __CUDACC__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __grid_constant__ __attribute__((grid_constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(n) __attribute__((maxnreg(n)))
#define __cluster_dims__(...) __attribute__((cluster_dims(__VA_ARGS__)))
#define __block_size__(...) __attribute__((block_size(__VA_ARGS__)))
#define __annotate__(a) __attribute__((a))
#else
/* Programs often define these two themselves for a host compiler. */
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)
#define __maxnreg__(n)
#define __cluster_dims__(...)
#define __block_size__(...)
#define __annotate__(a)
#endif

#define __forceinline__ __inline__ __attribute__((always_inline))
#define __no_return__ __attribute__((noreturn))
#define __thread__ __thread
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __location__(a) __annotate__(a)
#define __device_builtin_texture_type__ __location__(device_builtin_texture_type)
#define __device_builtin_surface_type__ __location__(device_builtin_surface_type)

/* Hints, and what matters only to other systems. */
#define __inline_hint__
#define __nv_pure__
#define __local_maxnreg__(n)
#define __device_builtin__
#define __cudart_builtin__
#define __specialization_static
#define __import__
#define __export__
#define __cdecl
#define CUDARTAPI
#define CUDARTAPI_CDECL
#define CUDART_CB
#define CUDART_DEVICE __device__

/* Whether the target is such as sm_90a, or of the family of sm_100f. sm_101 is a family by itself. */
#define __CUDA_ARCH_HAS_FEATURE__(feature) __CUDA_ARCH_FEAT_##feature
#ifdef __CUDA_ARCH_SPECIFIC__
#define __CUDA_HAS_ARCH_SPECIFIC(n) (__CUDA_ARCH_SPECIFIC__ == 10 * (n))
#else
#define __CUDA_HAS_ARCH_SPECIFIC(n) 0
#endif
#ifdef __CUDA_ARCH_FAMILY_SPECIFIC__
#define __CUDA_HAS_ARCH_FAMILY_SPECIFIC(n)               \
    ((n) == 101 || __CUDA_ARCH_FAMILY_SPECIFIC__ == 1010 \
         ? __CUDA_ARCH_FAMILY_SPECIFIC__ == 10 * (n)     \
         : __CUDA_ARCH_FAMILY_SPECIFIC__ >= 10 * (n) && __CUDA_ARCH_FAMILY_SPECIFIC__ < 10 * (n) + 100)
#else
#define __CUDA_HAS_ARCH_FAMILY_SPECIFIC(n) 0
#endif

/* NVIDIA's library headers expect these. Nothing is deprecated here. */
#define __NV_SILENCE_DEPRECATION_BEGIN
#define __NV_SILENCE_DEPRECATION_END

#endif
