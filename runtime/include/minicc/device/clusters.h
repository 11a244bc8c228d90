// Clusters of blocks, which see each other's shared memory, and grids that start before the last has ended.
#pragma once

#if __MINICC_SINCE(900)
// clang-format off
#define __MINICC_AXES(name, symbol)                                                                         \
    __device__ unsigned name##_x() __asm__("device.register." symbol ".x"),                                 \
        name##_y() __asm__("device.register." symbol ".y"), name##_z() __asm__("device.register." symbol ".z"); \
    __MINICC_INLINE dim3 name() { return dim3(name##_x(), name##_y(), name##_z()); }
__MINICC_AXES(__clusterIdx, "clusterid")
__MINICC_AXES(__clusterGridDimInClusters, "nclusterid")
__MINICC_AXES(__clusterRelativeBlockIdx, "cluster_ctaid")
__MINICC_AXES(__clusterDim, "cluster_nctaid")
#undef __MINICC_AXES
// clang-format on
__device__ unsigned __clusterRelativeBlockRank() __asm__("device.register.cluster_ctarank");
__device__ unsigned __clusterSizeInBlocks() __asm__("device.register.cluster_nctarank");
__device__ unsigned __clusterDimIsSpecified() __asm__("device.register.is_explicit_cluster");

__device__ void __cluster_barrier_arrive() __asm__("device.cluster_barrier.arrive");
__device__ void __cluster_barrier_arrive_relaxed() __asm__("device.cluster_barrier.arrive_relaxed");
__device__ void __cluster_barrier_wait() __asm__("device.cluster_barrier.wait");
__device__ void __threadfence_cluster() __asm__("device.fence.sc.cluster");

__device__ unsigned __isCtaShared(const void *) __asm__("device.is_in_space.shared");
__device__ unsigned __isClusterShared(const void *) __asm__("device.is_in_cluster");
__device__ void *__cluster_map_shared_rank(const void *, unsigned) __asm__("device.map_to_block");
__device__ unsigned __cluster_query_shared_rank(const void *) __asm__("device.block_of");
__MINICC_INLINE uint2 __cluster_map_shared_multicast(const void *__address, unsigned __blocks) {
    return {(unsigned)__cvta_generic_to_shared(__address), __blocks};
}
#endif

// As with nvcc, these are declared for all architectures, and a call that a kernel reaches needs sm_90.
__device__ void cudaGridDependencySynchronize() __asm__("device.grid_dependence.wait");
__device__ void cudaTriggerProgrammaticLaunchCompletion() __asm__("device.grid_dependence.launch_dependents");
