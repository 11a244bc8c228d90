// mma.h: D = alpha * A * B + beta * C with 16x16x16 half fragments and float accumulators, one warp per tile.
// flags:
// flags: -O2
#include <cuda_fp16.h>
#include <mma.h>
#include <iostream>
#include <vector>

using namespace nvcuda;

const int M = 64, N = 48, K = 80;
const int WMMA_M = 16, WMMA_N = 16, WMMA_K = 16;

// A is row-major, B is column-major, C and D are row-major.
__global__ void wmma_gemm(const half *a, const half *b, const float *c, float *d, float alpha, float beta)
{
    int tile_row = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize * WMMA_M;
    int tile_col = (blockIdx.y * blockDim.y + threadIdx.y) * WMMA_N;
    if (tile_row >= M || tile_col >= N) return;

    wmma::fragment<wmma::matrix_a, WMMA_M, WMMA_N, WMMA_K, half, wmma::row_major> a_frag;
    wmma::fragment<wmma::matrix_b, WMMA_M, WMMA_N, WMMA_K, half, wmma::col_major> b_frag;
    wmma::fragment<wmma::accumulator, WMMA_M, WMMA_N, WMMA_K, float> acc, c_frag;
    wmma::fill_fragment(acc, 0.0f);
    for (int k = 0; k < K; k += WMMA_K) {
        wmma::load_matrix_sync(a_frag, a + tile_row * K + k, K);
        wmma::load_matrix_sync(b_frag, b + tile_col * K + k, K);
        wmma::mma_sync(acc, a_frag, b_frag, acc);
    }
    wmma::load_matrix_sync(c_frag, c + tile_row * N + tile_col, N, wmma::mem_row_major);
    for (int i = 0; i < c_frag.num_elements; i++) c_frag.x[i] = alpha * acc.x[i] + beta * c_frag.x[i];
    wmma::store_matrix_sync(d + tile_row * N + tile_col, c_frag, N, wmma::mem_row_major);
}

template <class T>
class DeviceArray {
public:
    explicit DeviceArray(size_t n) : host_(n)
    {
        static unsigned seed = 4;
        for (T &v : host_) {
            seed = seed * 1664525u + 1013904223u;
            v = T(float(int(seed >> 29) - 3));
        }
        cudaMalloc(&ptr_, n * sizeof(T));
        cudaMemcpy(ptr_, host_.data(), n * sizeof(T), cudaMemcpyHostToDevice);
    }
    DeviceArray(const DeviceArray &) = delete;
    ~DeviceArray() { cudaFree(ptr_); }
    T *get() const { return ptr_; }
    const std::vector<T> &download()
    {
        cudaMemcpy(host_.data(), ptr_, host_.size() * sizeof(T), cudaMemcpyDeviceToHost);
        return host_;
    }

private:
    std::vector<T> host_;
    T *ptr_ = nullptr;
};

int main()
{
    DeviceArray<half> a(M * K), b(K * N);
    DeviceArray<float> c(M * N), d(M * N);
    wmma_gemm<<<dim3(2, 2), dim3(64, 2)>>>(a.get(), b.get(), c.get(), d.get(), 2.0f, -3.0f);
    if (cudaError_t e = cudaDeviceSynchronize()) {
        std::cerr << cudaGetErrorString(e) << std::endl;
        return 1;
    }
    const std::vector<float> &out = d.download();
    unsigned hash = 0;
    for (float v : out) hash = hash * 31u + unsigned(int(v));
    for (int r = 0; r < M; r += 9) {
        std::cout << "row " << r << ":";
        for (int col = 0; col < N; col += 7) std::cout << ' ' << int(out[r * N + col]);
        std::cout << '\n';
    }
    std::cout << "hash h" << std::hex << hash << std::endl;
    return 0;
}
