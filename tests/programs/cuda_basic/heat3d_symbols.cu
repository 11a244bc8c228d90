// 3-D launches of a 27-point stencil with __constant__ and __device__ variables and cudaMemcpyTo/FromSymbol.
// flags:
// flags: -O2
#include <stdio.h>
#include <stdlib.h>

#define NX 30
#define NY 21
#define NZ 13
#define CELLS (NX * NY * NZ)
#define IDX(x, y, z) (((z) * NY + (y)) * NX + (x))
#define CUDA_OK(x) do { if ((x) != cudaSuccess) { printf("failed: %s\n", #x); return 1; } } while (0)

__constant__ float c_weight[3][3][3];
__constant__ int c_probe[4][3] = {{0, 0, 0}, {15, 10, 6}, {29, 20, 12}, {7, 19, 2}};
__constant__ float c_source;
__device__ int d_steps = 100;
__device__ float d_reading[4];
__device__ float d_field[CELLS];

__device__ __forceinline__ int clampi(int v, int hi) { return min(max(v, 0), hi); }

__global__ void diffuse(const float *in, float *out)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= NX || y >= NY || z >= NZ) return;
    float t = 0.f;
    for (int k = -1; k <= 1; k++)
        for (int j = -1; j <= 1; j++)
            for (int i = -1; i <= 1; i++)
                t += c_weight[k + 1][j + 1][i + 1] *
                     in[IDX(clampi(x + i, NX - 1), clampi(y + j, NY - 1), clampi(z + k, NZ - 1))];
    out[IDX(x, y, z)] = z == 0 ? t + c_source : t;
    if (x + y + z == 0) d_steps++;
}

__global__ void probe(void)
{
    const int *p = c_probe[threadIdx.x];
    d_reading[threadIdx.x] = d_field[IDX(p[0], p[1], p[2])];
}

int main(void)
{
    static float field[CELLS];
    const float tap[3] = {0.2f, 0.5f, 0.3f};
    float weight[27], *d_a, *d_b;
    for (int i = 0; i < 27; i++) weight[i] = tap[i % 3] * tap[i / 3 % 3] * tap[2 - i / 9];
    unsigned s = 99;
    for (int i = 0; i < CELLS; i++) {
        s = s * 22695477u + 1u;
        field[i] = 20.f + (s >> 24) * 0.25f + i % NX;
    }
    size_t size;
    CUDA_OK(cudaGetSymbolSize(&size, c_weight));
    printf("c_weight is %zu bytes\n", size);
    CUDA_OK(cudaMemcpyToSymbol(c_weight, weight, sizeof(weight)));
    CUDA_OK(cudaMemcpyToSymbol(d_field, field, sizeof(field)));
    CUDA_OK(cudaGetSymbolAddress((void **)&d_a, d_field));
    CUDA_OK(cudaMalloc(&d_b, sizeof(field)));

    dim3 block(8, 4, 3);
    dim3 grid((NX + block.x - 1) / block.x, (NY + block.y - 1) / block.y, (NZ + block.z - 1) / block.z);
    printf("grid %u x %u x %u\n", grid.x, grid.y, grid.z);
    for (int round = 0; round < 3; round++) {
        float source = 4.f * round, r[4];
        int steps;
        CUDA_OK(cudaMemcpyToSymbol(c_source, &source, sizeof(float)));
        if (round == 2) { /* move the last probe */
            int where[3] = {3, 3, 1};
            CUDA_OK(cudaMemcpyToSymbol(c_probe, where, sizeof(where), 3 * sizeof(where)));
        }
        diffuse<<<grid, block>>>(d_a, d_b);
        diffuse<<<grid, block>>>(d_b, d_a);
        probe<<<1, 4>>>();
        CUDA_OK(cudaMemcpyFromSymbol(r, d_reading, sizeof(r)));
        CUDA_OK(cudaMemcpyFromSymbol(&steps, d_steps, sizeof(int), 0, cudaMemcpyDeviceToHost));
        printf("step %d: %.5g %.5g %.5g %.5g\n", steps, r[0], r[1], r[2], r[3]);
    }
    CUDA_OK(cudaMemcpyFromSymbol(field, d_field, sizeof(field)));
    for (int z = 0; z < NZ; z += 4) {
        double sum = 0;
        for (int i = 0; i < NX * NY; i++) sum += field[z * NX * NY + i];
        printf("plane %d mean %.5g\n", z, sum / (NX * NY));
    }
    CUDA_OK(cudaFree(d_b));
    return 0;
}
