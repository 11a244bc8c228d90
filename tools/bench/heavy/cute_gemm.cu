// A tiled matrix product on CuTe's layouts, copies and multiplications.
#include <cstdio>
#include <cute/tensor.hpp>

using namespace cute;

template <class Copy, class Multiply>
__global__ void multiply(int size, const float *a, const float *b, float *c, Copy copier,
                         Multiply multiplier) {
    auto tile = make_shape(_64{}, _64{}, _8{});
    auto place = make_coord(blockIdx.x, blockIdx.y, _);
    auto matrix = [size](auto *start) {
        return make_tensor(make_gmem_ptr(start), make_shape(size, size), make_stride(_1{}, size));
    };
    Tensor global_a = local_tile(matrix(a), tile, place, Step<_1, X, _1>{});
    Tensor global_b = local_tile(matrix(b), tile, place, Step<X, _1, _1>{});
    Tensor global_c = local_tile(matrix(c), tile, place, Step<_1, _1, X>{});

    __shared__ alignas(16) float room[2][64 * 8];
    Tensor shared_a = make_tensor(make_smem_ptr(room[0]), make_shape(_64{}, _8{}));
    Tensor shared_b = make_tensor(make_smem_ptr(room[1]), make_shape(_64{}, _8{}));
    auto my_copy = copier.get_slice(threadIdx.x);
    auto my_product = multiplier.get_slice(threadIdx.x);
    Tensor result = my_product.partition_C(global_c);
    Tensor sums = my_product.make_fragment_C(result);
    clear(sums);
    for (int step = 0; step < size / 8; step++) {
        copy(copier, my_copy.partition_S(global_a)(_, _, _, step), my_copy.partition_D(shared_a));
        copy(copier, my_copy.partition_S(global_b)(_, _, _, step), my_copy.partition_D(shared_b));
        __syncthreads();
        gemm(multiplier, my_product.partition_A(shared_a), my_product.partition_B(shared_b), sums);
        __syncthreads();
    }
    axpby(1.f, sums, 0.f, result);
}

int main() {
    const int size = 128;
    float *all;
    cudaMallocManaged(&all, 3 * size * size * sizeof *all);
    for (int i = 0; i < 3 * size * size; i++) all[i] = i % 7;
    auto copier = make_tiled_copy(Copy_Atom<UniversalCopy<uint64_t>, float>{}, Layout<Shape<_32, _8>>{},
                                  Layout<Shape<_2, _1>>{});
    auto multiplier = make_tiled_mma(UniversalFMA<float, float, float>{}, Layout<Shape<_16, _16, _1>>{});
    multiply<<<dim3(2, 2), 256>>>(size, all, all + size * size, all + 2 * size * size, copier, multiplier);
    cudaDeviceSynchronize();
    printf("%g\n", all[2 * size * size + 777]);
}
