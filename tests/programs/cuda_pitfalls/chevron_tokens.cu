// <<< and >>> are launch brackets only in a launch: elsewhere they split into operators and angle brackets.
// flags:
// flags: -O2
#include <cstdio>

template <class T> struct Box {
  T inside;
};

template <class T> class Digits;
template <class T> __host__ __device__ Digits<T> operator<<(Digits<T> left, int digit);

template <class T> class Digits {
  T value = 0;
  friend __host__ __device__ Digits operator<<<>(Digits left, int digit);

public:
  __host__ __device__ T get() const { return value; }
};

template <class T> __host__ __device__ Digits<T> operator<<(Digits<T> left, int digit) {
  left.value = left.value * 10 + digit;
  return left;
}

template <class T> constexpr int depth = 0;
template <class T> constexpr int depth<Box<T>> = 1 + depth<T>;

template <class T> __global__ void unwrap(T boxes, int *out) {
  Digits<int> digits = Digits<int>() << boxes.inside.inside.inside << int(gridDim.x);
  if (blockIdx.x == 0 && threadIdx.x == 0)
    *out = operator<<<int>(digits, int(blockDim.x)).get();
}

int main() {
  Box<Box<Box<int>>> boxes = {{{7}}};
  int *out, seen[2] = {}, eight = 8;
  cudaMalloc(&out, sizeof seen);
  unwrap<Box<Box<Box<int>>>><<<depth<Box<Box<Box<int>>>>, eight >> 1>>>(boxes, out);
  unwrap<<<1 << 1, (depth<Box<Box<Box<Box<Box<char>>>>>>)>>>(boxes, out + 1);
  cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  printf("device: %d %d\n", seen[0], seen[1]);
  printf("host: %ld\n", operator<<<long>(Digits<long>() << 4, 2).get());
  return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess;
}
