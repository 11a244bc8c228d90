// Kernels instantiated on lambdas get the same name on host and device, whatever lambdas precede them.
// flags:
// flags: -O2
#include <cstdio>

constexpr int count = 4;

template <class Step> __global__ void apply(int *cells, Step step) {
  cells[threadIdx.x] = step(cells[threadIdx.x]);
}

template <class Body> void run_now(Body body) { body(); }

template <int Shift> void shift_left(int *cells) {
  apply<<<1, count>>>(cells, [] __device__(int v) { return v << Shift; });
}

static void show(const char *label, const int *cells) {
  int seen[count] = {};
  cudaMemcpy(seen, cells, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%s: %d %d %d %d\n", label, seen[0], seen[1], seen[2], seen[3]);
}

int main() {
  int start[count] = {1, 2, 3, 4}, *cells;
  cudaMalloc(&cells, sizeof start);
  cudaMemcpy(cells, start, sizeof start, cudaMemcpyHostToDevice);

  auto host_only = [](int v) { return v * 100; };
  int bias = host_only(2);
  auto add = [bias] __device__(int v) { return v + bias; };
  auto negate = [] __device__(int v) { return -v; };
  run_now([&] { bias = 7; });

  apply<<<1, count>>>(cells, negate);
  show("negate", cells);
  apply<<<1, count>>>(cells, add);
  show("add", cells);
  run_now([&] {
    int factor = bias;
    apply<<<1, count>>>(cells, [factor] __device__(int v) { return v * factor; });
  });
  show("nested", cells);
  shift_left<3>(cells);
  shift_left<1>(cells);
  show("shifted", cells);
  return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess;
}
