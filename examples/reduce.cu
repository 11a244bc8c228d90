// One kernel template that sums or finds a maximum, given a lambda. It reduces within each warp by shuffles,
// and across warps through shared memory.
//
//     minicc -O2 examples/reduce.cu -o reduce && ./reduce
#include <iostream>
#include <numeric>
#include <vector>

constexpr int block_size = 256;

template <class T, class Combine> __device__ T reduce_warp(T value, Combine combine) {
    for (int distance = 16; distance > 0; distance /= 2)
        value = combine(value, __shfl_down_sync(0xffffffff, value, distance));
    return value;
}

template <class T, class Combine>
__global__ void reduce_block(T *values, int count, T identity, Combine combine) {
    __shared__ T of_warp[block_size / 32];
    T value = identity;
    for (int i = threadIdx.x; i < count; i += block_size) value = combine(value, values[i]);
    value = reduce_warp(value, combine);
    if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
    __syncthreads();
    if (threadIdx.x >= 32) return;
    value = reduce_warp(threadIdx.x < block_size / 32 ? of_warp[threadIdx.x] : identity, combine);
    if (threadIdx.x == 0) values[0] = value;
}

static void check(cudaError_t error) {
    if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
}

template <class T, class Combine> T reduce(const std::vector<T> &values, T identity, Combine combine) {
    T *on_device, result;
    check(cudaMalloc(&on_device, values.size() * sizeof(T)));
    check(cudaMemcpy(on_device, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
    reduce_block<<<1, block_size>>>(on_device, values.size(), identity, combine);
    check(cudaGetLastError());
    check(cudaMemcpy(&result, on_device, sizeof result, cudaMemcpyDeviceToHost));
    check(cudaFree(on_device));
    return result;
}

int main() {
    std::vector<int> values(1000);
    std::iota(values.begin(), values.end(), 1);
    int sum = reduce(values, 0, [] __device__(int a, int b) { return a + b; });
    int largest = reduce(values, INT_MIN, [] __device__(int a, int b) { return max(a, b); });
    std::cout << "sum " << sum << ", largest " << largest << '\n';
}
