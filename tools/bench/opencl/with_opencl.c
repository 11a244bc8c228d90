// The kernels on the CPU device of the system's first OpenCL platform.
#define CL_TARGET_OPENCL_VERSION 120
#include "device.h"

#include <CL/cl.h>
#include <stdio.h>

static cl_command_queue queue;
static cl_program program;
static cl_mem in, out;

static void build_program(cl_context context, const char *path) {
    static char source[1 << 16];
    FILE *file = fopen(path, "r");
    check(!file);
    size_t length = fread(source, 1, sizeof source, file);
    fclose(file);
    cl_int status;
    program = clCreateProgramWithSource(context, 1, (const char *[]){source}, &length, &status);
    check(status);
    check(clBuildProgram(program, 0, NULL, "", NULL, NULL));
}

void device_start(const char *source_path, const float *input, size_t size) {
    cl_platform_id platform;
    cl_device_id device;
    cl_int status;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    check(status);
    in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, (void *)input, &status);
    check(status);
    out = clCreateBuffer(context, 0, size, NULL, &status);
    check(status);
    build_program(context, source_path);
}

void device_write_output(const float *output, size_t size) {
    check(clEnqueueWriteBuffer(queue, out, CL_TRUE, 0, size, output, 0, NULL, NULL));
}

void device_read_output(float *output, size_t size) {
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, size, output, 0, NULL, NULL));
}

void device_run(const Benchmark *benchmark) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, benchmark->name, &status);
    check(status);
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&out));
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), (const void *)&in));
    check(clSetKernelArg(kernel, 2, sizeof benchmark->n, &benchmark->n));
    check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, benchmark->global, benchmark->local, 0, NULL, NULL));
    check(clFinish(queue));
    clReleaseKernel(kernel);
}
