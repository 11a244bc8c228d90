// Sparse matrix times vector: a loop of unknown length over gathers.
#include "bench.h"

struct Csr {
    int rows;
    const int *start, *column;
    const float *value;
};

__global__ void spmv(float *y, Csr m, const float *x) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m.rows) return;
    float sum = 0;
    for (int k = m.start[row]; k < m.start[row + 1]; k++) sum += m.value[k] * x[m.column[k]];
    y[row] = sum;
}

int main(int argc, char **argv) {
    int rows = is_small(argc, argv) ? 1 << 17 : 1 << 22, used = 0;
    int *start = (int *)malloc((rows + 1) * sizeof(int));
    int *column = (int *)malloc((size_t)rows * 20 * sizeof(int));
    for (int row = 0; row < rows; row++) {
        start[row] = used;
        for (int k = 4 + next_random() % 16; k > 0; k--) column[used++] = (row + next_random() % 2048) % rows;
    }
    start[rows] = used;
    Csr m;
    m.rows = rows;
    m.start = (int *)upload(start, (rows + 1) * sizeof(int));
    m.column = (int *)upload(column, used * sizeof(int));
    m.value = random_floats(used, 0, 1);
    float *x = random_floats(rows, 0, 1), *y = poisoned_floats(rows), ms;
    TIME(ms, spmv<<<rows / 256, 256>>>(y, m, x));
    return report("spmv", ms, checksum(y, rows));
}
