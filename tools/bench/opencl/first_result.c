// For each kernel of kernels.cl, prints "NAME MILLISECONDS": from clCreateProgramWithSource of that kernel
// alone to the result of one work-group. Each is the first build of a process, or with WARM set the second.
#define CL_TARGET_OPENCL_VERSION 120
#include "device.h"

#include <CL/cl.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { BUFFER_SIZE = 32 << 20, SMALL_N = 256 };

#define ROW(name, n, width, height, group_width, group_height) \
    {#name, n, {width, height}, {group_width, group_height}},
static const Benchmark benchmarks[] = {BENCHMARKS(ROW)};

void check(int status) {
    if (status) errx(1, "the device failed with status %d", status);
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// Leaves that kernel, and what precedes the first. A kernel ends with a brace at the start of a line.
static const char *cut_out_kernel(char *source, const char *name) {
    char head[64];
    snprintf(head, sizeof head, "kernel void %s(", name);
    char *start = strstr(source, head), *end = start ? strstr(start, "\n}") : NULL;
    if (!end) errx(1, "there is no kernel '%s'", name);
    end[2] = '\0';
    memmove(strstr(source, "kernel void"), start, strlen(start) + 1);
    return source;
}

static double measure(const Benchmark *benchmark, const char *source) {
    cl_platform_id platform;
    cl_device_id device;
    float result;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem in = clCreateBuffer(context, 0, BUFFER_SIZE, NULL, NULL),
           out = clCreateBuffer(context, 0, BUFFER_SIZE, NULL, NULL);

    double start = milliseconds();
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    check(clBuildProgram(program, 0, NULL, "", NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, benchmark->name, NULL);
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&out));
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), (const void *)&in));
    check(clSetKernelArg(kernel, 2, sizeof(int), &(int){SMALL_N}));
    check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, benchmark->local, benchmark->local, 0, NULL, NULL));
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof result, &result, 0, NULL, NULL));
    return milliseconds() - start;
}

int main(int count, char **arguments) {
    static char source[1 << 16];
    FILE *file = count == 2 ? fopen(arguments[1], "r") : NULL;
    if (!file || !fread(source, 1, sizeof source - 1, file)) errx(2, "usage: first_result kernels.cl");
    fclose(file);
    for (const Benchmark *benchmark = benchmarks;
         benchmark < benchmarks + sizeof benchmarks / sizeof *benchmarks; benchmark++) {
        int status = 1;
        if (fork() == 0) {
            if (getenv("WARM"))
                measure(benchmarks, "kernel void streaming(global int *a, global int *b, int n) { *a = n; }");
            printf("%s %.3f\n", benchmark->name, measure(benchmark, cut_out_kernel(source, benchmark->name)));
            return 0;
        }
        wait(&status);
        check(status);
    }
    return 0;
}
