// Where the GPU takes a shorter way, it gives what the plain one gives on the host.
#include <cmath>
#include <cstdio>
#include <cstring>

__managed__ int wrong[5];
__managed__ float floats[] = {0.f,        -0.f,       0.49999997f, -0.49999997f, 0.5f,      -0.5f, 1.f,
                              2.5f,       -2.5f,      8388607.5f,  8388609.f,    -8388609.f, 1e-45f, -1e-45f,
                              3.4028e38f, -INFINITY, INFINITY,    NAN};
__managed__ double doubles[] = {-0., 0.49999999999999994, -0.5, 2.5, 4503599627370495.5, 4503599627370497., 1.7e308};
enum { FLOATS = sizeof floats / sizeof *floats, DOUBLES = sizeof doubles / sizeof *doubles };
__managed__ float rounded[FLOATS], clamped[FLOATS];
__managed__ double rounded_doubles[DOUBLES];

__global__ void convert() {
    int i = threadIdx.x;
    rounded[i] = roundf(floats[i]);
    clamped[i] = fminf(fmaxf(floats[i], 0.f), 1.f);
    if (i < DOUBLES) rounded_doubles[i] = round(doubles[i]);
}

// Each byte of the words meets each pair of these.
__device__ const unsigned char edges[] = {0, 1, 0x3f, 0x7e, 0x7f, 0x80, 0x81, 0xfe, 0xff};

#define EACH_BYTE(result, Type, rule)                                    \
    for (int shift = 0; shift < 32; shift += 8) {                        \
        Type x = a >> shift, y = b >> shift;                             \
        if ((Type)((result) >> shift) != (Type)(rule)) atomicAdd(&wrong[0], 1); \
    }
#define RELATION(name, Type, rule) EACH_BYTE(__vcmp##name##4(a, b), Type, -(rule)) EACH_BYTE(__vset##name##4(a, b), Type, rule)
#define ORDER(sign, Type)                                                                  \
    RELATION(lt##sign, Type, x < y) RELATION(le##sign, Type, x <= y) RELATION(gt##sign, Type, x > y) \
    RELATION(ge##sign, Type, x >= y) EACH_BYTE(__vmin##sign##4(a, b), Type, x < y ? x : y) \
    EACH_BYTE(__vmax##sign##4(a, b), Type, x < y ? y : x)

__global__ void compare_bytes() {
    unsigned a = 0, b = 0;
    for (int i = 0; i < 4; i++) {
        a = a << 8 | edges[(threadIdx.x + 2 * i) % 9];
        b = b << 8 | edges[(threadIdx.y + 5 * i) % 9];
    }
    RELATION(eq, unsigned char, x == y) RELATION(ne, unsigned char, x != y) ORDER(u, unsigned char) ORDER(s, signed char)
}

__global__ void find_bits() {
    int place = threadIdx.x;
    unsigned long long bits = place < 64 ? 0xf5ULL << place : 0;
    if (__ffsll(bits) != (place + 1) % 65 || __ffs(bits) != (place < 32 ? place + 1 : 0)) atomicAdd(&wrong[1], 1);
}

__managed__ unsigned packed[6];
__global__ void pack(unsigned a, unsigned b, unsigned long wide, unsigned short narrow) {
    packed[0] = (a & 0xffff) << 16 | b >> 16;
    packed[1] = (a & 0xffff0000) | (b & 0xffff);
    packed[2] = (a >> 16) * 0x10001;
    packed[3] = (unsigned)(wide >> 48) << 16 | narrow;
    packed[4] = (unsigned)(wide >> 48) | (b & 0xffff0000);
    packed[5] = (unsigned)narrow << 16 | (a >> 15);
}

// Its loops are unrolled for the array's sake, though none has a constant length.
__host__ __device__ float sort_and_weigh(const float *in, int count) {
    float cells[12] = {}, sum = 0;
    for (int i = 0; i < 12 && i < count; i++) cells[i] = in[i * 5 % 12];
    for (int i = 0; i < 11; i++)
        for (int j = i + 1; j < 12; j++)
            if (cells[j] < cells[i]) {
                float less = cells[j];
                cells[j] = cells[i];
                cells[i] = less;
            }
#pragma unroll
    for (int i = 0; i < 12 && i < count; i++) sum += cells[i] * i;
    return sum;
}

__managed__ float numbers[12] = {9, -4, 7, 1, 0, 12, -8, 3, 5, 2, 11, 6}, weights[15];
__global__ void weigh() { weights[threadIdx.x] = sort_and_weigh(numbers, threadIdx.x - 1); }

// No wide load may take in what follows the last three elements.
__constant__ int in_constant[7] = {1, 2, 3, 4, 5, 6, 7};
__device__ int in_global[7] = {1, 2, 3, 4, 5, 6, 7};
__managed__ int product;

__global__ void read_ends() {
    __shared__ int in_shared[7];
    in_shared[threadIdx.x] = ++in_global[threadIdx.x];
    __syncthreads();
    auto of_end = [](const int *cells) { return cells[4] * cells[5] * cells[6]; };
    if (!threadIdx.x) product = of_end(in_constant) + of_end(in_global) + of_end(in_shared);
}

template <class Type> bool differ(Type first, Type second) {
    return first != first ? second == second : memcmp(&first, &second, sizeof first) != 0;
}

int main() {
    compare_bytes<<<1, dim3(9, 9)>>>();
    find_bits<<<1, 65>>>();
    convert<<<1, FLOATS>>>();
    weigh<<<1, 15>>>();
    read_ends<<<1, 7>>>();
    pack<<<1, 1>>>(0x8123c567, 0x9abcdef0, 0xf00daaaabbbbcccc, 0xe1e2);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    for (int i = 0; i < FLOATS; i++) {
        wrong[2] += differ(rounded[i], roundf(floats[i]));
        wrong[3] += clamped[i] != (floats[i] > 1 ? 1 : floats[i] > 0 ? floats[i] : 0);
    }
    for (int i = 0; i < DOUBLES; i++) wrong[2] += differ(rounded_doubles[i], round(doubles[i]));
    for (int i = 0; i < 15; i++) wrong[4] += weights[i] != sort_and_weigh(numbers, i - 1);
    printf("wrong: bytes %d, bits %d, rounded %d, clamped %d, sorted %d\n", wrong[0], wrong[1], wrong[2], wrong[3], wrong[4]);
    printf("ends: %d\n", product);
    for (unsigned word : packed) printf("%08x\n", word);
}
