// mma in each layout, against a plain product on the host; ldmatrix, stmatrix and movmatrix. The places of the elements
// are those of the ISA's formulas.
// flags: -arch=sm_90
// flags: -arch=sm_90 -O2
// flags: -arch=sm_90 -O2 -g
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>

struct Lane {
    uint64_t d[8], a[8], b[4], c[8], metadata;
};
__managed__ Lane lanes[32];

// Each register is in memory, so that one statement serves every count and width of them.
#define V1(x) "{" #x "0}"
#define V2(x) "{" #x "0," #x "1}"
#define V4(x) "{" #x "0," #x "1," #x "2," #x "3}"
#define V8(x) "{" #x "0," #x "1," #x "2," #x "3," #x "4," #x "5," #x "6," #x "7}"
#define LOAD(w, x, i, at) "ld.b" #w " " #x #i ", [%0+" #at "];"
#define STORE(w, i, at) "st.b" #w " [%0+" #at "], d" #i ";"
#define LOAD1(w, x, p, q, r, s) LOAD(w, x, 0, p)
#define LOAD2(w, x, p, q, r, s) LOAD(w, x, 0, p) LOAD(w, x, 1, q)
#define LOAD4(w, x, p, q, r, s) LOAD2(w, x, p, q, r, s) LOAD(w, x, 2, r) LOAD(w, x, 3, s)
#define LOAD8(w, x, p, q, r, s) LOAD4(w, x, p, q, r, s) LOAD(w, x, 4, p + 32) LOAD(w, x, 5, q + 32) LOAD(w, x, 6, r + 32) LOAD(w, x, 7, s + 32)
#define STORE2(w) STORE(w, 0, 0) STORE(w, 1, 8)
#define STORE4(w) STORE2(w) STORE(w, 2, 16) STORE(w, 3, 24)
#define STORE8(w) STORE4(w) STORE(w, 4, 32) STORE(w, 5, 40) STORE(w, 6, 48) STORE(w, 7, 56)
#define MMA(text, w, D, A, B, C, more)                                                                             \
    asm volatile("{ .reg .b" #w " d<8>, a<8>, b<4>, c<8>; .reg .b32 e; ld.b32 e, [%0+224];"                           \
                 LOAD##A(w, a, 64, 72, 80, 88) LOAD##B(w, b, 128, 136, 144, 152) LOAD##C(w, c, 160, 168, 176, 184) \
                 "mma." text " " V##D(d) "," V##A(a) "," V##B(b) "," V##C(c) more ";" STORE##D(w) "}" ::"l"(&lanes[threadIdx.x]) : "memory")

struct Element {
    int bits, exponent_bits; // 0 for a signed integer, and -1 for an unsigned one
};
constexpr Element f16{16, 5}, bf16{16, 8}, f32{32, 8}, tf32 = f32, f64{64, 11}, e4m3{8, 4}, e5m2{8, 5}, s32{32, 0}, s8{8, 0},
    u8{8, -1}, s4{4, 0}, u4{4, -1}, b1{1, -1};

#define DENSE(m, k, la, lb, d, a, b, c, tail, w, D, A, B, C) \
    CASE("sync.aligned.m" #m "n8k" #k "." #la "." #lb "." #d "." #a "." #b "." #c tail, m, k, d, a, b, c, -1, w, D, A, B, C, "")
#define SPARSE(k, d, a, b, selector, D, A) \
    CASE("sp::ordered_metadata.sync.aligned.m16n8k" #k ".row.col." #d "." #a "." #b "." #d, 16, k, d, a, b, d, selector, 32, D, A, A, D, ", e, " #selector)
#define CASES                                                       \
    DENSE(8, 4, row, col, f16, f16, f16, f16, "", 32, 4, 2, 2, 4)   \
    DENSE(8, 4, col, row, f32, f16, f16, f32, "", 32, 8, 2, 2, 8)   \
    DENSE(8, 4, row, row, f32, f16, f16, f16, "", 32, 8, 2, 2, 4)   \
    DENSE(16, 8, row, col, f16, f16, f16, f16, "", 32, 2, 2, 1, 2)  \
    DENSE(16, 16, row, col, f32, f16, f16, f32, "", 32, 4, 4, 2, 4) \
    DENSE(16, 16, row, col, f32, bf16, bf16, f32, "", 32, 4, 4, 2, 4) \
    DENSE(16, 4, row, col, f32, tf32, tf32, f32, "", 32, 4, 2, 1, 4) \
    DENSE(16, 8, row, col, f32, tf32, tf32, f32, "", 32, 4, 4, 2, 4) \
    DENSE(8, 4, row, col, f64, f64, f64, f64, "", 64, 2, 1, 1, 2)   \
    DENSE(16, 16, row, col, f64, f64, f64, f64, "", 64, 4, 8, 4, 4) \
    DENSE(16, 32, row, col, f32, e4m3, e5m2, f32, "", 32, 4, 4, 2, 4) \
    DENSE(8, 16, row, col, s32, u8, s8, s32, "", 32, 2, 1, 1, 2)    \
    DENSE(16, 32, row, col, s32, s8, u8, s32, ".satfinite", 32, 4, 4, 2, 4) \
    DENSE(8, 32, row, col, s32, s4, u4, s32, "", 32, 2, 1, 1, 2)    \
    DENSE(16, 64, row, col, s32, u4, s4, s32, "", 32, 4, 4, 2, 4)   \
    DENSE(8, 128, row, col, s32, b1, b1, s32, ".xor.popc", 32, 2, 1, 1, 2) \
    DENSE(16, 256, row, col, s32, b1, b1, s32, ".and.popc", 32, 4, 4, 2, 4) \
    SPARSE(16, f16, f16, f16, 3, 2, 2)                              \
    SPARSE(32, f32, bf16, bf16, 1, 4, 4)                            \
    SPARSE(8, f32, tf32, tf32, 2, 4, 2)                             \
    SPARSE(16, f32, tf32, tf32, 1, 4, 4)                            \
    SPARSE(32, s32, s8, u8, 1, 4, 2)                                \
    SPARSE(64, f32, e5m2, e4m3, 0, 4, 4)                            \
    SPARSE(64, s32, u4, s4, 1, 4, 2)                                \
    SPARSE(128, s32, s4, s4, 0, 4, 4)

__global__ void multiply(int which) {
#define CASE(text, m, k, d, a, b, c, selector, w, D, A, B, C, more) \
    if (!which--) MMA(text, w, D, A, B, C, more);
    CASES
#undef CASE
}

const struct Case {
    const char *text;
    int m, k;
    Element d, a, b, c;
    int selector;
} cases[] = {
#define CASE(text, m, k, d, a, b, c, selector, ...) {text, m, k, d, a, b, c, selector},
    CASES};

int random_below(int limit) {
    static uint32_t seed = 1;
    return ((seed = seed * 1664525 + 1013904223) >> 8) % limit;
}

// Small enough that no sum is rounded. Some accumulators are about to overflow.
int64_t random_value(Element e) {
    if (e.exponent_bits > 0) return random_below(15) - 7;
    if (e.bits == 32) return random_below(2) ? INT32_MAX - random_below(999) : random_below(999);
    return random_below(1 << e.bits) - (e.exponent_bits ? 0 : 1 << (e.bits - 1));
}

void put(uint64_t *registers, int i, Element e, int64_t value) {
    uint64_t bits = value;
    if (e.exponent_bits > 0 && value) {
        int fraction_bits = e.bits - 1 - e.exponent_bits, exponent = std::ilogb(value);
        bits = uint64_t(value < 0) << (e.bits - 1) | (uint64_t(std::ldexp(std::abs(value), fraction_bits - exponent)) +
               (uint64_t(exponent + (1 << (e.exponent_bits - 1)) - 2) << fraction_bits));
    }
    int in_register = e.bits < 32 ? 32 / e.bits : 1;
    registers[i / in_register] |= (bits & ~0ULL >> (64 - e.bits)) << i % in_register * e.bits;
}

int64_t a[4][16][256], b[4][256][8], c[4][16][8];

// Gives the element of A that is stored at this column, and notes it in the metadata.
int64_t &sparse_element(const Case &t, int row, int stored) {
    static const int pairs[] = {0x4, 0x8, 0xc, 0x9, 0xd, 0xe};
    int kept = t.a.bits == 32 ? 1 : t.a.bits == 4 ? 4 : 2, chunk = stored / kept, i = stored % kept;
    int pair = pairs[kept == 1 ? (row / 3 + chunk * chunk / 2) % 2 * 5 : (row * 5 + chunk * chunk + row / 8 + chunk / 8) % 6];
    int thread = t.selector * t.k / kept / 8 + (t.a.bits >= 16 ? chunk / 4 : chunk / 8 * 2 + row / 8);
    lanes[row % 8 * 4 + thread].metadata |= uint64_t(pair) << 4 * (t.a.bits >= 16 ? chunk % 4 + row / 8 * 4 : chunk % 8);
    int within = kept == 1 ? pair % 4 / 2 : kept == 2 ? pair >> 2 * i & 3 : (pair >> i / 2 * 2 & 3) * 2 + i % 2;
    return a[0][row][chunk * 2 * kept + within];
}

void deal_factors(const Case &t, int lane) {
    int group = lane / 4, thread = lane % 4, run = t.a.bits < 32 ? 32 / t.a.bits : 1;
    for (int i = 0; i < t.m * t.k / (t.selector < 0 ? 32 : 64); i++) {
        int row = group + (t.m == 16 ? i / run % 2 * 8 : 0), column = thread * run + i % run + i / run / 2 * 4 * run;
        put(lanes[lane].a, i, t.a, (t.selector < 0 ? a[0][row][column] : sparse_element(t, row, column)) = random_value(t.a));
    }
    for (int i = 0; i < t.k / 4; i++)
        put(lanes[lane].b, i, t.b, b[0][thread * run + i % run + i / run * 4 * run][group] = random_value(t.b));
}

void deal_to_quad_pair(const Case &t, int lane) {
    int pair = lane / 4 % 4, thread = lane % 4, high = lane / 16 * 4;
    for (int i = 0; i < 4; i++) {
        put(lanes[lane].a, i, t.a, (strstr(t.text, "k4.row") ? a[pair][thread + high][i] : a[pair][i + high][thread]) = random_value(t.a));
        put(lanes[lane].b, i, t.b, (strstr(t.text, "row.f") ? b[pair][thread][i + high] : b[pair][i][thread + high]) = random_value(t.b));
    }
}

bool has_quad_pairs(const Case &t) { return t.k == 4 && t.a.bits == 16; }

int64_t &accumulator(const Case &t, Element e, int lane, int i) {
    if (!has_quad_pairs(t)) return c[0][lane / 4 + i / 2 * 8][lane % 4 * 2 + i % 2];
    auto &own = c[lane / 4 % 4];
    return e.bits == 16 ? own[lane % 4 + lane / 16 * 4][i] : own[(lane & 1) + (i & 2) + lane / 16 * 4][(i & 4) + (lane & 2) + (i & 1)];
}

void multiply_on_host(const Case &t) {
    for (int pair = 0; pair < 4; pair++)
        for (int i = 0; i < t.m * 8; i++) {
            int64_t &sum = c[pair][i / 8][i % 8];
            for (int k = 0; k < t.k; k++) sum += strstr(t.text, "xor") ? a[pair][i / 8][k] ^ b[pair][k][i % 8] : a[pair][i / 8][k] * b[pair][k][i % 8];
            if (strstr(t.text, "satfinite") && sum > INT32_MAX) sum = INT32_MAX;
        }
}

int wrong_lanes(const Case &t) {
    int share = has_quad_pairs(t) ? 8 : t.m / 4, wrong = 0;
    memset(lanes, 0, sizeof lanes), memset(a, 0, sizeof a);
    for (int lane = 0; lane < 32; lane++) {
        has_quad_pairs(t) ? deal_to_quad_pair(t, lane) : deal_factors(t, lane);
        for (int i = 0; i < share; i++) put(lanes[lane].c, i, t.c, accumulator(t, t.c, lane, i) = random_value(t.c));
    }
    multiply<<<1, 32>>>(&t - cases);
    if (cudaGetLastError() || cudaDeviceSynchronize()) return -1;
    multiply_on_host(t);
    for (int lane = 0; lane < 32; lane++) {
        uint64_t expected[8] = {};
        for (int i = 0; i < share; i++) put(expected, i, t.d, accumulator(t, t.d, lane, i));
        wrong += memcmp(expected, lanes[lane].d, sizeof expected) != 0;
    }
    return wrong;
}

// Element (row, column) of matrix i is 64 i + 8 row + column, and the rows lie in reverse.
__global__ void move(int *wrong) {
    __shared__ __align__(16) uint16_t in[2][32][8];
    extern __shared__ __align__(16) uint16_t out[];
    unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32, r[4], t[2], one, moved;
    for (int i = 0; i < 8; i++) in[warp][31 - lane][i] = 8 * lane + i;
    __syncwarp();
    uint16_t *own = out + 8 * threadIdx.x;
    unsigned from = __cvta_generic_to_shared(in[warp][31 - lane]), to = __cvta_generic_to_shared(own);
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];" : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"(from));
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0,%1}, [%2];" : "=r"(t[0]), "=r"(t[1]) : "l"(in[warp][31 - lane]));
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(one) : "r"(lane < 8 ? from : 0));
    asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(moved) : "r"(r[1]));
    asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%4], {%0,%1,%2,%3};" ::"r"(r[0]), "r"(r[1]), "r"(r[2]), "r"(r[3]), "r"(to) : "memory");
    __syncwarp();
    int count = (one != r[0]) + (moved != t[1]);
    for (int i = 0; i < 4; i++) count += r[i] != (64 * i + 2 * lane) * 0x10001 + 0x10000;
    for (int i = 0; i < 2; i++) count += t[i] != (64 * i + lane % 4 * 16 + lane / 4) * 0x10001 + 0x80000;
    for (int i = 0; i < 8; i++) count += own[i] != lane / 8 * 64 + 8 * i + lane % 8;
    atomicAdd(wrong, count);
}

int main() {
    for (const Case &t : cases)
        if (int wrong = wrong_lanes(t)) printf("%s: %d lanes are wrong\n", t.text, wrong);
    printf("%zu products\n", sizeof cases / sizeof *cases);
    int *wrong;
    cudaMallocManaged(&wrong, sizeof *wrong);
    *wrong = 0;
    move<<<1, 64, 1024>>>(wrong);
    if (cudaGetLastError() || cudaDeviceSynchronize()) return 1;
    printf("%d elements are misplaced\n", *wrong);
}
