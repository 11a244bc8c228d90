// ChaCha-style mixing: integer rotates on an array that must stay in registers.
#include "bench.h"

__device__ unsigned rotate(unsigned x, int by) { return x << by | x >> (32 - by); }

__device__ void quarter(unsigned *s, int a, int b, int c, int d) {
    s[a] += s[b], s[d] = rotate(s[d] ^ s[a], 16);
    s[c] += s[d], s[b] = rotate(s[b] ^ s[c], 12);
    s[a] += s[b], s[d] = rotate(s[d] ^ s[a], 8);
    s[c] += s[d], s[b] = rotate(s[b] ^ s[c], 7);
}

__global__ void chacha(float *out, unsigned key, int rounds) {
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x, s[16], digest = 0;
    for (int i = 0; i < 16; i++) s[i] = key * (i + 1) + id;
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < 4; i++) quarter(s, i, 4 + i, 8 + i, 12 + i);
        for (int i = 0; i < 4; i++) quarter(s, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
    for (int i = 0; i < 16; i++) digest ^= s[i];
    out[id] = digest % 65521;
}

int main(int argc, char **argv) {
    int n = is_small(argc, argv) ? 1 << 16 : 1 << 22;
    float *out = poisoned_floats(n), ms;
    TIME(ms, chacha<<<n / 256, 256>>>(out, 0x9e3779b9u, 40));
    return report("chacha", ms, checksum(out, n));
}
