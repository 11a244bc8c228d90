// Halves, bfloat16s and 8-bit floats over many operands. Each hash is that of NVIDIA's headers on the host,
// and the device must give the same.
// flags: -arch=sm_80
// flags: -O2 -arch=sm_90
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <initializer_list>
#include <stdio.h>
#include <string.h>
#include <type_traits>

// Other compilers' objects pass these as NVIDIA's headers make them.
static_assert(!std::is_trivially_copy_constructible_v<half2> && !std::is_trivially_copy_constructible_v<nv_bfloat162>);
static_assert(std::is_trivially_copyable_v<half> && std::is_trivially_copyable_v<__nv_fp8x4_e4m3>);

enum { CASES = 1 << 15, GROUPS = 8 };

struct Hash {
    unsigned value = 0;
    __host__ __device__ void add(long long number) { value = (value ^ number ^ number >> 32) * 16777619u + 1; }
    __host__ __device__ void add(half h) { add(__hisnan(h) ? -1LL : (long long)__half_as_ushort(h)); }
    __host__ __device__ void add(nv_bfloat16 h) { add(__hisnan(h) ? -1LL : (long long)__bfloat16_as_ushort(h)); }
    __host__ __device__ void add(half2 h) { add(h.x), add(h.y); }
    __host__ __device__ void add(nv_bfloat162 h) { add(h.x), add(h.y); }
    template <class... T> __host__ __device__ void all(T... items) { (add(items), ...); }
    template <class... T> __host__ __device__ void numbers(T... items) { (add((long long)items), ...); }
};

template <class One, class Two> __host__ __device__ void arithmetic(Hash &hash, One a, One b) {
    Two pair(a, b), other = __lowhigh2highlow(pair);
    hash.all(a + b, a - b, a * b, -a, __habs(a), __hmax(a, b), __hmin(a, b), __hmax_nan(a, b), __hadd_sat(a, b));
    hash.all(__hadd2(pair, other), __hmul2(pair, other), __hsub2(pair, other), __hlt2(pair, other));
    hash.numbers(a < b, a == b, a != b, __hne(a, b), __hgeu(a, b), __hisinf(a), __hble2(pair, other));
}

__host__ __device__ unsigned hash_case(int group, unsigned i) {
    unsigned random = i * 2654435761u, bits = i % 4 ? random : random >> 12 << 12; // ties too
    float x;
    memcpy(&x, &bits, sizeof x);
    float moderate = (int)(bits >> 8) / (float)(1 << i % 31) - 7;
    long long whole = (long long)((unsigned long long)random * random) >> i % 60;
    half h = __ushort_as_half(random >> 16), g = __ushort_as_half(i * 2 + i % 2);
    nv_bfloat16 b = __ushort_as_bfloat16(random >> 16), c = __ushort_as_bfloat16((random >> 16) + i % 999);
    Hash hash;
    switch (group) {
    case 0:
        for (float v : {x, moderate})
            hash.all(half(v), __float2half_rz(v), __float2half_ru(v), __float2half_rd(v), __double2half(v * 1.1));
        hash.all(half(whole), __int2half_rz((int)whole), __ll2half_ru(whole), __uint2half_rd(random >> i % 32));
        hash.numbers(__half2int_rz(h), __half2short_rz(h), __half2uint_rz(h), __half2ll_rz(h));
        break;
    case 1:
        hash.all(nv_bfloat16(x), __float2bfloat16_rz(x), __float2bfloat16_ru(x), __float2bfloat16_rd(x));
        hash.all(__double2bfloat16(x * 1.1), __int2bfloat16_rn((int)whole), __ll2bfloat16_rn(whole));
        hash.numbers(__bfloat162int_rz(b), __bfloat162ushort_rz(b), __bfloat162ull_rz(b));
        break;
    case 2: arithmetic<half, half2>(hash, h, g); break;
    case 3: arithmetic<nv_bfloat16, nv_bfloat162>(hash, b, c); break;
    case 4: hash.all(__floats2half2_rn(__half2float(h) * 3, moderate), __float2bfloat162_rn(__bfloat162float(b) / 3)); break;
    case 6:
        for (float v : {x, moderate}) {
            half narrow = v;
            nv_bfloat16 brain = v;
            hash.numbers((signed char)narrow, (unsigned char)narrow, (short)narrow, (unsigned)narrow, (long)narrow, (bool)narrow);
            hash.numbers((signed char)brain, (unsigned short)brain, (int)brain, (unsigned long long)brain, (bool)brain);
            hash.all(half(brain), nv_bfloat16(narrow));
        }
        break;
    case 7: {
        for (auto saturation : {__NV_NOSAT, __NV_SATFINITE})
            for (auto rounding : {cudaRoundZero, cudaRoundPosInf})
                hash.numbers(__nv_cvt_float_to_e8m0(x, saturation, rounding), __nv_cvt_bfloat16raw_to_e8m0(b, saturation, rounding),
                             __nv_cvt_double2_to_e8m0x2({x * 3.0, x / 3.0}, saturation, rounding));
        __nv_fp8_e8m0 scale;
        scale.__x = i;
        hash.all(half(scale), nv_bfloat16(scale), nv_bfloat162(__nv_fp8x2_e8m0(half2(h, g))));
        hash.numbers(int(scale), (unsigned char)scale, (long long)scale, bool(scale), __nv_fp8_e8m0(whole).__x,
                     __nv_fp8_e8m0((1LL << i % 63) + i % 2).__x, __nv_fp8x4_e8m0(make_float4(x, moderate, 3, i)).__x);
        break;
    }
    default:
        for (auto format : {__NV_E4M3, __NV_E5M2}) {
            hash.numbers(__nv_cvt_float_to_fp8(moderate, __NV_SATFINITE, format));
            hash.numbers(__nv_cvt_float_to_fp8(__half2float(g), __NV_NOSAT, format) & 0x7f);
            hash.add(half(__nv_cvt_fp8_to_halfraw(i & 0xff, format)));
        }
        hash.add(half(float(__nv_fp8_e4m3(moderate))));
        __nv_fp8_e5m2 small(moderate);
        hash.numbers(int(small), (unsigned char)small, short(small), (long long)small, bool(small));
        hash.numbers(__nv_fp8x4_e4m3(__floats2half2_rn(moderate, 1), __floats2half2_rn(-3, i)).__x,
                     __nv_fp8x4_e5m2(__floats2bfloat162_rn(moderate, 1), __floats2bfloat162_rn(-3, i)).__x,
                     __nv_fp8x4_e4m3(make_float4(1, moderate, 3, i)).__x, __nv_fp8x2_e5m2(make_double2(moderate, i)).__x);
    }
    return hash.value;
}

