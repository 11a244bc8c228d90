// Image filters parsed into optional and variant, dispatched with std::visit, SFINAE and std::apply onto template kernels.
// flags:
// flags: -O2
#include <array>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

using Pixel = std::uint8_t;
constexpr int side = 48;

template <class To, class From, std::enable_if_t<std::is_integral_v<To> && std::is_signed_v<From>, int> = 0>
__host__ __device__ constexpr To saturate(From v) {
    using limits = std::numeric_limits<To>;
    return v < limits::min() ? limits::min() : v > limits::max() ? limits::max() : static_cast<To>(v);
}

struct Gain { int percent; __device__ int operator()(Pixel p) const { return p * percent / 100; } };
struct Invert { __device__ int operator()(Pixel p) const { return 255 - p; } };
template <int R> struct Convolve {
    static constexpr int radius = R;
    std::array<int, 2 * R + 1> taps;
    int divisor;
};
using Filter = std::variant<Gain, Invert, Convolve<1>, Convolve<2>>;

template <class F, class = void> struct is_stencil : std::false_type {};
template <class F> struct is_stencil<F, std::void_t<decltype(F::radius)>> : std::true_type {};

template <class F> __device__ std::enable_if_t<!is_stencil<F>::value, int> filter_at(const F &f, const Pixel *in, int x, int y) {
    return f(in[y * side + x]);
}
template <class F> __device__ std::enable_if_t<is_stencil<F>::value, int> filter_at(const F &f, const Pixel *in, int x, int y) {
    int sum = 0;
    for (int dy = -F::radius; dy <= F::radius; ++dy)
        for (int dx = -F::radius; dx <= F::radius; ++dx)
            sum += f.taps[dy + F::radius] * f.taps[dx + F::radius] * in[(y + dy + side) % side * side + (x + dx + side) % side];
    return sum / f.divisor;
}

template <class F> __global__ void apply_filter(F f, const Pixel *in, Pixel *out) {
    out[blockIdx.x * side + threadIdx.x] = saturate<Pixel>(filter_at(f, in, threadIdx.x, blockIdx.x));
}

std::optional<Filter> parse(std::string_view word) {
    if (word == "invert") return Invert{};
    if (word == "sharpen") return Convolve<1>{{-1, 6, -1}, 16};
    if (word == "blur") return Convolve<2>{{1, 4, 6, 4, 1}, 256};
    if (word.substr(0, 5) != "gain=") return std::nullopt;
    word.remove_prefix(5);
    int percent = 0;
    for (char c : word) percent = percent * 10 + (c - '0');
    return Gain{percent};
}

template <class... Fs> struct overloaded : Fs... { using Fs::operator()...; };
template <class... Fs> overloaded(Fs...) -> overloaded<Fs...>;

std::tuple<long, int, unsigned> statistics(const Pixel *device) {
    std::vector<Pixel> image(side * side);
    cudaMemcpy(image.data(), device, image.size(), cudaMemcpyDeviceToHost);
    std::tuple<long, int, unsigned> result{};
    auto &[sum, clipped, hash] = result;
    for (Pixel p : image) sum += p, clipped += p == 0 || p == 255, hash = hash * 31 + p;
    return result;
}

int main() {
    std::array<Pixel, side * side> image{};
    for (int i = 0; i < side * side; ++i) image[i] = static_cast<Pixel>((i % side) * (i / side) ^ (i * 5));
    Pixel *front, *back;
    cudaMalloc(&front, image.size());
    cudaMalloc(&back, image.size());
    cudaMemcpy(front, image.data(), image.size(), cudaMemcpyHostToDevice);

    for (const char *word : {"blur", "gain=140", "emboss", "sharpen", "invert", "gain=75", "blur"}) {
        std::optional<Filter> filter = parse(word);
        if (!filter) {
            std::printf("%s: unknown, the fallback has index %zu\n", word, filter.value_or(Invert{}).index());
            continue;
        }
        std::visit([&](const auto &f) { apply_filter<std::decay_t<decltype(f)>><<<side, side>>>(f, front, back); }, *filter);
        std::swap(front, back);
        int strength = std::visit(overloaded{[](const Gain &g) { return g.percent; }, [](const Invert &) { return -1; },
                                             [](const auto &c) { return int(c.taps.size()); }}, *filter);
        std::printf("%s: index %zu strength %d, sum, clipped and hash", word, filter->index(), strength);
        std::apply([](auto... v) { (std::printf(" %lld", static_cast<long long>(v)), ...); }, statistics(front));
        std::printf("\n");
    }
    try {
        std::printf("%d\n", std::get<Gain>(parse("invert").value()).percent);
    } catch (const std::bad_variant_access &) {
        std::printf("not a gain; %zu alternatives in %zu bytes\n", std::variant_size_v<Filter>, sizeof(Filter));
    }
    cudaFree(front), cudaFree(back);
    return cudaDeviceSynchronize() != cudaSuccess;
}
