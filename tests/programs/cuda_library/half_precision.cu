// cuda_fp16.h and cuda_bf16.h: conversions, rounding, half2 arithmetic and a templated mixed-precision dot product.
// flags:
// flags: -O2
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cstdio>
#include <cstring>
#include <vector>

__global__ void convert(const float *in, unsigned short *bits)
{
    float x = in[threadIdx.x];
    unsigned short *out = bits + 5 * threadIdx.x;
    out[0] = __half_as_ushort(__float2half(x));
    out[1] = __half_as_ushort(__float2half_rz(x));
    out[2] = __half_as_ushort(__float2half_ru(x));
    out[3] = __bfloat16_as_ushort(__float2bfloat16(x));
    out[4] = __bfloat16_as_ushort(__float2bfloat16_rz(x));
}

__global__ void leaky_axpy(int pairs, half alpha, const half2 *x, half2 *y)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pairs) return;
    half2 v = __hfma2(__half2half2(alpha), x[i], y[i]);
    v = __hmax2(v, __hmul2(v, __float2half2_rn(0.125f)));
    half lo = __low2half(v), hi = __high2half(v);
    y[i] = __hgt(lo, hi) ? __halves2half2(hi, lo) : __hadd2(v, __floats2half2_rn(1.0f, 2.0f));
}

template <typename T>
__global__ void dot(const T *a, const T *b, int n, float *result)
{
    float acc = 0.0f;
    for (int i = threadIdx.x; i < n; i += 32) {
        T product = a[i] * b[i]; // rounded to T, accumulated in float
        acc += static_cast<float>(product);
    }
    for (int d = 16; d > 0; d >>= 1) acc += __shfl_down_sync(0xffffffff, acc, d);
    if (threadIdx.x == 0) *result = acc;
}

template <typename T>
T *upload(const std::vector<float> &values)
{
    std::vector<T> narrow(values.begin(), values.end());
    T *d = nullptr;
    cudaMalloc(&d, narrow.size() * sizeof(T));
    cudaMemcpy(d, narrow.data(), narrow.size() * sizeof(T), cudaMemcpyHostToDevice);
    return d;
}

template <typename T>
void run_dot(const char *name, const std::vector<float> &values)
{
    T *d = upload<T>(values);
    float *d_result = upload<float>({0.0f}), result;
    int n = static_cast<int>(values.size() / 2);
    dot<<<1, 32>>>(d, d + n, n, d_result);
    cudaMemcpy(&result, d_result, sizeof result, cudaMemcpyDeviceToHost);
    unsigned bits; // the order of the additions is fixed, so the sum is exactly reproducible
    std::memcpy(&bits, &result, sizeof bits);
    std::printf("%s (%zu bytes) dot %.5g bits h%08x\n", name, sizeof(T), result, bits);
    cudaFree(d);
    cudaFree(d_result);
}

int main()
{
    const std::vector<float> probes = {1.0f, -0.1f, 3.14159265f, 2049.0f, 2051.0f, 65520.0f, 1e-6f, -0.0f};
    float *d_probes = upload<float>(probes);
    unsigned short *d_bits, bits[8][5];
    cudaMalloc(&d_bits, sizeof bits);
    convert<<<1, 8>>>(d_probes, d_bits);
    cudaMemcpy(bits, d_bits, sizeof bits, cudaMemcpyDeviceToHost);
    for (auto &b : bits) std::printf("half h%04x h%04x h%04x bf16 h%04x h%04x\n", b[0], b[1], b[2], b[3], b[4]);

    const int n = 2000;
    std::vector<float> xs(n), ys(n);
    unsigned seed = 16;
    auto next = [&seed] { return ((seed = seed * 1664525u + 1013904223u) >> 16) / 65536.0f; };
    for (float &v : xs) v = 0.5f + next();
    for (float &v : ys) v = 8.0f * next() - 5.0f;
    run_dot<half>("half", xs);
    run_dot<__nv_bfloat16>("bfloat16", xs);

    half *d_x = upload<half>(xs), *d_y = upload<half>(ys);
    leaky_axpy<<<8, 128>>>(n / 2, __float2half(1.3f), reinterpret_cast<half2 *>(d_x), reinterpret_cast<half2 *>(d_y));
    std::vector<half> y(n);
    if (cudaMemcpy(y.data(), d_y, n * sizeof(half), cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    unsigned hash = 0;
    for (half h : y) hash = hash * 31 + static_cast<__half_raw>(h).x;
    for (int i = 0; i < 6; i++) std::printf("%.5g ", __half2float(y[i]));
    std::printf("hash h%08x\n", hash);
    cudaDeviceReset();
    return 0;
}
