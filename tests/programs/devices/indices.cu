// The GPU's passes regroup index arithmetic, and move it between loops and branches. The host does the same sums.
// flags:
// flags: -O2
#include <stdio.h>

enum { THREADS = 32, SIZE = 4096 };

struct Stencil {
    __host__ __device__ int operator()(const int *in, int t, int n) const {
        int x = t % 5, y = t / 5, rows = n + 1, columns = n - 1, sum = 0;
        for (int z = 0; z < n; z++)
            sum = sum * 3 + in[(z * rows + y) * columns + x] - in[((z + 1) * rows + y + x) * columns + y];
        return sum;
    }
};

struct Filter {
    __host__ __device__ int operator()(const int *in, int t, int n) const {
        int sum = 0;
        for (int y = t / 4 - n; y <= t / 4 + n; y++)
            for (int x = t % 4 - n; x <= t % 4 + n; x++)
                if (x >= 0 && x < n && y >= 0 && y < n) sum += in[y * n + x] * (x - y);
        return sum;
    }
};

struct TwoTests {
    __host__ __device__ int operator()(const int *in, int t, int n) const {
        int i = 0, value = in[t] % 7;
        for (; i < n && value * value + i < 900; i++) value = 2 * value + 1;
        return 1000 * i + value;
    }
};

// Both arms of the loop, and the code after it, have the same many indices.
struct Arms {
    __host__ __device__ static int gather(const int *in, int t, int factor) {
        int sum = 0;
#pragma unroll
        for (int i = 0; i < 12; i++) sum += in[((t + 3 * i) >> 1) ^ (t & i)] * (factor + i);
        return sum;
    }
    __host__ __device__ int operator()(const int *in, int t, int n) const {
        int sum = 0;
#pragma unroll 1
        for (int turn = 0; turn < n - t % 8; turn++) {
            if (in[turn] & 1)
                sum += gather(in + turn, t, turn);
            else
                sum ^= gather(in + 2 * turn + 100, t, 1) / 3;
        }
        return sum + gather(in + 500, t, 2);
    }
};

template <class Work> __global__ void run(int *out, const int *in, int n) {
    out[threadIdx.x] = Work()(in, threadIdx.x, n);
}

// The first address of thread 0 lies before shared memory, and isn't used.
__global__ void assembly(int *out, const int *in, int n) {
    __shared__ int tile[4 * THREADS];
    int t = threadIdx.x, sum = 0;
    unsigned start = (unsigned)__cvta_generic_to_shared(tile);
#pragma unroll
    for (int i = 0, value; i < 4; i++) {
        asm volatile("ld.global.s32 %0, [%1];" : "=r"(value) : "l"(in + (t / 2 + 8 * i + t % 2) * n + t));
        asm volatile("st.shared.s32 [%0], %1;" : : "r"(start + 4 * (i * THREADS + t)), "r"(value) : "memory");
    }
    __syncthreads();
#pragma unroll
    for (int i = -1; i < 3; i++) {
        int value = 0;
        asm volatile("{ .reg .pred p; setp.ge.s32 p, %2, 0; @p ld.s32 %0, [%1]; }"
                     : "+r"(value) : "l"(tile + 3 * t + i), "r"(3 * t + i) : "memory");
        sum = 5 * sum + value;
    }
    out[t] = sum;
}

struct Assembly {
    int operator()(const int *in, int t, int n) const {
        int sum = 0;
        for (int i = 3 * t - 1; i < 3 * t + 3; i++) {
            int row = i / THREADS, owner = i % THREADS;
            sum = 5 * sum + (i < 0 ? 0 : in[(owner / 2 + 8 * row + owner % 2) * n + owner]);
        }
        return sum;
    }
};

template <class Work> void check(const char *name, void (*kernel)(int *, const int *, int)) {
    int *in, *out, right = 0;
    cudaMallocManaged(&in, SIZE * sizeof *in);
    cudaMallocManaged(&out, THREADS * sizeof *out);
    for (int i = 0; i < SIZE; i++) in[i] = i * 7919 % 1009 / 2;
    for (int n = 2; n < 12; n++) {
        kernel<<<1, THREADS>>>(out, in, n);
        cudaDeviceSynchronize();
        for (int t = 0; t < THREADS; t++) right += out[t] == Work()(in, t, n);
    }
    printf("%s %d\n", name, right);
}

int main() {
    check<Stencil>("stencil", run<Stencil>);
    check<Filter>("filter", run<Filter>);
    check<TwoTests>("two tests", run<TwoTests>);
    check<Arms>("arms", run<Arms>);
    check<Assembly>("assembly", assembly);
}
