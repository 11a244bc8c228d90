// Black-Scholes prices over many maturities: the float math library.
#include "bench.h"

__device__ float normal_cdf(float x) { return 0.5f * erfcf(-x * 0.70710678f); }

__global__ void price(float *out, const float *spot, const float *strike, float rate, float sigma) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0;
    for (int month = 1; month <= 16; month++) {
        float t = month / 12.0f, spread = sigma * sqrtf(t), s = spot[i] * (1 + 0.01f * sinf(t * spot[i]));
        float d = (logf(s / strike[i]) + (rate + 0.5f * sigma * sigma) * t) / spread;
        total += s * normal_cdf(d) - strike[i] * expf(-rate * t) * normal_cdf(d - spread);
    }
    out[i] = total;
}

int main(int argc, char **argv) {
    int n = is_small(argc, argv) ? 1 << 16 : 1 << 23;
    float *spot = random_floats(n, 10, 50), *strike = random_floats(n, 10, 50);
    float *out = poisoned_floats(n), ms;
    TIME(ms, price<<<n / 256, 256>>>(out, spot, strike, 0.02f, 0.3f));
    return report("options", ms, checksum(out, n));
}
