// Barriers, shared memory, virtual calls and each kind of variable across files.
// flags: -rdc=true
// flags: -rdc=true -O2
#include "shared.h"

static __global__ void same_name(int *out) {
    int sum = block_sum(threadIdx.x), mirrored = mirror((int)threadIdx.x);
    if (threadIdx.x) return;
    Shape *shape = make_square();
    out[0] = sum + mirrored;
    out[1] = table[2] + shape->area() + twice({1, 2, 3}).y;
    out[2] = 100 * own + from_template<int> + from_inline;
    counter += managed;
    delete shape;
}

int main() {
    int *out;
    cudaMallocManaged(&out, 8 * sizeof(int));
    managed++;
    launch_in_library(out);
    same_name<<<1, 64>>>(out + 2);
    read_variables<<<1, 1>>>(out + 5);
    store<<<1, 1>>>(out + 6, 6);
    if (cudaDeviceSynchronize() || cudaMemcpyFromSymbol(out + 7, counter, sizeof(int))) return 1;
    for (int i = 0; i < 8; i++) printf("%d\n", out[i]);
}
