// What main.c needs of an OpenCL implementation. with_minicc.c and with_opencl.c each provide it.
#pragma once

#include <stddef.h>

// name, n, the range's width and height, the group's width and height
#define BENCHMARKS(X)                         \
    X(streaming, 1 << 22, 1 << 22, 1, 256, 1) \
    X(stencil, 2048, 2048, 2048, 32, 8)       \
    X(product, 512, 512, 512, 16, 16)         \
    X(reduction, 1 << 22, 1 << 22, 1, 256, 1) \
    X(scan, 1 << 22, 1 << 22, 1, 256, 1)      \
    X(histogram, 1 << 23, 1 << 16, 1, 256, 1) \
    X(math, 1 << 20, 1 << 20, 1, 256, 1)      \
    X(divergent, 1024, 1024, 1024, 16, 16)

typedef struct Benchmark {
    const char *name;
    int n;
    size_t global[2];
    size_t local[2];
} Benchmark;

// Makes the two buffers, each of `size` bytes.
void device_start(const char *source_path, const float *input, size_t size);
void device_write_output(const float *output, size_t size);
void device_read_output(float *output, size_t size);
// Returns when the kernel has finished.
void device_run(const Benchmark *benchmark);

void check(int status);
