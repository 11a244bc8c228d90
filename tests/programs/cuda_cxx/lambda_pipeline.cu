// Extended lambdas (nested, generic, inside templates) and functors passed to kernels, staged with std::function.
// nvcc: it adds a pointer of its own to the closure of a __host__ __device__ lambda
// flags:
// flags: -O2
#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

template <class F> __global__ void for_each_kernel(int n, F f) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) f(i);
}
template <class F> void parallel_for(int n, F f) { for_each_kernel<<<(n + 127) / 128, 128>>>(n, f); }

template <class T, class F> void transform_in_place(T *data, int n, F f) {
    parallel_for(n, [=] __device__(int i) { data[i] = f(data[i]); });
}

template <class T, class Op> void scan(T *data, T *scratch, int n, Op op) {
    for (int distance = 1; distance < n; distance *= 2) {
        parallel_for(n, [=] __device__(int i) { scratch[i] = i < distance ? data[i] : op(data[i - distance], data[i]); });
        parallel_for(n, [data, from = scratch] __device__(int i) { data[i] = from[i]; });
    }
}

struct Horner {
    std::array<int, 4> coefficients;
    int modulus;
    __host__ __device__ int operator()(int x) const {
        long long r = 0;
        for (int c : coefficients) r = (r * x + c) % modulus;
        return static_cast<int>(r);
    }
};

void median_of_three(int *data, int *scratch, int n) {
    cudaMemcpy(scratch, data, n * sizeof(int), cudaMemcpyDeviceToDevice);
    parallel_for(n, [=] __device__(int i) {
        auto at = [&](int offset) { return scratch[std::clamp(i + offset, 0, n - 1)]; };
        auto order = [](auto &a, auto &b) {
            auto low = std::min(a, b);
            b = std::max(a, b);
            a = low;
        };
        int a = at(-1), b = at(0), c = at(1);
        order(a, b), order(b, c), order(a, b);
        data[i] = b;
    });
}

int main() {
    const int n = 3000;
    std::vector<int> host(n);
    std::iota(host.begin(), host.end(), 1);
    int *data, *scratch;
    cudaMalloc(&data, n * sizeof(int));
    cudaMalloc(&scratch, n * sizeof(int));
    cudaMemcpy(data, host.data(), n * sizeof(int), cudaMemcpyHostToDevice);

    int limit = 700;
    auto fold_down = [limit] __host__ __device__(int x) { return x > limit ? 2 * limit - x : x; };
    limit = 0;
    auto digit_sum = [] __device__(auto x) {
        auto go = [](auto self, int rest) -> int { return rest ? rest % 10 + self(self, rest / 10) : 0; };
        return go(go, x) * 100 + x % 7;
    };

    std::vector<std::pair<const char *, std::function<void()>>> stages;
    stages.emplace_back("polynomial", [&] { transform_in_place(data, n, Horner{{3, 1, 4, 15}, 1009}); });
    stages.emplace_back("fold", [&] { transform_in_place(data, n, fold_down); });
    stages.emplace_back("median", std::bind(median_of_three, data, scratch, n));
    stages.emplace_back("prefix sum", [&] { scan(data, scratch, n, std::plus<int>()); });
    stages.emplace_back("digits", [&] { transform_in_place(data, n, digit_sum); });
    stages.emplace_back("prefix xor", [&] { scan(data, scratch, n, std::bit_xor<>()); });

    auto next_number = [count = 0]() mutable { return ++count; };
    for (auto &[name, stage] : stages) {
        std::invoke(stage);
        if (cudaMemcpy(host.data(), data, n * sizeof(int), cudaMemcpyDeviceToHost)) return 1;
        auto [low, high] = std::minmax_element(host.begin(), host.end());
        std::printf("%d %s: min %d max %d sum %lld even %td sorted %d\n", next_number(), name, *low, *high,
                    std::accumulate(host.begin(), host.end(), 0LL),
                    std::count_if(host.begin(), host.end(), [](int x) { return x % 2 == 0; }),
                    std::is_sorted(host.begin(), host.end()));
    }
    std::sort(host.begin(), host.end(), std::greater<>());
    host.erase(std::unique(host.begin(), host.end()), host.end());
    std::printf("distinct %zu, fifth largest %d, folded on the host %d\n", host.size(), host.at(4), fold_down(900 + limit));
    cudaFree(data);
    cudaFree(scratch);
    return 0;
}
