// Calls what earlier releases built, on memory of its own.
#include <cstdio>

extern "C" void from_object(const int *), from_archive(const int *), from_library(const int *);
extern "C" __global__ void twice(int *);

__global__ void fill(int *values) { values[threadIdx.x] = threadIdx.x; }

int main() {
    int *values;
    cudaMalloc(&values, 64 * sizeof *values);
    fill<<<1, 64>>>(values);
    from_object(values);
    twice<<<2, 32>>>(values);
    from_archive(values);
    from_library(values);
}
