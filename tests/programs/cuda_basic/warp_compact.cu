// Warp shuffles and votes: reduction, inclusive scan, broadcast and ballot-based stream compaction.
// flags:
// flags: -O2
#include <stdio.h>
#include <stdlib.h>

#define FULL_MASK 0xffffffffu
#define THREADS 128
#define BLOCKS 12
#define N (THREADS * BLOCKS)
#define WARPS (N / 32)

typedef struct { int sum, kept, any_big, all_big; unsigned ballot; float peak; double mean; } WarpInfo;

__inline__ __device__ int warpReduceSum(int v)
{
    for (int offset = warpSize / 2; offset > 0; offset /= 2) v += __shfl_down_sync(FULL_MASK, v, offset);
    return v; /* valid in lane 0 */
}

__inline__ __device__ int warpScan(int v, int lane)
{
#pragma unroll
    for (int d = 1; d < 32; d <<= 1) {
        int up = __shfl_up_sync(FULL_MASK, v, d);
        if (lane >= d) v += up;
    }
    return v;
}

__global__ void per_warp(const int *in, int *scan, int *packed, WarpInfo *info)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % warpSize, warp = i / warpSize;
    int v = in[i];
    WarpInfo w;
    w.sum = warpReduceSum(v);
    int running = warpScan(v, lane);
    scan[i] = running;
    w.mean = __shfl_sync(FULL_MASK, running / 32.0, 31);
    w.peak = sqrtf((float)v);
    for (int m = 16; m; m >>= 1) w.peak = fmaxf(w.peak, __shfl_xor_sync(FULL_MASK, w.peak, m));
    w.any_big = __any_sync(FULL_MASK, v > 980) != 0;
    w.all_big = __all_sync(FULL_MASK, v > 20) != 0;

    bool keep = v % 3 == 0;
    w.ballot = __ballot_sync(FULL_MASK, keep);
    w.kept = __popc(w.ballot);
    packed[i] = -1;
    __syncwarp();
    if (keep) packed[warp * 32 + __popc(w.ballot & ((1u << lane) - 1))] = v;
    if (lane == 0) info[warp] = w;
}

int main(int argc, char **argv)
{
    static int in[N], scan[N], packed[N];
    WarpInfo info[WARPS], *d_info;
    unsigned seed = 31337;
    for (int i = 0; i < N; i++) {
        seed = seed * 214013u + 2531011u;
        in[i] = (seed >> 16) % 1000;
    }
    int *d_buf;
    if (cudaMalloc(&d_buf, 3 * sizeof in) || cudaMalloc(&d_info, sizeof info)) return 1;
    cudaMemcpy(d_buf, in, sizeof in, cudaMemcpyHostToDevice);
    per_warp<<<BLOCKS, THREADS>>>(d_buf, d_buf + N, d_buf + 2 * N, d_info);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    cudaMemcpy(scan, d_buf + N, sizeof scan, cudaMemcpyDeviceToHost);
    cudaMemcpy(packed, d_buf + 2 * N, sizeof packed, cudaMemcpyDeviceToHost);
    cudaMemcpy(info, d_info, sizeof info, cudaMemcpyDeviceToHost);

    for (int w = 0; w < WARPS; w += 5)
        printf("warp %d: sum %d mean %.5g peak %.5g any %d all %d ballot h%08x kept %d\n", w, info[w].sum,
               info[w].mean, info[w].peak, info[w].any_big, info[w].all_big, info[w].ballot, info[w].kept);
    printf("last warp keeps:");
    for (int i = 0; i < info[WARPS - 1].kept; i++) printf(" %d", packed[N - 32 + i]);
    unsigned h1 = 0, h2 = 0;
    for (int i = 0; i < N; i++) h1 = h1 * 33 + scan[i], h2 = h2 * 33 + packed[i];
    printf("\nscan hash h%08x packed hash h%08x\n", h1, h2);
    cudaFree(d_buf);
    cudaFree(d_info);
    return 0;
}
