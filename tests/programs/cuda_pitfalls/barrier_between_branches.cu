// A barrier between two tests of one per-thread condition is not copied into the branches, even via a call.
// flags:
// flags: -O2
#include <cstdio>

constexpr int threads = 96;

__device__ __noinline__ void meet() { __syncthreads(); }

__global__ void relay(int *out, int stride, int rounds) {
  __shared__ int slots[threads];
  int me = threadIdx.x, carried = me;
  bool sender = me % stride == 0;
  for (int round = 0; round < rounds; round++) {
    if (sender)
      slots[me] = carried * 3 + round;
    __syncthreads();
    if (sender)
      carried += 1;
    else
      slots[me] = slots[(me / stride * stride + 11 * stride) % threads] + me;
    meet();
    if (sender)
      carried += slots[(me + 13 * stride + 1) % threads];
    else
      carried ^= slots[threads - 1 - me];
    meet();
  }
  out[me] = carried;
}

int main() {
  int *out, seen[threads] = {};
  cudaMalloc(&out, sizeof seen);
  for (int stride = 2; stride <= 4; stride++) {
    relay<<<1, threads>>>(out, stride, 4);
    cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (int v : seen)
      hash = hash * 31 + v;
    printf("stride %d: %d %d %d hash %u\n", stride, seen[0], seen[1], seen[threads - 1], hash);
  }
  return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess;
}
