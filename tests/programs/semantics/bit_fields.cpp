// Bit-fields as operands, wider than their types, and under structured bindings; enumerators; subscripts.
// flags:
// flags: -O2 -g
#include <cstdio>
#include <type_traits>

struct Key { unsigned long tag : 7, wide : 60, plain; int low : 3; };
struct Padded { signed char narrow : 20; bool flag : 9; short rest : 40; };
struct Huge { char first; long value : 200; char last; };
static_assert(sizeof(Huge) == 48 && alignof(Huge) == 16);

template <class T> constexpr T larger(T a, T b) { return a < b ? b : a; }
enum Other { TWO = 2 };
enum Mine { COPY = TWO, DIFFERENCE = larger(1 - COPY, 0), NEGATIVE = 1 - COPY < 0 };
static_assert(DIFFERENCE == 0 && NEGATIVE == 1);

constexpr int order(bool is_swapped) {
    int values[] = {0, 0}, trace = 0;
    is_swapped ? (trace = trace * 10 + 1, 0)[(trace = trace * 10 + 2, values)]
               : (trace = trace * 10 + 1, values)[(trace = trace * 10 + 2, 0)];
    return trace;
}
static_assert(order(true) == 12 && order(false) == 12);

constexpr int bound(Key key) {
    auto &[tag, wide, plain, low] = key;
    low = 7, tag += 127;
    return key.low * 1000 + key.tag;
}
static_assert(bound({5, 0, 0, 0}) == -996);

Key global = {1, 2, 3, -4};
auto [global_tag, global_wide, global_plain, global_low] = global;

int main(int count, char **) {
    Key key = {1, 1UL << 59, 9, 0};
    std::printf("%lx %lx %lx\n", (unsigned long)key.tag << 40, static_cast<unsigned long>(key.tag) << 40,
                (count > 1 ? key.tag : key.wide) + 0);
    for (int i = 0; i < 3; i++) (i == 0 ? key.tag : i == 1 ? key.wide : key.plain) += 130;
    std::printf("%lu %lx %lu %d %d\n", +key.tag + 0UL, key.wide + 0, key.plain, order(count), order(!count));

    Padded padded = {-3, true, -300};
    padded.narrow *= 2;
    std::printf("%zu %zu %d %d %d\n", sizeof padded, alignof(Padded), padded.narrow, padded.flag, padded.rest);

    const auto [tag, wide, plain, low] = global;
    static_assert(std::is_same_v<decltype(low), const int> && std::is_same_v<decltype(tag + 0), int>);
    global_low++;
    std::printf("%d %d %d %d %d\n", +tag, low, global_low, global.low, bound(global));

    // A lambda's copy is of the value, which is then no bit-field.
    auto &[own_tag, own_wide, own_plain, own_low] = key;
    static auto [kept_tag, kept_wide, kept_plain, kept_low] = global;
    auto named = [own_tag]() mutable { return own_tag += 1000; };
    auto implied = [=] { return [own_tag] { return own_tag; }(); };
    auto generic = [=](auto step) { return own_tag + step + kept_low; };
    own_tag = 50;
    std::printf("%d %d %d %d\n", (int)named(), (int)implied(), (int)generic(1), (int)key.tag);
}
