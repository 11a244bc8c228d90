// mma.h with each element type, shape and layout, against a plain product.
// flags: -arch=sm_80
#include <mma.h>
#include <stdio.h>
#include <type_traits>

using namespace nvcuda::wmma;

template <class Layout> __device__ int at(int row, int column) {
    return std::is_same<Layout, row_major>::value ? row * 32 + column : column * 32 + row;
}

template <int M, int N, int K, class Element, class Sum, class LayoutA, class LayoutB, class Stored = Element>
__device__ void check(const char *name, layout_t layout) {
    __shared__ __align__(32) Stored a[32 * 32], b[32 * 32];
    __shared__ __align__(32) Sum c[32 * 32];
    for (int i = threadIdx.x; i < 32 * 32; i += 32) {
        a[i] = Stored(float(i * 7 % 5));
        b[i] = Stored(float(i * 11 % 3));
        c[i] = Sum(float(i % 9));
    }
    __syncwarp();
    fragment<matrix_a, M, N, K, Element, LayoutA> left;
    fragment<matrix_b, M, N, K, Element, LayoutB> right;
    fragment<accumulator, M, N, K, Sum> start, sum;
    load_matrix_sync(left, a, 32);
    load_matrix_sync(right, b, 32);
    load_matrix_sync(start, c, 32, layout);
    fill_fragment(sum, Sum(1.0f));
    mma_sync(sum, left, right, sum);
    for (int i = 0; i < sum.num_elements; i++) sum.x[i] += start.x[i];
    store_matrix_sync(c, sum, 32, layout);
    __syncwarp();
    int wrong = 0;
    for (int i = threadIdx.x; i < M * N; i += 32) {
        int row = i / N, column = i % N;
        int place = layout == mem_row_major ? at<row_major>(row, column) : at<col_major>(row, column);
        float expected = 1 + place % 9;
        for (int k = 0; k < K; k++) expected += float(a[at<LayoutA>(row, k)]) * float(b[at<LayoutB>(k, column)]);
        wrong += float(c[place]) != expected;
    }
    wrong = __syncthreads_count(wrong);
    if (threadIdx.x == 0) printf("%s %dx%dx%d: %d wrong\n", name, M, N, K, wrong);
}

__global__ void halves() {
    check<16, 16, 16, half, float, row_major, col_major>("half", mem_row_major);
    check<32, 8, 16, half, half, col_major, col_major>("half", mem_col_major);
    check<8, 32, 16, nv_bfloat16, float, row_major, row_major>("bfloat16", mem_row_major);
    check<32, 8, 16, signed char, int, row_major, col_major>("char", mem_row_major);
    check<16, 16, 16, unsigned char, int, col_major, row_major>("unsigned char", mem_col_major);
}

__global__ void wide() {
    check<16, 16, 8, precision::tf32, float, row_major, col_major, float>("tf32", mem_row_major);
    check<8, 8, 4, double, double, row_major, col_major>("double", mem_col_major);
}

int main() {
    halves<<<1, 32>>>();
    wide<<<1, 32>>>();
    return cudaDeviceSynchronize();
}
