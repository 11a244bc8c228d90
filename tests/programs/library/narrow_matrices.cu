// Products of matrices of 4-bit and 1-bit integers, against the same on the host.
// flags: -arch=sm_80
#include <mma.h>
#include <stdio.h>

using namespace nvcuda::wmma;
namespace narrow = experimental::precision;

enum { WORDS = 8, STRIDE = 12 }; // in a line of an operand, of which four are used; of the sums

template <class T, int K, int Operation> __global__ void multiply(const unsigned *a, const unsigned *b, int *sums) {
    fragment<matrix_a, 8, 8, K, T, row_major> left;
    fragment<matrix_b, 8, 8, K, T, col_major> right;
    fragment<accumulator, 8, 8, K, int> sum;
    load_matrix_sync(left, a, WORDS * left.num_elements);
    load_matrix_sync(right, b, WORDS * right.num_elements);
    load_matrix_sync(sum, sums, STRIDE, mem_row_major);
    for (int turn = 0; turn < 2; turn++) {
        if constexpr (K == 128) bmma_sync(sum, left, right, sum, (experimental::bmmaBitOp)Operation);
        else mma_sync(sum, left, right, sum);
        fill_fragment(right, 9);
    }
    store_matrix_sync(sums, sum, STRIDE, mem_col_major);
}

template <class T, int K, int Operation = 0, class Term> void check(const char *name, Term term) {
    unsigned *a;
    cudaMallocManaged(&a, 4096);
    unsigned *b = a + 8 * WORDS;
    int *sums = (int *)b + 8 * WORDS, wrong = 0, bits = 128 / K, mask = (1 << bits) - 1;
    for (int i = 0; i < 16 * WORDS; i++) a[i] = (i + 1) * 2654435761u;
    for (int i = 0; i < 8 * STRIDE; i++) sums[i] = i;
    multiply<T, K, Operation><<<1, dim3(8, 4)>>>(a, b, sums);
    cudaDeviceSynchronize();
    auto element = [&](unsigned *matrix, int line, int k) { return matrix[line * WORDS + k * bits / 32] >> k * bits % 32 & mask; };
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 8; column++) {
            int sum = row * STRIDE + column;
            for (int k = 0; k < K; k++) sum += term(element(a, row, k), element(b, column, k)) + term(element(a, row, k), 9 & mask);
            wrong += sums[column * STRIDE + row] != sum;
        }
    printf("%s: %d wrong\n", name, wrong);
}

int main() {
    check<narrow::u4, 32>("u4", [](int a, int b) { return a * b; });
    check<narrow::s4, 32>("s4", [](int a, int b) { return ((a ^ 8) - 8) * ((b ^ 8) - 8); });
    check<narrow::b1, 128, experimental::bmmaBitOpXOR>("xor", [](int a, int b) { return a ^ b; });
    check<narrow::b1, 128, experimental::bmmaBitOpAND>("and", [](int a, int b) { return a & b; });
}
