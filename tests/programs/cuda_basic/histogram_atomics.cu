// Integer atomics on shared and global memory, atomicCAS loops and uchar4 pixels.
// flags:
// flags: -O2
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BINS 64
#define gpuErrchk(ans) { gpuAssert((ans), __FILE__, __LINE__); }
inline void gpuAssert(cudaError_t code, const char *file, int line, bool abort = true)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "GPUassert: %s %s %d\n", cudaGetErrorString(code), file, line);
        if (abort) exit(code);
    }
}

struct Stats {
    unsigned int hist[BINS];
    unsigned long long energy;
    int darkest, brightest, countdown;
    unsigned int any_bits, all_bits, parity, ticket, product;
    float best_ratio;
};

__device__ void atomicMaxFloat(float *addr, float value)
{
    int *bits = (int *)addr;
    int old = atomicAdd(bits, 0), assumed;
    do {
        assumed = old;
        if (__int_as_float(assumed) >= value) break;
        old = atomicCAS(bits, assumed, __float_as_int(value));
    } while (assumed != old);
}

__device__ void atomicMulMod(unsigned int *addr, unsigned int factor, unsigned int modulus)
{
    unsigned int old = 1, assumed;
    do {
        assumed = old;
        old = atomicCAS(addr, assumed, (unsigned int)((unsigned long long)assumed * factor % modulus));
    } while (assumed != old);
}

__global__ void analyse(const uchar4 *pixels, int n, Stats *st)
{
    __shared__ unsigned int local[BINS];
    if (threadIdx.x < BINS) local[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        uchar4 p = pixels[i];
        int luma = (77 * p.x + 150 * p.y + 29 * p.z) >> 8;
        atomicAdd(&local[luma >> 2], 1);
        atomicAdd(&st->energy, (unsigned long long)luma * luma * 1000003ull);
        atomicMin(&st->darkest, luma - 128);
        atomicMax(&st->brightest, luma - 128);
        atomicOr(&st->any_bits, 1u << (luma / 11));
        atomicAnd(&st->all_bits, 0xff00u | p.w);
        atomicXor(&st->parity, i * 2654435761u + p.x);
        if (p.x > p.y) atomicSub(&st->countdown, 1);
        atomicInc(&st->ticket, 999);
        atomicMaxFloat(&st->best_ratio, (p.x + 1.0f) / (p.y + p.z + 7.0f));
        if (i % 50 == 0) atomicMulMod(&st->product, luma + 1, 1000000007u);
    }
    __syncthreads();
    if (threadIdx.x < BINS) atomicAdd(&st->hist[threadIdx.x], local[threadIdx.x]);
}

int main()
{
    const int n = 30303;
    uchar4 *pixels = (uchar4 *)malloc(n * sizeof(uchar4)), *d_pixels;
    unsigned long long s = 42;
    for (int i = 0; i < n; i++) {
        s = s * 6364136223846793005ull + 1442695040888963407ull;
        pixels[i] = make_uchar4(s >> 56, (s >> 48) & 255, (s >> 40) & 255, ((s >> 32) & 255) | 0x24);
    }
    Stats st, *d_st;
    memset(&st, 0, sizeof st);
    st.darkest = 1000, st.brightest = -1000, st.all_bits = ~0u, st.product = 1;
    gpuErrchk(cudaMalloc(&d_pixels, n * sizeof(uchar4)));
    gpuErrchk(cudaMalloc(&d_st, sizeof st));
    gpuErrchk(cudaMemcpy(d_pixels, pixels, n * sizeof(uchar4), cudaMemcpyHostToDevice));
    gpuErrchk(cudaMemcpy(d_st, &st, sizeof st, cudaMemcpyHostToDevice));
    analyse<<<20, 192>>>(d_pixels, n, d_st);
    gpuErrchk(cudaPeekAtLastError());
    gpuErrchk(cudaMemcpy(&st, d_st, sizeof st, cudaMemcpyDeviceToHost));

    for (int b = 0; b < BINS; b++) printf("%u%c", st.hist[b], b % 16 == 15 ? '\n' : ' ');
    printf("energy h%llx range %d to %d countdown %d\n", st.energy, st.darkest, st.brightest, st.countdown);
    printf("or h%08x and h%08x xor h%08x\n", st.any_bits, st.all_bits, st.parity);
    printf("ticket %u product h%08x best ratio %.5g\n", st.ticket, st.product, st.best_ratio);
    cudaFree(d_pixels);
    cudaFree(d_st);
    free(pixels);
    return 0;
}
