// CUTLASS's matrix product on Ampere's tensor cores.
#include <cstdio>
#include <cutlass/gemm/device/gemm.h>

using Half = cutlass::half_t;
using Rows = cutlass::layout::RowMajor;
using Gemm = cutlass::gemm::device::Gemm<Half, Rows, Half, cutlass::layout::ColumnMajor, float, Rows, float,
                                         cutlass::arch::OpClassTensorOp, cutlass::arch::Sm80>;

int main() {
    const int size = 128;
    Half *a, *b;
    float *c;
    cudaMallocManaged(&a, size * size * sizeof *a);
    cudaMallocManaged(&b, size * size * sizeof *b);
    cudaMallocManaged(&c, size * size * sizeof *c);
    for (int i = 0; i < size * size; i++) a[i] = Half(i % 5), b[i] = Half(i % 3);
    cutlass::Status status =
        Gemm()({{size, size, size}, {a, size}, {b, size}, {c, size}, {c, size}, {1.f, 0.f}});
    cudaDeviceSynchronize();
    printf("%d %g\n", int(status), c[777]);
}
