// C++20's constructs give the same results in a kernel and on the host.
// flags: -std=c++20
// flags: -std=c++20 -O2
#include <bit>
#include <compare>
#include <concepts>
#include <cstdio>
#include <span>
#include <utility>

#define BOTH __host__ __device__

template <class T> concept Number = std::integral<T> || std::floating_point<T>;
template <class T> concept Wide = Number<T> && sizeof(T) == 8;
template <class T> concept Indexed = requires(T t, int i) {
    { t[i] } -> std::convertible_to<int>;
    typename T::value_type;
    requires T::size > 0;
};
BOTH int rank(auto) { return 0; }
BOTH int rank(Number auto) { return 1; }
BOTH int rank(Wide auto) { return 2; }
template <Indexed T> BOTH int rank(T) { return 3; }

template <class T, int N> struct Row {
    using value_type = T;
    static constexpr int size = N;
    T items[N];
    BOTH T operator[](int i) const { return items[i]; }
    BOTH int kind() const requires(N == 1) { return 10; }
    BOTH int kind() const { return 20; }
};
template <class T, class U> struct Pair { T first; U second; };
template <class T> using Keyed = Pair<int, T>;
template <class... F> struct Overloaded : F... { using F::operator()...; };

struct Version {
    int major;
    float minor;
    short patch[2];
    auto operator<=>(const Version &) const = default;
};
struct Meters {
    int value;
    BOTH bool operator==(int other) const { return value == other; }
    BOTH std::strong_ordering operator<=>(int other) const { return value <=> other; }
};

struct Shape { int rows, columns; };
template <Shape shape, double scale> BOTH double area() { return shape.rows * shape.columns * scale; }
template <int N> struct Text {
    char letters[N];
    constexpr Text(const char (&source)[N]) { for (int i = 0; i < N; i++) letters[i] = source[i]; }
};
template <Text text> BOTH int letter(int i) { return text.letters[i]; }

consteval int factorial(int n) { return n ? n * factorial(n - 1) : 1; }
enum class Colour { red, green = 5 };
struct Empty {};
struct Packed { [[no_unique_address]] Empty empty; int value; };
template <class T> struct Guarded { BOTH explicit(sizeof(T) > 1) Guarded(T) {} };
static_assert(std::is_convertible_v<char, Guarded<char>> && !std::is_convertible_v<int, Guarded<int>>);
template <class T> struct Maybe {
    Maybe(const Maybe &) requires std::is_trivially_copyable_v<T> = default;
    Maybe(const Maybe &) {}
    ~Maybe() requires std::is_trivially_destructible_v<T> = default;
    ~Maybe() {}
};
static_assert(std::is_trivially_copyable_v<Maybe<int>> && !std::is_trivially_destructible_v<Maybe<Maybe<Maybe<void>>>>);
constinit int start = factorial(3);
#define COUNT(...) (0 __VA_OPT__(+1))

enum { RESULT_COUNT = 20 };

BOTH void compute(std::span<int> out, int one) {
    int *next = out.data();
    Row<int, 2> row{{4, 5}};
    *next++ = rank(Empty{}) * 1000 + rank(one) * 100 + rank(1.0) * 10 + rank(row);
    *next++ = row.kind() + Row<char, 1>{}.kind();
    Version old{1, 2.f, {3, 4}}, fresh{1, 2.f, {3, short(4 + one)}};
    *next++ = (old < fresh) + 2 * (old != fresh) + 4 * (old >= fresh);
    *next++ = (Version{1, __builtin_nanf("")} <=> old) == std::partial_ordering::unordered;
    *next++ = (3 == Meters{3 * one}) + 2 * (2 < Meters{3}) + 4 * (Meters{3} != 3);
    *next++ = area<Shape{3, 4}, 0.5>();
    *next++ = letter<"abc">(one);
    *next++ = factorial(5);
    *next++ = []<class T, T... i>(std::integer_sequence<T, i...>, int by) { return ((i * by) + ...); }(std::make_integer_sequence<int, 5>(), one);
    *next++ = [](auto... values) { return [... kept = values] { return (kept * ...); }(); }(2, 3, one);
    decltype([](int x) { return x * x; }) square;
    *next++ = square(7);
    Shape named{.columns = 9}, listed(one, 2);
    *next++ = named.rows + named.columns * listed.columns;
    Pair pair{one, 2.5};
    Keyed keyed{1, 'a'};
    *next++ = sizeof pair.second * 10 + sizeof keyed.second;
    *next++ = Overloaded{[](int) { return 1; }, [](double) { return 2; }}(0.5);
    using enum Colour;
    *next++ = int(green) + u8"é"[1] + sizeof(Packed);
    *next++ = std::popcount(0xf0u * one) + std::countl_zero(1u * one) + std::bit_cast<int>(1e-45f * one);
    auto [rows, columns] = listed;
    *next++ = [=] { return rows + columns; }();
    *next = 0;
    for (int weight = 10; int item : row.items) *next += item * weight;
    *++next = COUNT() + COUNT(a, b);
    *++next = out.subspan(2, 3).size();
}

__global__ void kernel(int *out, int one) { compute({out, RESULT_COUNT}, one); }

int main() {
    int host[RESULT_COUNT], *device;
    cudaMallocManaged(&device, sizeof host);
    compute(host, start / 6);
    kernel<<<1, 1>>>(device, 1);
    cudaDeviceSynchronize();
    for (int i = 0; i < RESULT_COUNT; i++) printf("%d %d\n", host[i], device[i]);
}
