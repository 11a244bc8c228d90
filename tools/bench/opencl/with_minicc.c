// The kernels as minicc links them into the program.
#include "device.h"

#include <minicc/opencl.h>
#include <string.h>

#define DECLARE(name, ...) MINICC_KERNEL(name);
BENCHMARKS(DECLARE)

static void *in, *out;

void device_start(const char *source_path, const float *input, size_t size) {
    (void)source_path;
    check(cudaMalloc(&in, size));
    check(cudaMalloc(&out, size));
    check(cudaMemcpy(in, input, size, cudaMemcpyHostToDevice));
}

void device_write_output(const float *output, size_t size) {
    check(cudaMemcpy(out, output, size, cudaMemcpyHostToDevice));
}

void device_read_output(float *output, size_t size) {
    check(cudaMemcpy(output, out, size, cudaMemcpyDeviceToHost));
}

void device_run(const Benchmark *benchmark) {
#define ROW(name, ...) {#name, name},
    static const struct {
        const char *name;
        void (*handle)(void);
    } kernels[] = {BENCHMARKS(ROW)};
    size_t row = 0;
    while (strcmp(kernels[row].name, benchmark->name) != 0) row++;
    miniccRange range = {.dimensions = 2,
                         .global = {benchmark->global[0], benchmark->global[1]},
                         .local = {benchmark->local[0], benchmark->local[1]}};
    int n = benchmark->n;
    void *arguments[] = {(void *)&out, (void *)&in, &n};
    check(miniccLaunchRange((const void *)kernels[row].handle, &range, arguments, NULL));
    check(cudaDeviceSynchronize());
}
