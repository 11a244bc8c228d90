// Every kind of group, against what each thread can work out alone.
// flags:
// flags: -O2 -arch=sm_80
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_pipeline.h>
#include <stdio.h>

namespace cg = cooperative_groups;

__managed__ int checks;
#define CHECK(condition) ((condition) ? (void)atomicAdd(&checks, 1) : (void)printf("line %d fails\n", __LINE__))

template <unsigned Size> __device__ void check_tile(const cg::thread_block &block) {
    auto tile = cg::tiled_partition<Size>(block);
    int rank = tile.thread_rank(), own = block.thread_rank(), first = own - rank, size = Size;
    CHECK(rank == own % size && tile.meta_group_rank() == own / Size && tile.meta_group_size() == 256 / Size);
    CHECK(cg::reduce(tile, own, cg::plus<int>()) == first * size + size * (size - 1) / 2);
    CHECK(cg::reduce(tile, own + 0.5, cg::greater<double>()) == first + size - 0.5);
    CHECK(cg::inclusive_scan(tile, rank) == rank * (rank + 1) / 2);
    CHECK(cg::exclusive_scan(tile, 2) == 2 * rank);
    CHECK(tile.shfl(own, size - 1) == first + size - 1);
    CHECK(tile.any(rank == size - 1) && tile.all(rank < size) && !tile.all(rank));
}

__device__ int sum_through_memory(cg::thread_group group, int *memory, int value) {
    memory[group.thread_rank()] = value;
    group.sync();
    int sum = 0;
    for (unsigned i = 0; i < group.size(); i++) sum += memory[i];
    group.sync();
    return sum;
}

__global__ void groups(const int *numbers) {
    __shared__ int memory[256];
    __shared__ cg::block_tile_memory<256> scratch;
    cg::thread_block block = cg::this_thread_block(scratch);
    int own = block.thread_rank();
    CHECK(own == threadIdx.y * 16 + threadIdx.x && block.size() == 256);
    check_tile<1>(block), check_tile<4>(block), check_tile<32>(block), check_tile<64>(block), check_tile<128>(block);

    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto eight = cg::tiled_partition<8>(warp);
    CHECK(eight.ballot(own % 2) == 0xaa && eight.match_any(own / 4) == (own & 4 ? 0xf0 : 0x0f));
    CHECK(eight.shfl_down(own, 3) == (own % 8 < 5 ? own + 3 : own) && eight.meta_group_size() == 4);
    CHECK(sum_through_memory(block, memory, 1) == 256);
    CHECK(sum_through_memory(cg::tiled_partition(block, 16), memory + own / 16 * 16, own / 16) == own / 16 * 16);

    int lane = own % 32;
    cg::coalesced_group thirds = cg::labeled_partition(warp, lane % 3);
    CHECK(thirds.size() == (lane % 3 < 2 ? 11 : 10) && thirds.thread_rank() == lane / 3);
    CHECK(thirds.shfl(lane, 2) == lane % 3 + 6 && thirds.shfl_up(lane, 1) == (lane < 3 ? lane : lane - 3));
    CHECK(thirds.ballot(lane < 9) == 7 && cg::reduce(thirds, 1, cg::plus<int>()) == thirds.size());
    CHECK(cg::exclusive_scan(cg::binary_partition(warp, lane > 4), 1) == (lane > 4 ? lane - 5 : lane));
    if (lane % 4 == 1) {
        cg::coalesced_group active = cg::coalesced_threads();
        CHECK(active.size() <= 8 && active.shfl(lane, active.thread_rank()) == lane);
    }

    block.sync();
    cg::memcpy_async(block, memory, numbers, sizeof memory);
    cg::wait(block);
    CHECK(memory[255 - own] == 255 - own);
    block.sync();
    __pipeline_memcpy_async(&memory[own], &numbers[own ^ 1], sizeof(int));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    CHECK(memory[own] == (own ^ 1));
}

__global__ void rotate(int *values) {
    cg::grid_group grid = cg::this_grid();
    int own = grid.thread_rank(), size = grid.size();
    for (int round = 0; round < 3; round++) {
        int next = values[(own + 50) % size];
        grid.sync();
        values[own] = next;
        cg::sync(grid);
    }
    CHECK(grid.is_valid() && values[own] == (own + 150) % size);
}

int main() {
    int *numbers;
    cudaMallocManaged(&numbers, 256 * sizeof(int));
    for (int i = 0; i < 256; i++) numbers[i] = i;
    groups<<<2, dim3(16, 16)>>>(numbers);
    void *arguments[] = {&numbers};
    cudaLaunchCooperativeKernel((void *)rotate, 4, 64, arguments);
    cudaError_t result = cudaDeviceSynchronize();
    printf("%s, %d checks\n", cudaGetErrorName(result), checks);
}
