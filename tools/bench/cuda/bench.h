// Harness for the kernel benchmarks. Each prints "NAME MILLISECONDS CHECKSUM".
// The argument "small" picks a size that suits a CPU device.
#pragma once
#include <cuda_runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call)                                                                        \
    do {                                                                                   \
        cudaError_t error = (call);                                                        \
        if (error != cudaSuccess) {                                                        \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error)); \
            exit(1);                                                                       \
        }                                                                                  \
    } while (0)

#ifndef RUNS
#define RUNS 15
#endif

static inline bool is_small(int argc, char **argv) { return argc > 1 && strcmp(argv[1], "small") == 0; }

static inline unsigned next_random(void) {
    static unsigned state = 12345;
    state = state * 1664525u + 1013904223u;
    return state >> 8;
}

static inline void *upload(const void *host, size_t bytes) {
    void *device;
    CHECK(cudaMalloc(&device, bytes));
    CHECK(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
    return device;
}

// Device array of n floats, uniform in [low, high).
static inline float *random_floats(size_t n, float low, float high) {
    float *host = (float *)malloc(n * sizeof(float));
    for (size_t i = 0; i < n; i++) host[i] = low + (high - low) * (next_random() / 16777216.0f);
    float *device = (float *)upload(host, n * sizeof(float));
    free(host);
    return device;
}

// Device array of n NaNs, so that an unwritten element spoils the checksum.
static inline float *poisoned_floats(size_t n) {
    float *device;
    CHECK(cudaMalloc(&device, n * sizeof(float)));
    CHECK(cudaMemset(device, 0xff, n * sizeof(float)));
    return device;
}

static inline double checksum(const float *device, size_t n) {
    float *host = (float *)malloc(n * sizeof(float));
    CHECK(cudaMemcpy(host, device, n * sizeof(float), cudaMemcpyDeviceToHost));
    double sum = 0;
    for (size_t i = 0; i < n; i++) sum += fabs((double)host[i]) * (double)(1 + i % 7);
    free(host);
    return sum;
}

static inline int by_value(const void *a, const void *b) {
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

// Sets `ms` to the median time of the launch, after one warm-up.
#define TIME(ms, ...)                                              \
    do {                                                           \
        float times[RUNS + 1];                                     \
        cudaEvent_t start, stop;                                   \
        CHECK(cudaEventCreate(&start));                            \
        CHECK(cudaEventCreate(&stop));                             \
        for (int run = 0; run <= RUNS; run++) {                    \
            CHECK(cudaEventRecord(start));                         \
            __VA_ARGS__;                                           \
            CHECK(cudaEventRecord(stop));                          \
            CHECK(cudaEventSynchronize(stop));                     \
            CHECK(cudaGetLastError());                             \
            CHECK(cudaEventElapsedTime(&times[run], start, stop)); \
        }                                                          \
        qsort(times + 1, RUNS, sizeof(float), by_value);           \
        ms = times[1 + RUNS / 2];                                  \
    } while (0)

static inline int report(const char *name, float ms, double sum) {
    printf("%s %.5f %.6e\n", name, ms, sum);
    return 0;
}
