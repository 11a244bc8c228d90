// Blocks of a cluster meet, and use each other's shared memory; and a grid waits for the one before it.
// flags: -arch=sm_90 -O2
// flags: -arch=sm_90 -g
// flags: -arch=sm_90 -fsanitize=kernel
#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

__global__ void __cluster_dims__(2, 2) rotate(int *out) {
    __shared__ int fixed[40];
    extern __shared__ int total[];
    cg::cluster_group cluster = cg::this_cluster();
    unsigned rank = cluster.block_rank(), next = (rank + 1) % cluster.num_blocks();
    fixed[threadIdx.x] = 100 * (blockIdx.y * gridDim.x + blockIdx.x) + threadIdx.x;
    if (!threadIdx.x) *total = 0;
    if (threadIdx.x >= 36) return; // nobody waits for these
    cluster.sync();
    int *theirs = cluster.map_shared_rank(fixed, next);
    atomicAdd(cluster.map_shared_rank(total, 0), theirs[35 - threadIdx.x] * (rank + 1));
    if (cluster.query_shared_rank(theirs) != next || !__isClusterShared(theirs) || __isClusterShared(out)) __trap();
    cluster.barrier_arrive();
    cluster.barrier_wait();
    if (!cluster.thread_rank()) out[__clusterIdx().x] = *total;
}

// Each block sends a pair to the next, whose mbarrier counts the bytes.
__global__ void send(int *out) {
    __shared__ alignas(8) unsigned long long barrier;
    __shared__ alignas(8) int pair[2];
    unsigned own = __cvta_generic_to_shared(&barrier), rank, size, there, to;
    asm("mov.u32 %0, %%cluster_ctarank; mov.u32 %1, %%cluster_nctarank;" : "=r"(rank), "=r"(size));
    asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.mbarrier_init.release.cluster;" ::"r"(own) : "memory");
    asm volatile("barrier.cluster.arrive.aligned; barrier.cluster.wait.aligned;" ::: "memory");
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(there) : "r"(own), "r"((rank + 1) % size));
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(to) : "r"((unsigned)__cvta_generic_to_shared(pair)), "r"((rank + 1) % size));
    asm volatile("st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v2.b32 [%0], {%1, %2}, [%3];" ::"r"(to),
                 "r"(blockIdx.x), "r"(size), "r"(there) : "memory");
    asm volatile("{ .reg .pred done; mbarrier.arrive.expect_tx.shared.b64 _, [%0], 8;\n"
                 "again: mbarrier.try_wait.parity.acquire.cluster.shared.b64 done, [%0], 0; @!done bra again; }" ::"r"(own) : "memory");
    out[blockIdx.x] = 10 * pair[0] + pair[1];
    cudaTriggerProgrammaticLaunchCompletion();
    cg::this_cluster().sync();
}

__global__ void sum(int *out) {
    cudaGridDependencySynchronize();
    for (int i = 1; i < 6; i++) out[0] += out[i];
}

static cudaError_t launch(void (*kernel)(int *), int *out, unsigned blocks, cudaLaunchAttribute attribute) {
    cudaLaunchConfig_t config = {blocks, 1, 0, 0, &attribute, 1};
    return cudaLaunchKernelEx(&config, kernel, out);
}

static cudaLaunchAttribute of_size(unsigned size) {
    cudaLaunchAttribute attribute = {cudaLaunchAttributeClusterDimension};
    attribute.val.clusterDim = {size, 1, 1};
    return attribute;
}

int main() {
    int *out;
    cudaMallocManaged(&out, 16 * sizeof *out);
    rotate<<<dim3(6, 2), 40, 4>>>(out);
    cudaDeviceSynchronize();
    printf("rotate %d %d %d\n", out[0], out[1], out[2]);

    cudaLaunchAttribute early = {cudaLaunchAttributeProgrammaticStreamSerialization};
    early.val.programmaticStreamSerializationAllowed = 1;
    launch(send, out, 6, of_size(3));
    launch(sum, out, 1, early);
    printf("%s: ", cudaGetErrorName(cudaDeviceSynchronize()));
    printf("sum %d of ... %d %d %d %d %d\n", out[0], out[1], out[2], out[3], out[4], out[5]);

    printf("uneven: %s\n", cudaGetErrorName(launch(send, out, 7, of_size(2))));
    printf("not its own: %s\n", cudaGetErrorName(launch(rotate, out, 4, of_size(4))));
    printf("large: %s", cudaGetErrorName(launch(send, out, 16, of_size(16))));
    cudaFuncSetAttribute(send, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    printf(", then %s\n", cudaGetErrorName(launch(send, out, 16, of_size(16))));
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, rotate);
    cudaDeviceSynchronize();
    printf("%d, required %d by %d\n", out[0], attributes.requiredClusterWidth, attributes.requiredClusterHeight);
}
