// Small classes with overloaded operators, which must cost nothing.
#include "bench.h"

struct Vec {
    float x, y, z;
    __device__ Vec(float x, float y, float z) : x(x), y(y), z(z) {}
    __device__ Vec operator+(const Vec &o) const { return Vec(x + o.x, y + o.y, z + o.z); }
    __device__ Vec operator-(const Vec &o) const { return Vec(x - o.x, y - o.y, z - o.z); }
    __device__ Vec operator*(float s) const { return Vec(x * s, y * s, z * s); }
    __device__ float length() const { return sqrtf(x * x + y * y + z * z); }
};

__device__ float distance_to_scene(Vec p) {
    float nearest = p.y + 1;
    for (int i = 0; i < 8; i++)
        nearest = fminf(nearest, (p - Vec(i - 3.5f, 0.25f * (i % 3), 5 + i % 2)).length() - 0.45f);
    return nearest;
}

__global__ void raymarch(float *out, int side) {
    int px = blockIdx.x * blockDim.x + threadIdx.x, py = blockIdx.y * blockDim.y + threadIdx.y;
    Vec ray(2.0f * px / side - 1, 1 - 2.0f * py / side, 1);
    ray = ray * (1 / ray.length());
    float t = 0;
    for (int step = 0; step < 64 && t < 20; step++) {
        float d = distance_to_scene(Vec(0, 0, 0) + ray * t);
        if (d < 1e-3f) break;
        t += d;
    }
    out[py * side + px] = fminf(t, 20);
}

int main(int argc, char **argv) {
    int side = is_small(argc, argv) ? 384 : 4096;
    float *out = poisoned_floats(side * side), ms;
    TIME(ms, raymarch<<<dim3(side / 16, side / 16), dim3(16, 16)>>>(out, side));
    return report("raymarch", ms, checksum(out, side * side));
}
