// Lanes rejoin after a branch.
// flags: -O0
// flags: -O2
// flags: -O2 -g
#include <cstdio>
__global__ void k(unsigned *out) {
    int l = threadIdx.x, v = l;
    if (l < 16) v = __shfl_xor_sync(0xffff, v, 1), v += __popc(__activemask());
    out[l] = __activemask();
    out[32 + l] = v;
}
int main() { unsigned *o; cudaMallocManaged(&o, 256); k<<<1, 32>>>(o); cudaDeviceSynchronize(); printf("%08x %08x\n", o[0], o[31]); }
