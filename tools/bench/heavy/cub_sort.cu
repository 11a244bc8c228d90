// CUB's radix sort of pairs.
#include <cstdio>
#include <cub/device/device_radix_sort.cuh>

int main() {
    const int count = 20000;
    float *keys;
    int *values;
    cudaMallocManaged(&keys, 2 * count * sizeof *keys);
    cudaMallocManaged(&values, 2 * count * sizeof *values);
    for (int i = 0; i < count; i++) keys[i] = i * 7919 % 20011, values[i] = i;
    void *scratch = nullptr;
    size_t size = 0;
    for (int pass = 0; pass < 2; pass++) {
        if (pass) cudaMalloc(&scratch, size);
        cub::DeviceRadixSort::SortPairs(scratch, size, keys, keys + count, values, values + count, count);
    }
    cudaDeviceSynchronize();
    printf("%g %d\n", keys[count + 1234], values[count + 1234]);
}
