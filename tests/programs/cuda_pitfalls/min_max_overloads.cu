// Unqualified min and max exist on host and device, keep wide and mixed types, and coexist with std::min.
// flags:
// flags: -O2
#include <algorithm>
#include <cstdio>

struct Results {
  long long wide;
  unsigned long long length;
  unsigned mixed_sign;
  double mixed_real;
  float narrow_real;
  int promoted, widths;
};

__host__ __device__ Results compute(int small, long long big, float ratio) {
  Results r;
  r.wide = max(big, -big);
  r.length = min(size_t(big) * 2, size_t(big) + 9);
  r.mixed_sign = max(small, 6u);
  r.mixed_real = min(ratio, 0.125);
  r.narrow_real = max(ratio, -ratio);
  r.promoted = min(short(small), char(40));
  r.widths = sizeof(max(ratio, ratio)) * 100 + sizeof(max(ratio, 1.0)) * 10 + sizeof(min('a', 'b'));
  return r;
}

__global__ void on_device(Results *out, int small, long long big, float ratio) {
  *out = compute(small, big, ratio);
}

static void show(const char *side, const Results &r) {
  printf("%s: %lld %llu %u %.3f %.3f %d %d\n", side, r.wide, r.length, r.mixed_sign, r.mixed_real,
         r.narrow_real, r.promoted, r.widths);
}

static int clamp_with_std(int v, size_t limit) {
  using namespace std;
  return max(0, min(v, int(min(limit, size_t(64))))) + std::min({9, v, 4});
}

int main() {
  Results *out, seen = {};
  cudaMalloc(&out, sizeof seen);
  on_device<<<max(1, min(1, 8)), 1>>>(out, -2, 5000000000LL, 0.5f);
  cudaMemcpy(&seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  show("host", compute(-2, 5000000000LL, 0.5f));
  show("device", seen);
  printf("std: %d %d\n", clamp_with_std(90, 1000), clamp_with_std(-3, 10));
  return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess;
}
