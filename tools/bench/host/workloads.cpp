// Ordinary C++ for timing host code. Prints "NAME MILLISECONDS CHECKSUM" for each workload.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <deque>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <regex>
#include <string>
#include <variant>
#include <vector>

struct Vector {
    float x, y, z;
    Vector operator-(Vector other) const { return {x - other.x, y - other.y, z - other.z}; }
    float dot(Vector other) const { return x * other.x + y * other.y + z * other.z; }
};

struct Shape {
    virtual ~Shape() = default;
    virtual std::optional<float> hit(Vector origin, Vector direction) const = 0;
};

struct Sphere : Shape {
    Vector centre;
    explicit Sphere(Vector centre) : centre(centre) {}
    std::optional<float> hit(Vector origin, Vector direction) const override {
        Vector offset = origin - centre;
        float along = offset.dot(direction), square = along * along - offset.dot(offset) + 0.64f;
        if (square < 0) return {};
        return -along - std::sqrt(square);
    }
};

struct Floor : Shape {
    std::optional<float> hit(Vector origin, Vector direction) const override {
        if (direction.y > -1e-3f) return {};
        return -origin.y / direction.y;
    }
};

static double virtual_calls(int size) {
    std::vector<std::unique_ptr<Shape>> shapes;
    for (int i = 0; i < 20; i++) shapes.push_back(std::make_unique<Sphere>(Vector{i - 10.0f, 1, 10}));
    shapes.push_back(std::make_unique<Floor>());
    double total = 0;
    for (int i = 0; i < 3 * size; i++) {
        Vector direction{(i % 100 - 50) / 200.0f, (i / 100 % 100 - 50) / 400.0f, 0.98f};
        for (auto &shape : shapes) total += shape->hit({0, 1, 0}, direction).value_or(0);
    }
    return total;
}

static double sorting(int size) {
    std::mt19937 random;
    std::vector<std::pair<unsigned, float>> pairs;
    for (int i = 0; i < 2 * size; i++) pairs.emplace_back(random(), i % 1000);
    std::sort(pairs.begin(), pairs.end());
    std::stable_sort(pairs.begin(), pairs.end(), [](auto &a, auto &b) { return a.second < b.second; });
    return pairs[size].first;
}

static double string_map(int size) {
    std::map<std::string, long> sums;
    for (long i = 0; i < size; i++) sums["key" + std::to_string(i * 7919 % 5003)] += i;
    return sums.begin()->second;
}

static double shortest_paths(int size) {
    using Pair = std::pair<int, int>;
    std::minstd_rand random;
    std::vector<std::vector<Pair>> edges(size);
    for (auto &outgoing : edges)
        for (int i = 0; i < 4; i++) outgoing.push_back({int(random() % size), int(random() % 100)});
    std::vector<int> distances(size, 1 << 20);
    std::priority_queue<Pair, std::vector<Pair>, std::greater<>> open;
    for (open.emplace(distances[0] = 0, 0); !open.empty();) {
        auto [distance, from] = open.top();
        open.pop();
        for (auto [to, length] : edges[from])
            if (distance + length < distances[to]) open.emplace(distances[to] = distance + length, to);
    }
    return std::accumulate(distances.begin(), distances.end(), 0.0);
}

static double matrix_product(int size) {
    int n = int(std::cbrt(size * 200.0));
    std::vector<double> a(n * n, 1.5), b(a), c(a);
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++) c[i * n + j] += a[i * n + k] * b[k * n + j];
    return std::accumulate(c.begin(), c.end(), 0.0);
}

static double variants(int size) {
    struct Measure {
        double operator()(double number) const { return number; }
        double operator()(const std::string &text) const { return text.size(); }
    };
    std::deque<std::variant<int, double, std::string>> window(50);
    double total = 0;
    for (int i = 0; i < 10 * size; i++) {
        window.emplace_back(i);
        if (i % 3 == 1) window.back() = i * 0.5;
        if (i % 3 == 2) window.back() = std::string("abc");
        total += std::visit(Measure{}, window.front());
        window.pop_front();
    }
    return total;
}

static double regular_expressions(int size) {
    std::regex pattern("([a-z]+)([0-9]+)");
    double total = 0;
    for (int i = 0; i < size / 10; i++) {
        std::smatch match;
        std::string text = " -- abc" + std::to_string(i);
        if (std::regex_search(text, match, pattern)) total += match[2].length();
    }
    return total;
}

static void measure(const char *name, double (*workload)(int)) {
    volatile int size = 500000;
    double least = INFINITY, checksum = 0;
    for (int run = 0; run < 7; run++) {
        auto start = std::chrono::steady_clock::now();
        checksum = workload(size);
        std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
        least = std::min(least, time.count());
    }
    printf("%s %.3f %.6e\n", name, least, checksum);
}

int main() {
#define MEASURE(workload) measure(#workload, workload)
    MEASURE(virtual_calls);
    MEASURE(sorting);
    MEASURE(string_map);
    MEASURE(shortest_paths);
    MEASURE(matrix_product);
    MEASURE(variants);
    MEASURE(regular_expressions);
}
