// Times the kernels of kernels.cl, and prints "NAME MILLISECONDS CHECKSUM" for each.
#include "device.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LENGTH = 1 << 23, RUNS = 9 };

#define ROW(name, n, width, height, group_width, group_height) \
    {#name, n, {width, height}, {group_width, group_height}},
static const Benchmark benchmarks[] = {BENCHMARKS(ROW)};

void check(int status) {
    if (!status) return;
    fprintf(stderr, "the device failed with status %d\n", status);
    exit(1);
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double least_time(const Benchmark *benchmark) {
    double least = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        double start = milliseconds();
        device_run(benchmark);
        least = fmin(least, milliseconds() - start);
    }
    return least;
}

int main(int argc, char **argv) {
    static float data[LENGTH];
    if (argc != 2) {
        fprintf(stderr, "usage: %s kernels.cl\n", argv[0]);
        return 2;
    }
    unsigned state = 1;
    for (int i = 0; i < LENGTH; i++) {
        state = state * 1664525 + 1013904223;
        data[i] = (float)(state >> 8) * 0x1p-24F;
    }
    device_start(argv[1], data, sizeof data);
    for (size_t row = 0; row < sizeof benchmarks / sizeof *benchmarks; row++) {
        memset(data, 0, sizeof data);
        device_write_output(data, sizeof data);
        double time = least_time(&benchmarks[row]), checksum = 0;
        device_read_output(data, sizeof data);
        for (int i = 0; i < LENGTH; i++) checksum += fabs((double)data[i]) * (1 + i % 7);
        printf("%s %.3f %.6e\n", benchmarks[row].name, time, checksum);
    }
    return 0;
}
