// cooperative_groups thread_block, tiled_partition and reduce, with 64 KB of dynamic shared memory by cudaFuncSetAttribute.
// flags:
// flags: -O2
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>
#include <vector>

namespace cg = cooperative_groups;

constexpr int kRows = 6, kCols = 16384, kThreads = 256;

struct RowStats {
    float peak, denominator, entropy;
    int above[kThreads / 64];
};

template <typename T, typename Op>
__device__ T block_reduce(const cg::thread_block &block, T value, Op op)
{
    __shared__ T partial[kThreads / 32];
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    value = cg::reduce(warp, value, op);
    if (warp.thread_rank() == 0) partial[warp.meta_group_rank()] = value;
    block.sync();
    value = partial[0];
    for (unsigned w = 1; w < warp.meta_group_size(); ++w) value = op(value, partial[w]);
    cg::sync(block);
    return value;
}

__global__ void softmax(float *data, RowStats *stats)
{
    extern __shared__ float row[];
    cg::thread_block block = cg::this_thread_block();
    const int rank = block.thread_rank(), r = block.group_index().x;
    float peak = -1e30f, sum = 0.0f, entropy = 0.0f;
    for (int c = rank; c < kCols; c += block.size()) row[c] = data[r * kCols + c];
    block.sync();
    for (int c = kCols - 1 - rank; c >= 0; c -= block.size()) peak = fmaxf(peak, row[c]);
    peak = block_reduce(block, peak, cg::greater<float>());
    for (int c = rank; c < kCols; c += block.size()) sum += expf(row[c] - peak);
    sum = block_reduce(block, sum, cg::plus<float>());
    int above = 0;
    for (int c = rank; c < kCols; c += block.size()) {
        float p = expf(row[c] - peak) / sum;
        data[r * kCols + c] = p;
        entropy -= p * logf(p);
        above += row[c] > 1.0f;
    }
    entropy = block_reduce(block, entropy, cg::plus<float>());

    auto tile = cg::tiled_partition<16>(block);
    for (int d = tile.size() / 2; d > 0; d /= 2) above += tile.shfl_down(above, d);
    if (tile.thread_rank() == 0) atomicAdd(&stats[r].above[tile.meta_group_rank() / 4], above);
    if (rank == 0) stats[r].peak = peak, stats[r].denominator = sum, stats[r].entropy = entropy;
}

int main()
{
    std::vector<float> data(kRows * kCols);
    unsigned seed = 8;
    for (size_t i = 0; i < data.size(); ++i) {
        seed = seed * 1664525u + 1013904223u;
        data[i] = (seed >> 20) / 2048.0f * (1 + i / kCols);
    }
    float *d_data;
    RowStats *d_stats, stats[kRows];
    const size_t bytes = data.size() * sizeof(float), shared = kCols * sizeof(float);
    cudaMalloc(&d_data, bytes);
    cudaMalloc(&d_stats, sizeof stats);
    cudaMemcpy(d_data, data.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemset(d_stats, 0, sizeof stats);

    cudaError_t opt_in = cudaFuncSetAttribute(softmax, cudaFuncAttributeMaxDynamicSharedMemorySize, shared);
    softmax<<<kRows, kThreads, shared>>>(d_data, d_stats);
    printf("opt-in to %zu bytes: %s, launch: %s\n", shared, cudaGetErrorName(opt_in), cudaGetErrorName(cudaGetLastError()));
    cudaMemcpy(data.data(), d_data, bytes, cudaMemcpyDeviceToHost);
    if (cudaMemcpy(stats, d_stats, sizeof stats, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    for (int r = 0; r < kRows; ++r) {
        const RowStats &s = stats[r];
        printf("row %d: peak %.5g denominator %.5g entropy %.5g scaled p[100] %.5g above %d %d %d %d\n", r, s.peak,
               s.denominator, s.entropy, data[r * kCols + 100] * kCols, s.above[0], s.above[1], s.above[2], s.above[3]);
    }
    cudaFree(d_data);
    cudaFree(d_stats);
    return 0;
}
