// Threads that take a loop's turns together still leave it at different ones, each with its own counter.
// flags: -O2 -march=native
#include <stdio.h>

__global__ void strided(unsigned *out, const unsigned *in, unsigned count) {
    unsigned t = threadIdx.x, sum = 0, i;
    for (i = t; i < count; i += blockDim.x) sum += in[i];
    __syncthreads();
    out[t] = sum * 1000 + i;
}

int main() {
    enum { THREADS = 32, COUNT = 75 };
    unsigned *in, *out;
    cudaMallocManaged(&in, COUNT * sizeof *in);
    cudaMallocManaged(&out, THREADS * sizeof *out);
    for (int i = 0; i < COUNT; i++) in[i] = 1;
    strided<<<1, THREADS>>>(out, in, COUNT);
    if (cudaDeviceSynchronize()) return 1;
    printf("%u %u %u %u\n", out[0], out[10], out[11], out[31]);
}
