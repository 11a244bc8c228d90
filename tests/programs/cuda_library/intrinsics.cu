// Integer intrinsics, and float arithmetic and conversions with explicit rounding modes, compared bit for bit.
// flags:
// flags: -O2
#include <cstdio>
#include <vector>

#define BITS(f) __float_as_uint(f)
#define CASES(X)                                     \
    X(__popc(a))                                     \
    X(__popcll(wide))                                \
    X(__clz(a >> (b & 31)))                          \
    X(__ffs(a << (c & 31)))                          \
    X(__brev(a))                                     \
    X(__byte_perm(a, b, c & 0x7777))                 \
    X(__funnelshift_l(a, b, c))                      \
    X(__funnelshift_r(a, b, c))                      \
    X(__umulhi(a, b))                                \
    X(__mulhi((int)a, (int)b))                       \
    X(__umul64hi(wide, ~wide) >> 16)                 \
    X(__mul24((int)a >> 20, (int)b >> 20))           \
    X(__usad(a >> 1, b >> 1, 5))                     \
    X(__dp4a((int)a, (int)b, 100))                   \
    X(__dp4a(a, b, c))                               \
    X(BITS(__fadd_rn(x, y)))                         \
    X(BITS(__fadd_rz(x, y)))                         \
    X(BITS(__fadd_ru(x, y)))                         \
    X(BITS(__fmul_rd(x, y)))                         \
    X(BITS(__fmaf_rz(x, y, x)))                      \
    X(BITS(__fdiv_rn(x, y)))                         \
    X(BITS(__fsqrt_rn(fabsf(x))))                    \
    X(__float2int_rd(x))                             \
    X(__float2int_ru(x))                             \
    X(__float2int_rn((int)(a >> 28) - 7.5f))         \
    X(__float2uint_rz(fabsf(x)))                     \
    X(BITS(__int2float_rz((int)a)))                  \
    X(BITS(__uint2float_ru(a)))                      \
    X(BITS(__double2float_rd((double)x * y)))        \
    X(__double2loint(__dmul_rn(x, 0.1)))

#define LABEL(e) #e,
static const char *const labels[] = {CASES(LABEL)};
constexpr int kCases = sizeof labels / sizeof *labels;
constexpr int kInputs = 512;

__global__ void evaluate(const uint3 *inputs, unsigned *out)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned a = inputs[i].x, b = inputs[i].y, c = inputs[i].z;
    const unsigned long long wide = (unsigned long long)a << 32 | b;
    // Random signs and mantissas with moderate exponents.
    const float x = __uint_as_float((a & 0x81ffffffu) | 0x42000000u);
    const float y = __uint_as_float((b & 0x81ffffffu) | 0x3e000000u);
    int row = 0;
#define STORE(e) out[row++ * kInputs + i] = (unsigned)(e);
    CASES(STORE)
}

int main()
{
    std::vector<uint3> inputs(kInputs);
    unsigned long long state = 2718281828;
    auto next = [&] {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        return unsigned(state >> 32);
    };
    for (uint3 &v : inputs) v = {next(), next(), next()};
    inputs[0] = {0u, 0u, 0u};
    inputs[1] = {0xffffffffu, 0x80000000u, 32u};

    std::vector<unsigned> out(kCases * kInputs);
    uint3 *d_inputs;
    unsigned *d_out;
    cudaMalloc(&d_inputs, kInputs * sizeof(uint3));
    cudaMalloc(&d_out, out.size() * sizeof(unsigned));
    cudaMemcpy(d_inputs, inputs.data(), kInputs * sizeof(uint3), cudaMemcpyHostToDevice);
    evaluate<<<kInputs / 128, 128>>>(d_inputs, d_out);
    if (cudaMemcpy(out.data(), d_out, out.size() * sizeof(unsigned), cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    for (int k = 0; k < kCases; k++) {
        const unsigned *row = &out[k * kInputs];
        unsigned hash = 0;
        for (int i = 0; i < kInputs; i++) hash = (hash ^ hash >> 15) * 1000003u + row[i];
        printf("%s: h%08x h%08x h%08x all h%08x\n", labels[k], row[0], row[1], row[2], hash);
    }
    cudaFree(d_inputs);
    cudaFree(d_out);
    return 0;
}
