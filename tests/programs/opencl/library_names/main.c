// The C library's names are free in OpenCL, and its pow takes a negative base even when it is relaxed.
// flags:
// flags: -O2 -cl-fast-relaxed-math
#include "../support/host.h"
#include <stdlib.h>

MINICC_KERNEL(compute);

int main(void) {
    float *values = shared_memory(3 * sizeof *values);
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    void (*volatile release)(void *) = free;
    copy(values, (float[]){0, -2, 3}, 3 * sizeof *values);
    release(malloc(1));
    miniccRange range = {.dimensions = 1, .global = {1}};
    LAUNCH(compute, range, &values);
    CHECK(cudaDeviceSynchronize());
    printf("%.3f %.3f\n", values[0], values[1]);
}
