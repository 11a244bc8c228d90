// What lambdas capture, and what they convert to.
#include <cstdio>
#include <type_traits>
#include <utility>

#define SHOW(...) std::printf("%s = %d\n", #__VA_ARGS__, int(__VA_ARGS__))

struct Tracked {
    int copies = 0;
    Tracked() = default;
    Tracked(const Tracked &other) : copies(other.copies + 1) {}
};

struct Unique {
    int value;
    explicit Unique(int value) : value(value) {}
    Unique(Unique &&other) : value(std::exchange(other.value, 0)) {}
};

struct Counter {
    int count = 1;
    int start = [this] { return count + 40; }();
    static int fixed() { return 5; }
    int plus(int x) const { return count + x; }
    auto by_pointer() {
        return [=] { return [&] { return ++count; }(); };
    }
    auto by_copy() {
        return [*this]() mutable { return ++count; };
    }
    auto generic() const {
        return [&](auto x) { return plus(x); };
    }
    static auto without_this() {
        return [] { return fixed(); };
    }
};

template <class... Functions> struct Overloaded : Functions... {
    using Functions::operator()...;
};
template <class... Functions> Overloaded(Functions...) -> Overloaded<Functions...>;

template <class... Numbers> int packs(Numbers... numbers) {
    auto sum = [numbers...] { return (numbers + ...); };
    auto scaled = [=](auto factor) { return ((numbers * factor) + ...); };
    return sum() * 1000 + scaled(10) + ([&] { return numbers; }() * ...);
}

static const auto global = [](int x, int y = 2) { return x * y; };
int with_default(int (*function)() = [] { return 6; }) { return function(); }
constexpr int limit(const int &a, const int &b) { return a < b ? a : b; }

static void special_captures(int rows) {
    const int fixed = 4;
    SHOW([&](const int *original) {
        constexpr int copy = fixed;
        return [&] { return &fixed == original; }() + copy;
    }(&fixed));
    auto reads = [&] { return fixed + 1; };
    SHOW(sizeof reads);
    int grid[rows];
    auto fill = [&grid] { return [&] { return grid[1] = 5; }(); };
    SHOW(fill() + grid[1]);
}

int main() {
    special_captures(3);
    int x = 1, array[2] = {3, 4};
    int &alias = x;
    auto copy = [=]() mutable { return alias += array[1]++; };
    auto reference = [&] { return alias += 10; };
    SHOW(copy());
    SHOW(copy());
    SHOW(reference() + array[1]);
    SHOW([&y = x, x = x * 2] { return ++y + x; }());

    Tracked tracked;
    Unique unique(8);
    SHOW([=] { return [=] { return tracked.copies; }(); }());
    SHOW([=](auto) { return sizeof(unique) + tracked.copies; }(0));
    SHOW([taken = std::move(unique)] { return taken.value; }());
    SHOW(unique.value);
    auto hiding = [=](auto n) {
        {
            auto array = n;
            n += array;
        }
        return n + x;
    };
    SHOW(sizeof hiding + hiding(1));

    constexpr int size = 3;
    constexpr int primes[] = {2, 3, 5};
    SHOW([] {
        int local[size] = {};
        return sizeof local;
    }());
    SHOW([&] { return limit(size, 9) + primes[x % 2]; }());
    static_assert([](auto n) { return n * size; }(2) == 6);

    Counter counter;
    auto copied = counter.by_copy();
    SHOW(counter.by_pointer()());
    SHOW(copied() + counter.start);
    SHOW(counter.generic()(5) + Counter::without_this()());

    auto factorial = [](auto self, int n) -> int { return n ? n * self(self, n - 1) : 1; };
    auto curry = [x](auto a) { return [=](auto... rest) { return x + a + int(sizeof...(rest)); }; };
    auto identity = [](auto &&value) -> decltype(auto) { return std::forward<decltype(value)>(value); };
    static_assert(std::is_same_v<decltype(identity(x)), int &>);
    SHOW(factorial(factorial, 5));
    SHOW(curry(100)(1, 2.0));
    SHOW(packs(1, 2, 3));
    SHOW(Overloaded{[](int) { return 1; }, [](auto) { return 2; }}(1.5));

    int (*plain)(Unique) noexcept = [](Unique u) noexcept { return u.value; };
    long (*instance)(long) = [](auto n) { return n + 1; };
    SHOW(plain(Unique(4)) + instance(2) + (+[] { return 30; })());
    SHOW(global(4) + with_default() + with_default());
    static_assert(!std::is_default_constructible_v<decltype(copy)> &&
                  !std::is_copy_assignable_v<decltype(copy)>);
    static_assert(std::is_trivially_copy_constructible_v<decltype(copy)> &&
                  !std::is_aggregate_v<decltype(copy)>);
}
