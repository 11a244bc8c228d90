// 2-D launches with static __shared__ tiles and __syncthreads inside a loop: matrix product and transpose.
// flags:
// flags: -O2
#include <stdio.h>
#include <stdlib.h>

#define TILE 16
#define DIV_UP(a, b) (((a) + (b) - 1) / (b))
#define AT(m, r, c) ((m).data[(r) * (m).cols + (c)])

typedef struct {
    int rows, cols;
    float *data;
} Matrix;

__global__ void matmul(Matrix a, Matrix b, Matrix c)
{
    __shared__ float as[TILE][TILE];
    __shared__ float bs[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
    float acc = 0.0f;
    for (int k0 = 0; k0 < a.cols; k0 += TILE) {
        as[ty][tx] = (row < a.rows && k0 + tx < a.cols) ? AT(a, row, k0 + tx) : 0.0f;
        bs[ty][tx] = (col < b.cols && k0 + ty < b.rows) ? AT(b, k0 + ty, col) : 0.0f;
        __syncthreads();
#pragma unroll
        for (int k = 0; k < TILE; ++k) acc += as[ty][k] * bs[k][tx];
        __syncthreads();
    }
    if (row < c.rows && col < c.cols) AT(c, row, col) = acc;
}

__global__ void __launch_bounds__(256) transpose(Matrix in, Matrix out)
{
    __shared__ float tile[32][33];
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += blockDim.y)
        if (x < in.cols && y + j < in.rows) tile[threadIdx.y + j][threadIdx.x] = AT(in, y + j, x);
    __syncthreads();
    x = blockIdx.y * 32 + threadIdx.x;
    y = blockIdx.x * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += blockDim.y)
        if (x < out.cols && y + j < out.rows) AT(out, y + j, x) = tile[threadIdx.x][threadIdx.y + j];
}

static unsigned int state = 2024;

static Matrix random_matrix(int rows, int cols)
{
    Matrix m = {rows, cols, NULL};
    size_t bytes = sizeof(float) * rows * cols;
    float *h = (float *)malloc(bytes);
    for (int i = 0; i < rows * cols; i++) {
        state = state * 1103515245u + 12345u;
        h[i] = (float)((int)((state >> 16) % 9) - 4);
    }
    if (cudaMalloc(&m.data, bytes) != cudaSuccess) exit(1);
    cudaMemcpy(m.data, h, bytes, cudaMemcpyHostToDevice);
    free(h);
    return m;
}

static void show(const char *name, Matrix m)
{
    int n = m.rows * m.cols;
    float *h = (float *)malloc(n * sizeof *h);
    if (cudaMemcpy(h, m.data, n * sizeof *h, cudaMemcpyDeviceToHost) != cudaSuccess) exit(1);
    unsigned int hash = 0;
    for (int i = 0; i < n; i++) hash = hash * 31u + (unsigned int)(int)h[i];
    printf("%s %dx%d hash h%08x corners %d %d %d %d\n", name, m.rows, m.cols, hash, (int)h[0],
           (int)h[m.cols - 1], (int)h[n - m.cols], (int)h[n - 1]);
    free(h);
}

int main()
{
    Matrix a = random_matrix(70, 53), b = random_matrix(53, 91);
    Matrix c = random_matrix(70, 91), ct = random_matrix(91, 70), gram = random_matrix(70, 70);
    dim3 block(TILE, TILE);
    matmul<<<dim3(DIV_UP(c.cols, TILE), DIV_UP(c.rows, TILE)), block>>>(a, b, c);
    transpose<<<dim3(DIV_UP(c.cols, 32), DIV_UP(c.rows, 32)), dim3(32, 8)>>>(c, ct);
    matmul<<<dim3(DIV_UP(gram.cols, TILE), DIV_UP(gram.rows, TILE)), block>>>(c, ct, gram);
    printf("status %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    show("C", c);
    show("Ct", ct);
    show("C*Ct", gram);
    Matrix all[] = {a, b, c, ct, gram};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++) cudaFree(all[i].data);
    return 0;
}
