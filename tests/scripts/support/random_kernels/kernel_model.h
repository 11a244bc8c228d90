// The part of random_kernels' programs that is the same in all: the two meanings of a kernel, and their
// comparison.
enum { BLOCKS = 3, MOST_THREADS = 128 };

#define START                                                                                              \
    EACH(A = in[t]; B = t * 7; C = block; s[t] = in[n - 1 - t]; for (int i = 0; i < 5; i++) P[i] = t + i;) \
    SYNC
#define FINISH EACH(out[block * n + t] = A + 3 * B + 5 * C + 7 * u + 11 * v + P[0] + P[4];)

#define EACH(...) {__VA_ARGS__}
#define SYNC __syncthreads();
#define SHUFFLE(value, lane) value = __shfl_sync(~0u, value, (lane) % 32);
#define BALLOT(value) value += __ballot_sync(~0u, value & 1);
#define KERNEL(number)                                                                        \
    __global__ void kernel_##number(unsigned *out, const unsigned *in, unsigned n) {          \
        __shared__ unsigned s[MOST_THREADS];                                                  \
        unsigned X = threadIdx.x, Y = threadIdx.y + blockDim.y * threadIdx.z;                 \
        unsigned t = Y * blockDim.x + X, block = blockIdx.x, u = 1, v = block, A, B, C, P[5]; \
        START BODY_##number done : FINISH                                                     \
    }
KERNELS(KERNEL)

#undef EACH
#undef SYNC
#undef SHUFFLE
#undef BALLOT
#define A own[t][0]
#define B own[t][1]
#define C own[t][2]
#define P (own[t] + 3)
#define X (t % width)
#define Y (t / width)
#define EACH(...)                      \
    for (unsigned t = 0; t < n; t++) { \
        __VA_ARGS__                    \
    }
#define SYNC
#define SHUFFLE(value, lane) EACH(sent[t] = value;) EACH(value = sent[t / 32 * 32 + (lane) % 32];)
#define BALLOT(value) \
    EACH(sent[t] = value & 1;) EACH(for (int i = 0; i < 32; i++) value += sent[t / 32 * 32 + i] << i;)
#define MODEL(number)                                                                         \
    static void model_##number(unsigned *out, const unsigned *in, unsigned n, unsigned block, \
                               unsigned width) {                                              \
        unsigned s[MOST_THREADS], sent[MOST_THREADS], own[MOST_THREADS][8], u = 1, v = block; \
        START BODY_##number done : FINISH                                                     \
    }
KERNELS(MODEL)

static bool agree(void (*kernel)(unsigned *, const unsigned *, unsigned), decltype(model_0) model,
                  dim3 shape) {
    static unsigned *in, *out, expected[BLOCKS * MOST_THREADS];
    unsigned n = shape.x * shape.y * shape.z;
    if (!in && (cudaMallocManaged(&in, sizeof expected) || cudaMallocManaged(&out, sizeof expected)))
        return false;
    for (unsigned t = 0; t < n; t++) in[t] = (t + n) * 2654435761u >> 7;
    for (unsigned block = 0; block < BLOCKS; block++) model(expected, in, n, block, shape.x);
    kernel<<<BLOCKS, shape>>>(out, in, n);
    return !cudaDeviceSynchronize() && !memcmp(out, expected, BLOCKS * n * sizeof *out);
}

int main() {
    int agreeing = 0;
#define COMPARE(number)                                         \
    if (agree(kernel_##number, model_##number, 128) &&          \
        agree(kernel_##number, model_##number, dim3(24, 2, 2))) \
        agreeing++;                                             \
    else                                                        \
        printf("kernel %d differs\n", number);
    KERNELS(COMPARE)
    printf("%d kernels agree\n", agreeing);
}
