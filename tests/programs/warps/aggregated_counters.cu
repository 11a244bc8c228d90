// Lanes that call from one branch elect a leader and share one atomic. A call from another branch is another group.
// flags: -O0
// flags: -O2
// flags: -O2 -g
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>

namespace cg = cooperative_groups;

__device__ int next_slot(int *count) {
  unsigned lanes = __activemask(), lane = threadIdx.x % 32;
  int leader = __ffs(lanes) - 1, base = 0;
  if (lane == leader) base = atomicAdd(count, __popc(lanes));
  return __shfl_sync(lanes, base, leader) + __popc(lanes & ((1u << lane) - 1));
}

__global__ void sort_out(int *counts, int *slots) {
  for (int turn = 0; turn < threadIdx.x % 4; turn++) {
    if ((threadIdx.x + turn) % 3) slots[next_slot(counts)]++;
    else slots[100 + next_slot(counts + 1)]++;
  }
  if (threadIdx.x % 5 == 0) {
    auto together = cg::coalesced_threads();
    unsigned sum = cg::reduce(together, threadIdx.x, cg::plus<unsigned>());
    if (together.thread_rank() == 0) atomicAdd(counts + 2, sum);
  }
}

int main() {
  int *counts;
  cudaMallocManaged(&counts, 203 * sizeof *counts);
  cudaMemset(counts, 0, 203 * sizeof *counts);
  sort_out<<<1, 48>>>(counts, counts + 3);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int once = 0;
  for (int i = 0; i < 200; i++) once += counts[3 + i] == 1;
  printf("%d and %d slots, %d used once, sum %d\n", counts[0], counts[1], once, counts[2]);
}