__global__ void hash_cases(unsigned *sums) {
    atomicAdd(&sums[blockIdx.y], hash_case(blockIdx.y, blockIdx.x * blockDim.x + threadIdx.x));
}

struct Results {
    half count;
    nv_bfloat162 pair;
    float values[5];
};

__global__ void device_only(Results *out) {
    atomicAdd(&out->count, half(1));
    atomicAdd(&out->pair, __floats2bfloat162_rn(0.5f, -1));
    half largest = __float2half(threadIdx.x);
    for (int d = 16; d; d /= 2) largest = __hmax(largest, __shfl_xor_sync(~0u, largest, d));
    if (threadIdx.x) return;
    out->values[0] = largest;
    out->values[1] = hsqrt(half(2.25f)) + hfloor(half(-0.5f));
    out->values[2] = __hfma(half(1025), half(1025 / 1024.0f), half(-1026)); // rounded once: 1 / 1024
    // The product lies halfway between two bfloat16s, and the tiny addend decides.
    out->values[3] = __hfma(nv_bfloat16(17), nv_bfloat16(17), nv_bfloat16(1e-30f));
    out->values[4] = __half2int_ru(half(2.25f)) + __half2int_rn(half(2.5f));
}

int main() {
    unsigned expected[GROUPS] = {}, *sums;
    for (int group = 0; group < GROUPS; group++) {
        for (unsigned i = 0; i < CASES; i++) expected[group] += hash_case(group, i);
        printf("group %d: %08x\n", group, expected[group]);
    }
    Results *results;
    if (cudaMallocManaged(&sums, sizeof expected) || cudaMallocManaged(&results, sizeof *results)) return 1;
    cudaMemset(sums, 0, sizeof expected);
    cudaMemset(results, 0, sizeof *results);
    hash_cases<<<dim3(CASES / 256, GROUPS), 256>>>(sums);
    device_only<<<3, 32>>>(results);
    if (cudaGetLastError() || cudaDeviceSynchronize()) return 1;
    printf("the device %s\n", memcmp(sums, expected, sizeof expected) ? "differs" : "agrees");
    printf("%g %g %g", __half2float(results->count), __low2float(results->pair), __high2float(results->pair));
    for (float value : results->values) printf(" %g", value);
    puts("");
}
