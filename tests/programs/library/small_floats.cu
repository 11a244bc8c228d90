// The formats of 8, 6 and 4 bits, from and to every type. Each hash is that of NVIDIA's headers on the host, and the
// device must give the same.
// flags: -O2 -arch=sm_90 -ftz=true
#include <cuda_fp4.h>
#include <stdio.h>
#include <string.h>

enum { CASES = 2048, FORMATS = 6 };

static_assert(sizeof(__nv_fp4x2_e2m1) == 1 && alignof(__nv_fp4x4_e2m1) == 2 && sizeof(__nv_fp6x4_e3m2) == 4);

struct Hash {
    unsigned value = 0;
    template <class T> __host__ __device__ void add(const T &item) {
        unsigned char bytes[sizeof item];
        memcpy(bytes, &item, sizeof item);
        for (unsigned char byte : bytes) value = (value ^ byte) * 16777619u + 1;
    }
    template <class... T> __host__ __device__ void all(const T &...items) { (add(items), ...); }
};

// Any bits, then numbers near the formats' ranges, many of them ties, then the ends of float's range.
__host__ __device__ float operand(unsigned i) {
    unsigned bits = i * 2654435761u;
    if (i % 4 == 1) bits = (bits & 0x807fffff) | (118 + i / 4 % 20) << 23;
    if (i % 4 == 2) bits = (bits & 0x80780000) | (118 + i / 4 % 20) << 23;
    if (i % 4 == 3) bits = (bits & 0x80600000) | (i / 4 % 4 + 254) % 256 << 23;
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

template <class One, class Two, class Four> __host__ __device__ __noinline__ void types(Hash &hash, unsigned i, unsigned codes) {
    float x = operand(i), y = operand(i + 1);
    double wide = (int)(1000 - i) / 73.0;
    half h = __float2half(x);
    nv_bfloat16 b = __float2bfloat16(x);
    hash.all(One(x), One(wide), One(h), One(b), One((int)i - 40), One(1ULL << i % 64 | i), Two(float2{x, y}), Two(double2{wide, -wide}));
    hash.all(Two(half2(h, __float2half(y))), Two(nv_bfloat162(b, __float2bfloat16(y))), Four(float4{x, y, 1.5f, -3}));
    One one;
    one.__x = i % codes;
    float value = (float)one;
    if (value != value) return;
    hash.all(value, (double)one, (half)one, (nv_bfloat16)one, (bool)one, (int)one, (unsigned char)one, (long long)one);
    Two two(float2{value, 3});
    hash.all((float2)two, (half2)two, (float4)Four(float4{1, 6, value, 0.5f}));
}

__host__ __device__ unsigned hash_case(int format, unsigned i) {
    Hash hash;
    float2 pair = {operand(i), operand(i + 1)};
    cudaRoundMode rounding = i / 4 % 2 ? cudaRoundZero : cudaRoundNearest;
    __nv_saturation_t saturation = i / 8 % 2 ? __NV_NOSAT : __NV_SATFINITE;
    switch (format) {
    case 0:
        types<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>(hash, i, 256);
        hash.add(__nv_cvt_float2_to_fp8x2(pair, saturation, __NV_E4M3));
        break;
    case 1:
        types<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>(hash, i, 256);
        hash.add(__nv_cvt_float2_to_fp8x2(pair, saturation, __NV_E5M2));
        break;
    case 2:
        types<__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0>(hash, i, 256);
        hash.add(__nv_cvt_float2_to_e8m0x2(pair, saturation, i / 4 % 2 ? cudaRoundZero : cudaRoundPosInf));
        break;
    case 3:
        types<__nv_fp6_e2m3, __nv_fp6x2_e2m3, __nv_fp6x4_e2m3>(hash, i, 64);
        hash.all(__nv_cvt_float2_to_fp6x2(pair, __NV_E2M3, rounding), __nv_cvt_fp6x2_to_halfraw2(i * 41 & 0x3f3f, __NV_E2M3));
        break;
    case 4:
        types<__nv_fp6_e3m2, __nv_fp6x2_e3m2, __nv_fp6x4_e3m2>(hash, i, 64);
        hash.all(__nv_cvt_float2_to_fp6x2(pair, __NV_E3M2, rounding), __nv_cvt_fp6x2_to_halfraw2(i * 41 & 0x3f3f, __NV_E3M2));
        break;
    case 5:
        types<__nv_fp4_e2m1, __nv_fp4x2_e2m1, __nv_fp4x4_e2m1>(hash, i, 16);
        hash.all(__nv_cvt_float2_to_fp4x2(pair, __NV_E2M1, rounding), __nv_cvt_fp4x2_to_halfraw2(i & 255, __NV_E2M1));
        break;
    }
    return hash.value;
}

__global__ void hash_all(unsigned *sums) {
    atomicAdd(&sums[blockIdx.y], hash_case(blockIdx.y, blockIdx.x * blockDim.x + threadIdx.x));
}

int main() {
    unsigned *sums;
    cudaMallocManaged(&sums, FORMATS * sizeof *sums);
    memset(sums, 0, FORMATS * sizeof *sums);
    hash_all<<<dim3(CASES / 128, FORMATS), 128>>>(sums);
    cudaDeviceSynchronize();
    for (int format = 0; format < FORMATS; format++) {
        unsigned sum = 0;
        for (unsigned i = 0; i < CASES; i++) sum += hash_case(format, i);
        printf("%08x %08x\n", sum, sums[format]);
    }
}
