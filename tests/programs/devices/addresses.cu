// Addresses that an optimiser would like to find from each other, or to keep in 32 bits. The host works out
// the same values from the same source.
// flags: -O2
#include <stdio.h>

enum { SIZE = 4096, THREADS = 32, CASES = 13 };

struct Cell {
    short tag;
    int values[3];
};

__constant__ int table[4] = {3, 5, 7, 11};
__device__ const int *into_table = &table[2];

__host__ __device__ __noinline__ int read(const int *p) { return p ? *p : -1; }

template <class T, int N> struct Row {
    T items[N];
};

template <class T, int N> __host__ __device__ __noinline__ int by_value(Row<T, N> row, Cell cell, int t) {
    if (t % 5 == 0) return cell.tag + row.items[N - 1];
    for (int i = 0; i < t % 4; i++) row.items[(t + i) % N] += read(cell.values + i);
    return row.items[t % N] + row.items[1];
}

template <class Index> __host__ __device__ int series(const int *p, Index first, Index stride) {
    int sum = 0;
#pragma unroll
    for (int i = 0; i < 6; i++) sum = sum * 3 + p[Index(first + i * stride)];
    return sum;
}

// `p` is the middle of the data, and `one` is 1.
__host__ __device__ void strided(int *out, const int *p, int t, int one) {
    out[0] = series<int>(p, t, 7 * one) + series<int>(p, -t, -9 * one) + series<long>(p, t, -3L * one);
    out[1] = series<unsigned char>(p, 200 + t, 20 * one) + series<signed char>(p, 90 + t, 9 * one);
    const unsigned last = 0xffffffffU - t * one, step = t + 2;
    out[2] = p[last + step] + 2 * p[last + step + 5] + 3 * p[last + 2 * step] + 5 * p[last + 40];
    out[3] = out[4] = out[5] = 0;
#pragma unroll
    for (int i = -2; i < 3; i++) {
        out[3] = out[3] * 5 + p[(t + i) * (one + 2 - i)];
        if (t & 1 << (i + 2)) out[4] = out[4] * 5 + p[t * one - i * (one + 4)];
        out[5] = out[5] * 5 + ((const Cell *)p)[t + i * one].values[(i + 2) % 3];
    }
    out[6] = 0;
    for (int turn = 0; turn < 5 * one; turn++)
#pragma unroll
        for (int i = 0; i < 24; i++) out[6] = out[6] / 2 + p[(t + i < 40 ? t + i : 40) * (one + 2) + turn];
}

__host__ __device__ void pointers(int *out, const int *start, const int *p, int t, int one) {
    const int *chosen = t & one ? start : nullptr, *found = nullptr;
    for (int i = t; i < 20; i += 7 * one) found = start + i;
    out[7] = read(chosen) + (chosen ? *chosen : 5);
    out[8] = read(found) + (found == nullptr ? 9 : *found);
    out[9] = 0;
    for (int i = 0; i < 3 * one; i++) out[9] += start[(long)t + i - t * one] + read(start + (long)i + t - t * one);
    int own[8];
    for (int i = 0; i < 8; i++) own[i] = p[i - t];
    const int *mine = t % 3 ? own + t % 8 : nullptr;
    out[10] = read(mine) + (mine ? *mine : 4);
    Row<int, 70> large;
    for (int i = 0; i < 70; i++) large.items[i] = p[i + t];
    const Cell cell = {(short)t, {p[0], p[t], 3}};
    out[12] = by_value(large, cell, t) + by_value(Row<signed char, 3>{{1, 2, (signed char)t}}, cell, t + one);
}

__global__ void kernel(int *results, const int *data, int one) {
    __shared__ int copy[SIZE];
    const int t = threadIdx.x;
    for (int i = t; i < SIZE; i += THREADS) copy[i] = data[i];
    __syncthreads();
    int *out = results + 2 * CASES * t;
    strided(out, data + SIZE / 2, t, one);
    pointers(out, data, data + SIZE / 2, t, one);
    strided(out + CASES, copy + SIZE / 2, t, one);
    pointers(out + CASES, copy, copy + SIZE / 2, t, one);
    out[11] = out[CASES + 11] = into_table[t % 2] + read(table + t % 4);
}

int main() {
    int *data, *results, agreeing = 0;
    cudaMallocManaged(&data, SIZE * sizeof *data);
    cudaMallocManaged(&results, 2 * CASES * THREADS * sizeof *results);
    for (int i = 0; i < SIZE; i++) data[i] = 2 + i * 7919 % 1009;
    kernel<<<1, THREADS>>>(results, data, 1);
    if (cudaDeviceSynchronize()) return 1;
    for (int t = 0; t < THREADS; t++) {
        const int primes[] = {3, 5, 7, 11};
        int expected[CASES];
        strided(expected, data + SIZE / 2, t, 1);
        pointers(expected, data, data + SIZE / 2, t, 1);
        expected[11] = primes[2 + t % 2] + primes[t % 4];
        for (int i = 0; i < 2 * CASES; i++) {
            int got = results[2 * CASES * t + i];
            agreeing += got == expected[i % CASES];
            if (got != expected[i % CASES]) printf("thread %d, case %d: %d, not %d\n", t, i, got, expected[i % CASES]);
        }
    }
    printf("%d values agree\n", agreeing);
}
