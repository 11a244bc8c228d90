// Text processing with string, string_view, sstream and the associative containers around hashing and distance kernels.
// flags:
// flags: -O2
#include <algorithm>
#include <cctype>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

using namespace std::literals;

constexpr auto text = R"(The miller had a mill, and the mill had a wheel; the wheel turned the stone,
and the stone ground the grain. When the rain came the wheel turned faster, and when the
rain stopped the miller sat still on the hill and "waited" for the grain to grow again.)"sv;

struct Word { std::uint16_t offset; std::uint8_t length; };
constexpr int max_length = 15;

__global__ void hash_words(const char *chars, const Word *words, int n, std::uint64_t *hashes) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    std::uint64_t h = 5381;
    for (int k = 0; k < words[i].length; ++k) h = h * 33 + chars[words[i].offset + k];
    hashes[i] = h;
}

__global__ void edit_distances(const char *chars, const Word *words, int *distance) {
    const auto [a, m] = words[blockIdx.x];
    const auto [b, n] = words[threadIdx.x];
    int row[max_length + 1];
    for (int j = 0; j <= n; ++j) row[j] = j;
    for (int i = 1; i <= m; ++i) {
        int diagonal = row[0]++;
        for (int j = 1; j <= n; ++j) {
            int best = min(min(row[j], row[j - 1]) + 1, diagonal + (chars[a + i - 1] != chars[b + j - 1]));
            diagonal = row[j];
            row[j] = best;
        }
    }
    distance[blockIdx.x * blockDim.x + threadIdx.x] = row[n];
}

template <class T> T *managed(std::size_t n) {
    T *p = nullptr;
    cudaMallocManaged(&p, n * sizeof(T));
    return p;
}

int main() {
    std::string clean;
    std::transform(text.begin(), text.end(), std::back_inserter(clean),
                   [](unsigned char c) -> char { return std::isalpha(c) ? std::tolower(c) : ' '; });
    std::istringstream stream(clean);
    std::vector<std::string> tokens{std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>()};
    const int n = tokens.size();

    char *chars = managed<char>(clean.size());
    Word *words = managed<Word>(n);
    auto *hashes = managed<std::uint64_t>(n);
    int *distance = managed<int>(n * n);
    std::uint16_t used = 0;
    for (int i = 0; i < n; ++i) {
        words[i] = {used, static_cast<std::uint8_t>(tokens[i].copy(chars + used, max_length))};
        used += words[i].length;
    }
    hash_words<<<(n + 31) / 32, 32>>>(chars, words, n, hashes);
    edit_distances<<<n, n>>>(chars, words, distance);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;

    std::unordered_map<std::uint64_t, std::pair<std::string_view, int>> counts;
    for (int i = 0; i < n; ++i) ++counts.try_emplace(hashes[i], tokens[i], 0).first->second.second;
    std::map<int, std::set<std::string_view>, std::greater<int>> by_count;
    for (const auto &[hash, entry] : counts) by_count[entry.second].insert(entry.first);
    std::cout << n << " words, " << counts.size() << " distinct, first hash " << hashes[0] << '\n';
    for (const auto &[count, group] : by_count) {
        std::ostringstream line;
        std::copy(group.begin(), group.end(), std::ostream_iterator<std::string_view>(line, " "));
        std::cout << std::setw(3) << std::setfill('0') << count << ' ' << std::quoted(line.str().substr(0, 60)) << '\n';
    }

    std::map<std::string, std::set<std::string>> neighbours;
    for (int i = 0; i < n * n; ++i)
        if (distance[i] > 0 && distance[i] <= 2 && tokens[i / n].size() > 3) neighbours[tokens[i / n]].insert(tokens[i % n]);
    for (const auto &[word, near] : neighbours) {
        std::string joined;
        for (const auto &other : near) joined += (joined.empty() ? ""s : ", "s) + other;
        std::cout << std::left << std::setfill('.') << std::setw(10) << word << ' ' << joined << '\n';
    }
    cudaFree(chars), cudaFree(words), cudaFree(hashes), cudaFree(distance);
    return 0;
}
