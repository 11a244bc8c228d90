// Conversions to integers have PTX's meaning, for constants too, and 128-bit integers convert as on the host.
// flags:
// flags: -O2 --cuda-path=none
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdio.h>

template <class Real> __device__ __forceinline__ void show(Real x) {
    printf("%d %d %d %d %x %x %llx %llx\n", (signed char)x, (unsigned char)x, (short)x, (unsigned short)x, (int)x, (unsigned)x,
           (long long)x, (unsigned long long)x);
}

__global__ void convert(float nan, float large) {
    show(nan), show((double)nan), show(large), show(-(double)large), show(large * 1e30f);
    show(__int_as_float(0x7fc00000)), show(__int_as_float(0x7f000000));
    printf("%x %llx %x %llx\n", __float2int_rn(nan), __float2ull_rz(nan), __double2uint_ru(nan), __double2ll_rd(nan));
    // These clamp to the type itself.
    show(half(large)), show(nv_bfloat16(-large)), show(half(nan)), show(nv_bfloat16(half(large * 2)));
}

struct Wide {
    __int128 integer, from_double, from_float;
    unsigned __int128 unsigned_from_double;
    double as_double[2];
    float as_float[2];
};

__host__ __device__ void convert_wide(Wide &wide) {
    wide.as_double[0] = wide.integer, wide.as_double[1] = (unsigned __int128)wide.integer;
    wide.as_float[0] = wide.integer, wide.as_float[1] = (unsigned __int128)wide.integer;
    wide.from_double = wide.as_double[0] * 0.7, wide.from_float = wide.as_float[0] * 0.7f;
    wide.unsigned_from_double = wide.as_double[1] * 0.7;
}

__global__ void convert_all(Wide *wide) { convert_wide(wide[threadIdx.x]); }

int main() {
    convert<<<1, 1>>>(NAN, 40000.75f);
    if (cudaDeviceSynchronize()) return 1;
    half large = 49152.0f;
    printf("host %d %d %d %u %d\n", (unsigned char)large, (short)large, (signed char)-large, (unsigned)-large, bool(large));

    enum { COUNT = 512 };
    Wide *found, wanted[COUNT] = {};
    cudaMallocManaged(&found, sizeof wanted);
    for (int i = 0; i < COUNT; i++) {
        // Ties of a float and of a double, with and without a last bit that breaks them.
        unsigned __int128 top = (unsigned __int128)(i & 1 ? 0x8000008000000000 : 0x8000000000000400) << 64 >> i / 4;
        wanted[i].integer = i % 3 ? top | (i >> 1 & 1) : -top;
        found[i] = wanted[i];
        convert_wide(wanted[i]);
    }
    convert_all<<<1, COUNT>>>(found);
    if (cudaDeviceSynchronize()) return 1;
    int agreeing = 0;
    for (int i = 0; i < COUNT; i++) agreeing += !memcmp(&found[i], &wanted[i], offsetof(Wide, as_float) + sizeof found->as_float);
    printf("%d agree\n", agreeing);
}
