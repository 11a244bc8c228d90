// One warp a row: shuffles and expf.
#include "bench.h"

__global__ void softmax(float *out, const float *in, int columns) {
    int lane = threadIdx.x % 32, row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    const float *x = in + (size_t)row * columns;
    float top = -INFINITY, sum = 0;
    for (int i = lane; i < columns; i += 32) top = fmaxf(top, x[i]);
    for (int offset = 16; offset > 0; offset /= 2) top = fmaxf(top, __shfl_xor_sync(0xffffffff, top, offset));
    for (int i = lane; i < columns; i += 32) sum += expf(x[i] - top);
    for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_xor_sync(0xffffffff, sum, offset);
    for (int i = lane; i < columns; i += 32) out[(size_t)row * columns + i] = expf(x[i] - top) / sum;
}

int main(int argc, char **argv) {
    int rows = is_small(argc, argv) ? 1024 : 65536, columns = 1024;
    size_t n = (size_t)rows * columns;
    float *in = random_floats(n, -4, 4), *out = poisoned_floats(n), ms;
    TIME(ms, softmax<<<rows / 8, 256>>>(out, in, columns));
    return report("softmax", ms, checksum(out, n));
}
