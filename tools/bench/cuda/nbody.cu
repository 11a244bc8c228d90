// All-pairs gravity: rsqrtf and fused multiply-add over shared tiles.
#include "bench.h"

enum { BLOCK = 256 };

__global__ void nbody(float4 *force, const float4 *body, int n) {
    __shared__ float4 tile[BLOCK];
    int i = blockIdx.x * BLOCK + threadIdx.x;
    float4 me = body[i];
    float3 pull = {0, 0, 0};
    for (int base = 0; base < n; base += BLOCK) {
        tile[threadIdx.x] = body[base + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < BLOCK; j++) {
            float dx = tile[j].x - me.x, dy = tile[j].y - me.y, dz = tile[j].z - me.z;
            float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
            float weight = tile[j].w * inverse * inverse * inverse;
            pull.x += dx * weight;
            pull.y += dy * weight;
            pull.z += dz * weight;
        }
        __syncthreads();
    }
    force[i] = make_float4(pull.x, pull.y, pull.z, 0);
}

int main(int argc, char **argv) {
    int n = is_small(argc, argv) ? 4096 : 132 * 512;
    float *body = random_floats(4 * n, 0, 1), *force = poisoned_floats(4 * n), ms;
    TIME(ms, nbody<<<n / BLOCK, BLOCK>>>((float4 *)force, (float4 *)body, n));
    return report("nbody", ms, checksum(force, 4 * n));
}
