// The types that wrap other types: tuples, optionals, variants, smart pointers and function objects.
#include <any>
#include <cstdio>
#include <functional>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <utility>
#include <variant>
#include <vector>

template <class... Cases> struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

struct Shape : std::enable_shared_from_this<Shape> {
    virtual ~Shape() { std::printf("~Shape\n"); }
    virtual int sides() const { return 0; }
};

struct Square final : Shape {
    int length;
    explicit Square(int length) : length(length) {}
    int sides() const override { return 4; }
    int scaled(int factor) const { return length * factor; }
};

static void tuples() {
    std::tuple record{1, 2.5, std::string("three")};
    auto joined = std::tuple_cat(record, std::make_pair('x', 5L));
    std::apply([](int a, double b, const std::string &c, char d,
                  long e) { std::printf("%d %g %s %c %ld\n", a, b, c.c_str(), d, e); },
               joined);
    int first;
    std::string last;
    std::tie(first, std::ignore, last) = std::move(record);
    std::pair<std::string, std::vector<int>> built(std::piecewise_construct, std::forward_as_tuple(2, 'z'),
                                                   std::make_tuple(3));
    std::printf("%d %s %s %zu %d\n", std::exchange(first, 0), last.c_str(), built.first.c_str(),
                built.second.size(), std::make_from_tuple<Square>(std::tuple(6)).length);
    static_assert(std::get<char>(std::tuple(1, 'c')) == 'c' &&
                  std::make_tuple(1, 2) < std::make_tuple(1, 3.0));
    static_assert(std::is_same_v<std::tuple_element_t<3, decltype(joined)>, char> &&
                  sizeof(std::tuple<int, std::less<>>) == sizeof(int));
}

static void alternatives() {
    std::optional<std::string> name;
    std::printf("%s ", name.value_or("nobody").c_str());
    name.emplace(3, 'a');
    std::printf("%zu %d %d\n", name->size(), name == "aaa", name > std::nullopt);
    static_assert(*std::optional(3) == 3 && std::is_trivially_copyable_v<std::optional<int>>);
    using Value = std::variant<std::monostate, int, double, std::string>;
    std::vector<Value> values{{}, 1, 2.5f, "text"};
    values[0].swap(values[3]);
    for (const Value &value : values)
        std::visit(Overloaded{[](std::monostate) { std::printf("nothing\n"); },
                              [](const std::string &text) { std::printf("%s\n", text.c_str()); },
                              [](auto number) { std::printf("%g in %zu\n", 1.0 * number, sizeof number); }},
                   value);
    constexpr std::variant<int, char> letter = 'q';
    static_assert(letter.index() == 1 &&
                  std::visit([](auto a, auto b) { return a + b; }, letter, letter) == 2 * 'q');
    std::any anything = std::vector<int>{1, 2};
    std::printf("%zu %d\n", std::any_cast<std::vector<int> &>(anything).size(),
                std::type_index(anything.type()) == typeid(int));
    try {
        std::get<int>(values[0]);
    } catch (const std::bad_variant_access &) {
        try {
            std::any_cast<float>(anything);
        } catch (const std::bad_cast &error) {
            std::printf("%s\n", error.what());
        }
    }
}

static void pointers() {
    std::unique_ptr<Shape> owner = std::make_unique<Square>(3);
    std::shared_ptr<Shape> shared = std::move(owner);
    std::weak_ptr<Shape> watcher = shared->shared_from_this();
    auto square = std::dynamic_pointer_cast<Square>(shared);
    std::printf("%d %ld %d\n", square->sides(), watcher.use_count(), owner == nullptr);
    square = std::make_shared<Square>(5);
    shared.reset();
    auto cells = std::make_unique<int[]>(4);
    auto release = [](int *cell) { std::printf("released %d\n", *cell); };
    std::unique_ptr<int, decltype(release)> guard(&cells[2], release);
    alignas(int) unsigned char room[sizeof(int)];
    new (room) int(7);
    std::printf("%d %d\n", watcher.expired(), *std::launder(reinterpret_cast<int *>(room)));
}

static int subtract(int a, int b) { return a - b; }

static void functions() {
    using namespace std::placeholders;
    std::function<long(int)> factorial = [&](int n) { return n ? n * factorial(n - 1) : 1L; };
    Square square(7);
    std::vector<std::function<int(int)>> steps{
        std::bind(subtract, 100, _1), std::bind(&Square::scaled, std::cref(square), _1), std::negate<>()};
    int value = 1;
    for (auto &step : steps) value = step(value);
    std::function deduced = subtract;
    std::printf("%ld %d %d %d %d %d\n", factorial(10), value, deduced(5, 3),
                std::invoke(&Square::length, square), std::mem_fn(&Shape::sides)(&square),
                std::not_fn(subtract)(2, 2));
    static_assert(std::is_invocable_r_v<long, decltype(subtract), char, short> &&
                  !std::is_invocable_v<decltype(subtract), int>);
    static_assert(std::is_same_v<std::common_type_t<char, float, long>, float> &&
                  !std::is_copy_constructible_v<std::unique_ptr<int>>);
}

int main() {
    tuples();
    alternatives();
    pointers();
    functions();
}
