// The sequence containers, their adaptors, and the algorithms over them.
#include <algorithm>
#include <array>
#include <bitset>
#include <cstdio>
#include <deque>
#include <forward_list>
#include <initializer_list>
#include <iterator>
#include <list>
#include <numeric>
#include <queue>
#include <stack>
#include <valarray>
#include <vector>

template <class Range> static void show(const char *title, const Range &range) {
    std::printf("%s:", title);
    for (const auto &item : range) std::printf(" %g", static_cast<double>(item));
    std::printf("\n");
}

struct Counted {
    static inline int alive = 0;
    int value;
    Counted(int value = 0) : value(value) { ++alive; }
    Counted(const Counted &other) : value(other.value) { ++alive; }
    Counted &operator=(const Counted &) = default;
    ~Counted() { --alive; }
    explicit operator double() const { return value; }
};

static void vectors() {
    std::vector<int> numbers{5, 3, 8};
    numbers.insert(numbers.begin() + 1, {7, 7});
    numbers.emplace_back(1);
    numbers.erase(std::remove(numbers.begin(), numbers.end(), 7), numbers.end());
    numbers.resize(6, 9);
    show("vector", numbers);
    std::vector<std::vector<float>> grid(2, std::vector<float>(3, 0.5f));
    grid[1].assign(numbers.rbegin(), numbers.rend());
    grid.push_back({1, 2});
    for (auto &row : grid) show("row", row);
    std::vector<bool> flags(5);
    flags[3] = true;
    flags.flip();
    show("flags", flags);
    {
        std::vector<Counted> objects(3);
        objects.insert(objects.begin(), 4, Counted(2));
        objects.shrink_to_fit();
        show("objects", objects);
        std::printf("alive %d\n", Counted::alive);
    }
    std::vector deduced(numbers.begin(), numbers.begin() + 2);
    std::printf("alive %d, ordered %d\n", Counted::alive, deduced < numbers);
}

static void lists() {
    std::list<int> first{4, 1, 3, 1}, second{9, 2};
    first.sort();
    second.sort();
    first.merge(second);
    first.unique();
    first.remove_if([](int n) { return n == 3; });
    show("list", first);
    std::forward_list<double> forward(first.begin(), first.end());
    forward.reverse();
    forward.insert_after(forward.begin(), 0.25);
    show("forward_list", forward);
    std::deque<long> ends;
    for (int i = 0; i < 300; i++) i % 2 ? ends.push_back(i) : ends.push_front(i);
    ends.erase(ends.begin() + 3, ends.end() - 3);
    show("deque", ends);
    std::priority_queue<int, std::vector<int>, std::greater<>> heap(first.begin(), first.end());
    std::stack<int> stack;
    std::queue<int> queue;
    for (; !heap.empty(); heap.pop()) stack.push(heap.top());
    for (; !stack.empty(); stack.pop()) queue.emplace(stack.top());
    std::printf("adaptors %d %d\n", queue.front(), queue.back());
}

static void algorithms() {
    std::vector<int> numbers(40), out;
    std::generate(numbers.begin(), numbers.end(), [n = 1]() mutable { return n = n * 17 % 41; });
    std::nth_element(numbers.begin(), numbers.begin() + 20, numbers.end());
    std::printf("median %d\n", numbers[20]);
    std::sort(numbers.begin(), numbers.end(), std::greater<int>());
    std::stable_sort(numbers.begin(), numbers.end(), [](auto a, auto b) { return a % 3 < b % 3; });
    std::rotate(numbers.begin(), numbers.begin() + 10, numbers.end());
    std::copy_if(numbers.begin(), numbers.end(), std::back_inserter(out), [](int n) { return n < 12; });
    show("selected", out);
    std::stable_partition(out.begin(), out.end(), [](int n) { return n % 2; });
    std::next_permutation(out.begin(), out.end());
    std::partial_sum(out.begin(), out.end(), out.begin());
    show("sums", out);
    auto [low, high] = std::minmax_element(out.begin(), out.end());
    std::printf("%d %d %td %d\n", *low, *high, std::lower_bound(out.begin(), out.end(), 20) - out.begin(),
                std::clamp(99, *low, *high));
    std::array<double, 4> steps{};
    std::iota(steps.begin(), steps.end(), 0.5);
    std::exclusive_scan(steps.begin(), steps.end(), steps.begin(), 1.0);
    show("scan", steps);
    std::printf("%g %g %d %d\n", std::reduce(steps.begin(), steps.end()),
                std::inner_product(steps.begin(), steps.end(), out.begin(), 0.0), std::gcd(84, 36),
                std::max({3, 9, 4}));
}

int main() {
    vectors();
    lists();
    algorithms();
    constexpr std::array primes{2, 3, 5, 7};
    static_assert(primes.size() == 4 && std::get<2>(primes) == 5 && *std::rbegin(primes) == 7);
    std::bitset<70> bits(0b1011);
    bits <<= 62;
    bits[1] = true;
    std::printf("bitset %zu %s\n", bits.count(), bits.to_string().substr(0, 9).c_str());
    std::valarray<double> values{1, 4, 9, 16};
    values = std::sqrt(values) * 2.0 + values.cshift(1);
    values[std::slice(0, 2, 2)] = -1.0;
    show("valarray", values);
}
