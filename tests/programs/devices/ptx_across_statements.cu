// The asm statements of a function are one piece of PTX: a register that one declares is known to the next.
// flags:
// flags: -O2 -g
#include <cstdio>

__global__ void classify(const int *in, int *out) {
  int value = in[threadIdx.x], result;
  asm volatile(".reg .pred negative;");
  asm volatile(".reg .s32 doubled;");
  asm volatile("setp.lt.s32 negative, %0, 0;" ::"r"(value));
  asm volatile("add.s32 doubled, %0, %0;" ::"r"(value));
  asm volatile("selp.s32 %0, -1, doubled, negative;" : "=r"(result));
  out[threadIdx.x] = result;
}

int main() {
  int *cells;
  cudaMallocManaged(&cells, 8 * sizeof *cells);
  for (int i = 0; i < 4; i++) cells[i] = i * 7 - 9;
  classify<<<1, 4>>>(cells, cells + 4);
  if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return 1;
  printf("%d %d %d %d\n", cells[4], cells[5], cells[6], cells[7]);
}
