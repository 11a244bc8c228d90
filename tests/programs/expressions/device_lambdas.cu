// Lambdas that cross from the host to kernels, and lambdas within kernels.
#include <cstdio>

template <class Function> __global__ void apply(int *out, Function function) {
    out[threadIdx.x] += function(threadIdx.x);
}

struct Scaler {
    int factor;
    void run(int *out) const {
        apply<<<1, 4>>>(out, [*this] __device__(int i) { return i * factor; });
    }
};

template <class T> void add_offset(int *out, T offset) {
    apply<<<1, 4>>>(out, [=] __device__(int i) { return int(offset) + (i % 2) * 100; });
}

__global__ void inner(int *out) {
    const int weights[] = {1, 2, 3, 4};
    constexpr int shift = 10;
    int sum = 0;
    auto add = [&](auto... indices) { ((sum += weights[indices] << shift), ...); };
    add(threadIdx.x, 0);
    int (*twice)(int) = [](int x) { return 2 * x; };
    out[threadIdx.x] += [=] { return twice(sum); }();
}

int main() {
    int *out;
    cudaMallocManaged(&out, 4 * sizeof(int));
    cudaMemset(out, 0, 4 * sizeof(int));
    Scaler{3}.run(out);
    add_offset(out, 10);
    add_offset(out, 20.5);
    inner<<<1, 4>>>(out);
    cudaDeviceSynchronize();
    for (int i = 0; i < 4; i++)
        std::printf("%d = %d\n", out[i], 3 * i + 30 + (i % 2) * 200 + 2 * ((i + 2) << 10));
}
