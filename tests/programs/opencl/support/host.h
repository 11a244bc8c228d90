// What the hosts of the OpenCL tests share.
#pragma once

#include <err.h>
#include <minicc/opencl.h>
#include <stdio.h>
#include <string.h>

#define CHECK(call) require_success(call, #call)
#define LAUNCH(kernel, range, ...) CHECK(miniccLaunchRange(kernel, &(range), (void *[]){__VA_ARGS__}, NULL))

static inline void require_success(cudaError_t status, const char *call) {
    if (status != cudaSuccess) errx(1, "%s: %s", call, cudaGetErrorString(status));
}

// Zeroed memory that both sides can reach.
static inline void *shared_memory(size_t size) {
    void *memory;
    CHECK(cudaMallocManaged(&memory, size, cudaMemAttachGlobal));
    return memset(memory, 0, size);
}

// Runs a kernel of support/expect.h, and says how many of its expectations held.
static inline void run_expectations(const char *name, const void *kernel, miniccRange range, void *second) {
    unsigned *counts = shared_memory(2 * sizeof *counts);
    LAUNCH(kernel, range, &counts, second);
    CHECK(cudaDeviceSynchronize());
    printf("%s: %u of %u\n", name, counts[0], counts[1]);
    CHECK(cudaFree(counts));
}
