// Numbers, on both sides: complex, random, ratios, durations and limits.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstdio>
#include <limits>
#include <random>
#include <ratio>
#include <tuple>
#include <utility>

using namespace std::literals;

__host__ __device__ float summary(int seed) {
    std::array<float, 3> sides{3.0f * seed, 4.0f * seed, std::numeric_limits<float>::max()};
    sides[2] = std::min(sides.back(), std::sqrt(sides[0] * sides[0] + sides[1] * sides[1]));
    auto [count, scale] = std::make_pair(std::abs(-2L), std::pow(2.0f, 3.0f));
    return std::get<1>(std::make_tuple(0, sides[2])) * count + scale + std::chrono::milliseconds(2s).count();
}

__global__ void summarize(float *results) { results[threadIdx.x] = summary(threadIdx.x); }

static void complex_numbers() {
    std::complex<double> z = 3.0 + 4i;
    std::complex<float> unit = std::polar(1.0f, 0.5f), converted(z);
    z *= std::conj(z) / 5.0 - 1i;
    auto root = std::sqrt(std::complex<long double>(-4));
    std::printf("%g %g %.4f %.4f %Lg %.4f\n", z.real(), z.imag(), std::arg(unit * unit), std::abs(converted),
                root.imag(), std::exp(1i * M_PI).real());
    static_assert(std::complex<float>(1, 2).imag() == 2 && std::complex<double>(1) == 1.0);
    std::printf("%g %d %d %.4f\n", std::hypot(2.0, 3.0, 6.0), std::isnan(std::nan("")), std::signbit(-0.0f),
                std::beta(2.0, 3.0));
}

static void random_numbers() {
    std::mt19937 twister;
    twister.discard(9999);
    std::seed_seq seeds{1, 2, 3};
    std::mt19937_64 wide(seeds);
    std::printf("%lu %lu %lu %lu\n", twister(), wide(), std::minstd_rand(7)(), std::ranlux24()());
    std::uniform_int_distribution<int> die(1, 6);
    std::normal_distribution<> normal(10, 2);
    std::uniform_real_distribution<float> uniform(-1, 1);
    std::discrete_distribution<> weighted{1, 0, 3};
    std::poisson_distribution<> poisson(4);
    std::array<double, 5> sums{};
    const int count = 40000;
    for (int i = 0; i < count; i++) {
        sums[0] += die(twister);
        sums[1] += normal(twister);
        sums[2] += std::fabs(uniform(twister));
        sums[3] += weighted(wide);
        sums[4] += poisson(wide);
    }
    std::shuffle(sums.begin(), sums.end(), twister);
    std::sort(sums.begin(), sums.end());
    for (double sum : sums) std::printf("%.1f\n", sum / count);
}

static void durations() {
    using namespace std::chrono;
    static_assert(std::ratio_equal_v<std::ratio_add<std::ratio<1, 6>, std::ratio<1, 3>>, std::ratio<1, 2>>);
    static_assert(1h + 30min == 5400s && round<seconds>(2500ms) == 2s &&
                  duration<double>(250ms).count() == 0.25);
    auto start = steady_clock::now();
    duration<double, std::milli> elapsed = steady_clock::now() - start;
    std::printf("%d %ld\n", elapsed >= 0ns, system_clock::to_time_t(system_clock::from_time_t(60) + 2h));
}

int main() {
    complex_numbers();
    random_numbers();
    durations();
    float *results;
    cudaMallocManaged(&results, 3 * sizeof(float));
    summarize<<<1, 3>>>(results);
    cudaDeviceSynchronize();
    for (int i = 0; i < 3; i++) std::printf("%g %g\n", results[i], summary(i));
    cudaFree(results);
}
