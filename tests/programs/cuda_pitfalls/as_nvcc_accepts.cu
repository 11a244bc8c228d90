// What nvcc accepts without a warning, although the rules of one side alone would not.
// flags: --expt-relaxed-constexpr -Werror all-warnings
// flags: --expt-relaxed-constexpr -O2 -D_GLIBCXX_ASSERTIONS -D_FORTIFY_SOURCE=2
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <optional>
#include <string_view>
#include <variant>

#ifdef __CUDA_ARCH__
#define UNROLL #pragma unroll 2
#define PORTABLE __host__ __device__
#define ONE_SIDE __device__
#else
#define UNROLL
#define PORTABLE
#define ONE_SIDE __host__ __device__
#endif

constexpr int warpSize = 32;

static constexpr __device__ int lanes(int times = 1) { return times * warpSize; }
static constexpr __host__ int twice(int n) { return 2 * n; }
template <int N> struct Tile { static constexpr int each = N / lanes(); int cells[each]; };
constexpr int global = lanes();

struct Half {
    int bits;
    ONE_SIDE Half(int bits) : bits(bits) {}
    ONE_SIDE ~Half() {}
    __host__ __device__ operator float() const { return bits; }
    __host__ __device__ operator int() const { return bits; }
};
Half three = 3;
ONE_SIDE inline Half operator-(Half a, Half b) { return a.bits - b.bits; }
inline int gap(Half a) { return (a - Half(1)).bits; }
PORTABLE inline int triangle(int n) { return n * (n + 1) / 2; }

__device__ int only_on_device(int n) {
    auto same = [n]() -> int {
#ifdef __CUDA_ARCH__
        return n;
#endif
    };
#ifdef __CUDA_ARCH__
    return same();
#endif
}

template <bool Up> struct Mode { static constexpr const char text[] = {'.', 'r', Up ? 'p' : 'm', 'i', 0}; };
constexpr const char nearest[] = ".rni";

__global__ void kernel(std::array<int, 4> levels, int *out, char *text) {
    int i = *out;
    UNROLL
    for (int step = 0; step < 4; step++) out[0] += step;
    out[1] = sizeof(Tile<64>) + global + twice(i);
    out[2] = triangle(only_on_device(std::get<int>(std::variant<float, int>(i + 3))));
    constexpr std::string_view digits = "0123";
    std::optional<int> bonus = 100;
    out[3] = std::clamp(levels[i], 0, 50) + bonus.value() + digits[i] - '0' + levels.at(i + 1);
    std::string_view word(text);
    out[4] = word.size() * 100 + word.find('n') * 10 + (word.substr(1) == "ernel");
    asm("cvt%1.s32.f32 %0, %2;" : "=r"(out[5]) : "C"(Mode<true>::text), "f"(i + 0.25f));
    asm("cvt%2.s32.f32 %0, %1;" : "=r"(out[6]) : "f"(i + 0.25f), "C"(nearest));
    memset(text + 8, '-', i + 3);
    memcpy(text + 9, text, i + 1);
    printf("%s\n", text + 8);
}

int main(int count, char **) {
    int *out;
    char *text;
    cudaMallocManaged(&out, 7 * sizeof *out);
    cudaMallocManaged(&text, 16);
    *out = 1;
    strncpy(text, "kernel", 16);
    kernel<<<1, 1>>>({-5, 70, 20, 80}, out, text);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    for (int i = 0; i < 7; i++) printf("%d ", out[i]);
    printf("%d %d\n", gap(three), lanes(count));
}
