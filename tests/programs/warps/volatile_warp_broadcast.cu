// A warp's lanes move in step and rejoin after each branch, so every lane reads the whole sum.
// flags: -O0
// flags: -O2
// flags: -O2 -g
#include <cstdio>
__global__ void k(int *out) {
    __shared__ volatile int s[32];
    int l = threadIdx.x;
    s[l] = 1;
    if (l < 16) s[l] += s[l + 16];
    if (l < 8) s[l] += s[l + 8];
    if (l < 4) s[l] += s[l + 4];
    if (l < 2) s[l] += s[l + 2];
    if (l < 1) s[l] += s[l + 1];
    out[l] = s[0]; // in step, every lane reads 32
}
int main() { int *o; cudaMallocManaged(&o, 128); k<<<1, 32>>>(o); cudaDeviceSynchronize(); for (int i = 0; i < 32; i++) printf("%d ", o[i]); puts(""); }
