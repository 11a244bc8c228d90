// A shared-memory FFT of a noisy signal, prepared and analysed with complex, random, chrono, numeric and algorithm.
// flags:
// flags: -O2
#include <algorithm>
#include <chrono>
#include <cmath>
#include <complex>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

template <class T> struct alignas(2 * sizeof(T)) Pair {
    T re, im;
    friend __device__ Pair operator+(Pair a, Pair b) { return {a.re + b.re, a.im + b.im}; }
    friend __device__ Pair operator-(Pair a, Pair b) { return {a.re - b.re, a.im - b.im}; }
    friend __device__ Pair operator*(Pair a, Pair b) { return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }
};

enum class Direction : int { Forward = -1, Inverse = 1 };

template <class T, int LogN, Direction D> __global__ void fft(Pair<T> *data) {
    constexpr int n = 1 << LogN;
    __shared__ Pair<T> s[n];
    const int t = threadIdx.x;
    for (int i = t; i < n; i += n / 2) s[__brev(i) >> (32 - LogN)] = data[i];
    for (int half = 1; half < n; half *= 2) {
        __syncthreads();
        int k = t % half, i = 2 * (t - k) + k;
        T angle = static_cast<int>(D) * T(M_PI) * k / half;
        Pair<T> even = s[i], odd = s[i + half] * Pair<T>{std::cos(angle), std::sin(angle)};
        s[i] = even + odd;
        s[i + half] = even - odd;
    }
    __syncthreads();
    for (int i = t; i < n; i += n / 2) {
        if constexpr (D == Direction::Forward) data[i] = s[i] * Pair<T>{T(1) / n, 0};
        else data[i] = s[i];
    }
}

template <Direction D, class T> std::vector<std::complex<T>> fourier(std::vector<std::complex<T>> v) {
    static_assert(sizeof(std::complex<T>) == sizeof(Pair<T>));
    Pair<T> *d;
    cudaMalloc(&d, v.size() * sizeof *d);
    cudaMemcpy(d, v.data(), v.size() * sizeof *d, cudaMemcpyHostToDevice);
    fft<T, 9, D><<<1, 256>>>(d);
    cudaMemcpy(v.data(), d, v.size() * sizeof *d, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return v;
}

template <class T> void analyse(const char *name, unsigned seed) {
    using namespace std::chrono_literals;
    using C = std::complex<T>;
    constexpr int n = 512;
    constexpr auto sample_period = 125us;
    const std::chrono::duration<double> window = n * sample_period;

    std::mt19937 engine(seed);
    std::uniform_int_distribution<int> pick(1, 60);
    std::normal_distribution<double> noise(0.0, 0.3);
    std::vector<C> signal(n);
    for (int tone = 0; tone < 3; ++tone) {
        int bin = 64 * tone + pick(engine);
        for (int i = 0; i < n; ++i) signal[i] += C(std::polar(4.0 - tone, 2 * M_PI * bin * i / n + 0.4 * (tone + 1)));
    }
    for (C &x : signal) {
        double re = noise(engine), im = noise(engine);
        x += C(re, im);
    }

    auto spectrum = fourier<Direction::Forward>(signal);
    std::vector<int> order(n);
    std::iota(order.begin(), order.end(), 0);
    std::partial_sort(order.begin(), order.begin() + 3, order.end(),
                      [&](int a, int b) { return std::norm(spectrum[a]) > std::norm(spectrum[b]); });
    std::cout << name << ", window " << std::chrono::duration_cast<std::chrono::milliseconds>(window).count() << " ms\n";
    std::for_each_n(order.begin(), 3, [&](int bin) {
        std::cout << "  bin " << bin << " at " << bin / window.count() << " Hz amplitude " << std::abs(spectrum[bin])
                  << " phase " << std::arg(spectrum[bin]) << '\n';
    });
    std::for_each(order.begin() + 3, order.end(), [&](int bin) { spectrum[bin] = C{}; });
    auto clean = fourier<Direction::Inverse>(std::move(spectrum));
    double residual = std::inner_product(signal.begin(), signal.end(), clean.begin(), 0.0, std::plus<>(),
                                         [](C a, C b) { return std::norm(a - b); });
    C ratio = clean[0] / std::conj(signal[0]);
    std::cout << "  noise power " << residual / n << " ratio " << std::abs(ratio) << " next draw " << engine() << '\n';
}

int main() {
    const auto start = std::chrono::steady_clock::now();
    std::cout << std::setprecision(5);
    analyse<float>("single", 2024);
    analyse<double>("double", 7);
    if (std::chrono::steady_clock::now() < start) return 1;
    return cudaDeviceSynchronize() != cudaSuccess;
}
