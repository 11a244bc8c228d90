// The library's containers in constant expressions, and std::source_location.
// flags: -std=c++20
// nvcc: it takes std::optional<std::string> for no literal type
#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>
#include <source_location>
#include <string>
#include <variant>
#include <vector>

constexpr std::array<int, 4> lengths() {
    std::vector<std::string> words;
    for (int i = 0; i < 9; i++) words.insert(words.begin(), std::string(i * 7 % 9 * 4, 'a' + i) + "!");
    std::sort(words.begin(), words.end(), [](auto &left, auto &right) { return left.size() > right.size(); });
    words.erase(words.begin() + 1);
    std::optional<std::string> kept;
    kept = words.back() + words[2];
    std::variant<int, std::string> either = 3;
    either = *kept;
    std::vector<bool> flags(70, true);
    flags[65] = std::is_constant_evaluated();
    return {int(words[0].size()), int(words[1].size()), int(std::get<1>(either).size()), int(std::count(flags.begin(), flags.end(), true))};
}
__constant__ constexpr auto table = lengths();

__host__ __device__ unsigned line(std::source_location where = std::source_location::current()) { return where.line(); }
__global__ void report() { printf("%d %d %d %d, line %u\n", table[0], table[1], table[2], table[3], line()); }

const char *caller(std::source_location where = std::source_location::current()) { return where.function_name(); }

int main() {
    report<<<1, 1>>>();
    cudaDeviceSynchronize();
    auto now = lengths();
    std::printf("%d %d %d %d, line %u of %s\n", now[0], now[1], now[2], now[3], line(), caller());
}
