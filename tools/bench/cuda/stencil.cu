// A 7-point stencil marching along z: address arithmetic and strength reduction.
#include "bench.h"

__constant__ float weight[2] = {0.4f, 0.1f};

__global__ void stencil(float *out, const float *in, int nx, int ny, int nz) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int west = max(x - 1, 0), east = min(x + 1, nx - 1);
    int south = max(y - 1, 0), north = min(y + 1, ny - 1);
#define AT(x, y, z) (((z) * ny + (y)) * nx + (x))
    for (int z = 0; z < nz; z++) {
        int below = max(z - 1, 0), above = min(z + 1, nz - 1);
        out[AT(x, y, z)] = weight[0] * in[AT(x, y, z)] +
                           weight[1] * (in[AT(west, y, z)] + in[AT(east, y, z)] + in[AT(x, south, z)] +
                                        in[AT(x, north, z)] + in[AT(x, y, below)] + in[AT(x, y, above)]);
    }
}

int main(int argc, char **argv) {
    int side = is_small(argc, argv) ? 256 : 1024, depth = 64;
    size_t n = (size_t)side * side * depth;
    float *in = random_floats(n, 0, 1), *out = poisoned_floats(n), ms;
    TIME(ms, stencil<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(out, in, side, side, depth));
    return report("stencil", ms, checksum(out, n));
}
