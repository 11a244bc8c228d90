// 1-D launches, grid-stride loops, float4 access and a __host__ __device__ function that tests __CUDA_ARCH__.
// flags:
// flags: -O2
#include <stdio.h>
#include <stdlib.h>
#include <cuda_runtime.h>

#define CHECK(call)                                                                      \
    do {                                                                                 \
        cudaError_t err_ = (call);                                                       \
        if (err_ != cudaSuccess) {                                                       \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(err_)); \
            exit(1);                                                                     \
        }                                                                                \
    } while (0)

__host__ __device__ int side(void)
{
#ifdef __CUDA_ARCH__
    return 2;
#else
    return 1;
#endif
}

__host__ __device__ inline float axpy(float a, float x, float y) { return a * x + y; }

__host__ __device__ inline float4 axpy(float a, const float4 &x, const float4 &y)
{
    return make_float4(axpy(a, x.x, y.x), axpy(a, x.y, y.y), axpy(a, x.z, y.z), axpy(a, x.w, y.w));
}

__global__ void saxpy(int n, float a, const float *__restrict__ x, float *__restrict__ y)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        y[i] = axpy(a, x[i], y[i]);
}

__global__ void saxpy4(int n, float a, const float *x, float *y)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n / 4)
        ((float4 *)y)[i] = axpy(a, ((const float4 *)x)[i], ((float4 *)y)[i]);
    if (i < n % 4)
        y[n - 1 - i] = axpy(a, x[n - 1 - i], y[n - 1 - i]);
}

__global__ void which_side(int *out) { *out = side(); }

static void report(const char *label, const float *d_y, float *y, int n)
{
    CHECK(cudaMemcpy(y, d_y, n * sizeof(float), cudaMemcpyDeviceToHost));
    double sum = 0;
    for (int i = 0; i < n; i++) sum += y[i];
    printf("%s: mean %.5g first %.5g middle %.5g last %.5g\n", label, sum / n, y[0], y[n / 2], y[n - 1]);
}

int main(void)
{
    const int n = 100003;
    size_t bytes = n * sizeof(float);
    float *x = (float *)malloc(bytes), *y = (float *)malloc(bytes), *d_x, *d_y;
    unsigned seed = 1;
    for (int i = 0; i < n; i++) {
        seed = seed * 1664525u + 1013904223u;
        x[i] = 1.0f + (seed >> 20) / 4096.0f;
        y[i] = (float)(i % 17);
    }
    CHECK(cudaMalloc((void **)&d_x, bytes));
    CHECK(cudaMalloc((void **)&d_y, bytes));
    CHECK(cudaMemcpy(d_x, x, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_y, y, bytes, cudaMemcpyHostToDevice));

    saxpy<<<24, 128>>>(n, 2.5f, d_x, d_y);
    CHECK(cudaGetLastError());
    report("grid-stride", d_y, y, n);
    saxpy4<<<(n / 4 + 255) / 256, 256>>>(n, 3, d_x, d_y);
    report("float4", d_y, y, n);
    CHECK(cudaMemset(d_y, 0, bytes));
    saxpy<<<1, 1>>>(n, 0.125, d_x, d_y);
    report("one thread", d_y, y, n);

    int *d_side, device_side;
    CHECK(cudaMalloc(&d_side, sizeof(int)));
    which_side<<<1, 1>>>(d_side);
    CHECK(cudaMemcpy(&device_side, d_side, sizeof(int), cudaMemcpyDeviceToHost));
    printf("side: host %d device %d, host axpy %.5g\n", side(), device_side, axpy(2.5f, x[7], 1.0f));
    cudaFree(d_x);
    cudaFree(d_y);
    cudaFree(d_side);
    free(x);
    free(y);
    return 0;
}
