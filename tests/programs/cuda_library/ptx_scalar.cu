// Inline PTX with common scalar instructions: %laneid, add.cc/addc, bfe, prmt, lop3, ld.global.nc, setp/selp, mul.wide.
// flags:
// flags: -O2
#include <cstdint>
#include <cstdio>

__device__ __forceinline__ uint32_t lane_id()
{
    uint32_t id;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(id));
    return id;
}

__device__ __forceinline__ uint32_t load_nc(const uint32_t *p)
{
    uint32_t v;
    asm("ld.global.nc.u32 %0, [%1];" : "=r"(v) : "l"(p));
    return v;
}

__device__ __forceinline__ uint3 add96(uint3 a, uint3 b)
{
    asm("add.cc.u32 %0, %0, %3;\n\t"
        "addc.cc.u32 %1, %1, %4;\n\t"
        "addc.u32 %2, %2, %5;"
        : "+r"(a.x), "+r"(a.y), "+r"(a.z)
        : "r"(b.x), "r"(b.y), "r"(b.z));
    return a;
}

template <int Table>
__device__ __forceinline__ uint32_t lop3(uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t d;
    asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(d) : "r"(a), "r"(b), "r"(c), "n"(Table));
    return d;
}

constexpr int kThreads = 96, kResults = 12;

__global__ void exercise(const uint32_t *in, uint32_t (*out)[kResults])
{
    const uint32_t *mine = in + 3 * threadIdx.x;
    uint32_t a = load_nc(mine), b = load_nc(mine + 1), c = load_nc(mine + 2), lane = lane_id();
    uint32_t r[kResults];
    r[0] = lane;
    uint3 sum = add96(make_uint3(a, b, c), make_uint3(~c, a * 3u, b >> 1));
    r[1] = sum.x ^ sum.y;
    r[2] = sum.z;
    asm("bfe.u32 %0, %1, %2, %3;" : "=r"(r[3]) : "r"(a), "r"(lane), "r"(9));
    asm("bfe.s32 %0, %1, 12, 6;" : "=r"(r[4]) : "r"(b));
    asm("prmt.b32 %0, %1, %2, 0x5140;" : "=r"(r[5]) : "r"(a), "r"(b));
    r[6] = lop3<0xE8>(a, b, c);                // majority
    r[7] = lop3<(0xF0 & 0xCC) ^ 0xAA>(a, b, c); // (a & b) ^ c
    asm("{\n\t"
        ".reg .pred p;\n\t"
        "setp.lt.s32 p, %1, %2;\n\t"
        "selp.b32 %0, %1, %3, p;\n\t"
        "}"
        : "=r"(r[8])
        : "r"(a), "r"(b), "r"(c));
    uint64_t wide;
    asm("mul.wide.u32 %0, %1, %2;" : "=l"(wide) : "r"(a), "r"(c));
    asm("mov.b64 {%0, %1}, %2;" : "=r"(r[9]), "=r"(r[10]) : "l"(wide));
    float f;
    asm("fma.rn.f32 %0, %1, %2, 0f3F800000;" : "=f"(f) : "f"(float(a >> 8)), "f"(0.3f));
    r[11] = __float_as_uint(f);
    for (int i = 0; i < kResults; ++i) out[threadIdx.x][i] = r[i];
}

int main()
{
    static const char *const names[kResults] = {"laneid", "add96.low", "add96.high", "bfe.u32", "bfe.s32", "prmt",
                                                "lop3.majority", "lop3.andxor", "selp", "wide.low", "wide.high", "fma"};
    uint32_t in[3 * kThreads], out[kThreads][kResults], *d_in, (*d_out)[kResults], seed = 90;
    for (uint32_t &v : in) v = seed = seed * 747796405u + 2891336453u;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    exercise<<<1, kThreads>>>(d_in, d_out);
    if (cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    for (int i = 0; i < kResults; ++i) {
        uint32_t hash = 2166136261u;
        for (auto &row : out) hash = (hash ^ row[i]) * 16777619u;
        printf("%-14s h%08x h%08x h%08x all h%08x\n", names[i], out[1][i], out[45][i], out[94][i], hash);
    }
    cudaFree(d_in);
    cudaFree(d_out);
    return 0;
}
