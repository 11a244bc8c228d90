// Divergent loops in double precision, with the double math library.
#include "bench.h"

__global__ void mandelbrot(float *out, int side, int limit) {
    int px = blockIdx.x * blockDim.x + threadIdx.x, py = blockIdx.y * blockDim.y + threadIdx.y;
    double cx = -2.0 + 2.6 * px / side, cy = -1.3 + 2.6 * py / side, x = 0, y = 0;
    int i = 0;
    for (; i < limit && x * x + y * y < 64; i++) {
        double next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
    }
    out[py * side + px] = i == limit ? 0 : sqrt(i + 4 - log2(log(x * x + y * y)));
}

int main(int argc, char **argv) {
    int side = is_small(argc, argv) ? 512 : 4096;
    float *out = poisoned_floats(side * side), ms;
    TIME(ms, mandelbrot<<<dim3(side / 16, side / 16), dim3(16, 16)>>>(out, side, 256));
    return report("mandelbrot", ms, checksum(out, side * side));
}
