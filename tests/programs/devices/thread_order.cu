// A thread's own accesses keep their order where neighbouring fields become one vector.
// flags: -O2
// flags: -O2 -march=native
#include <stdio.h>

struct Pair {
    int first, second;
};

// `same` is `pairs` again.
__global__ void load_after_store(Pair *pairs, Pair *same, int *out) {
    int t = threadIdx.x, first = pairs[t].first;
    same[t].second = first + 1;
    out[t] = pairs[t].second * 3;
}

__global__ void store_before_load(Pair *pairs, Pair *same) {
    int t = threadIdx.x;
    pairs[t].first = t + 100;
    pairs[t].second = same[t].first * 2;
}

int main() {
    enum { THREADS = 64 };
    Pair *pairs;
    int *out;
    cudaMallocManaged(&pairs, THREADS * sizeof *pairs);
    cudaMallocManaged(&out, THREADS * sizeof *out);
    for (int t = 0; t < THREADS; t++) pairs[t] = {t, -1};
    load_after_store<<<1, THREADS>>>(pairs, pairs, out);
    store_before_load<<<1, THREADS>>>(pairs, pairs);
    if (cudaDeviceSynchronize()) return 1;
    printf("%d %d\n", out[5], pairs[5].second);
}
