#include "shared.h"

#include <typeinfo>

Small swapped(Empty, Small small, long double scale, std::complex<double> offset) {
    return {float(small.y * scale + offset.real()), float(small.x + offset.imag()), char(small.tag + 1)};
}
Large reversed(Large large) { return {{large.values[4], 0, 0, 0, large.values[0]}}; }
Counted doubled(Counted counted) { return counted.value * 2; }

Top::~Top() {}
int Top::weight() const { return top; }
Top *Top::self() { return this; }
Left::Left() { seen = static_cast<Top *>(this)->weight(); }
int Left::weight() const { return top + left; }
Right *Right::self() { return this; }
Bottom::Bottom() {}
Bottom::~Bottom() {}
int Bottom::weight() const { return top + left + right; }
Bottom *Bottom::self() { return this; }
int Bottom::extra(int number) { return number + counted.value; }

std::unique_ptr<Top> make_bottom() { return std::make_unique<Bottom>(); }
std::string describe(Top &top) {
    return dynamic_cast<Named &>(top).name() + " " + typeid(top).name() + " " + std::to_string(top.self()->weight());
}
int call(Right &right, int (Right::*method)(int), int Right::*field) { return (right.*method)(right.*field); }

std::string greeting = "a string too long to lie within its object";
thread_local std::vector<int> per_thread = {1, 2, 3};
std::vector<std::string> split(const std::string &text, std::function<bool(char)> is_gap) {
    std::vector<std::string> words(1);
    for (char c : text) is_gap(c) ? void(words.emplace_back()) : words.back().push_back(c);
    return words;
}

namespace outer::inner {
template <class T, int N> T Table<T, N>::sum() const { return cells[0] + cells[N - 1]; }
template <class T, int N> template <class... More>
auto Table<T, N>::plus(More... more) const -> decltype((more + ...)) { return (sum() + ... + more); }
template <class T, int N> T first(const Table<T, N> &table, T (*change)(const T &) noexcept) {
    return change(table.cells[0]);
}
template <class T> std::enable_if_t<std::is_integral<T>::value && (sizeof(T) > 2), T> twice(T x) { return 2 * x; }
template <template <class, class> class Container, class T>
auto count(const Container<T, std::allocator<T>> &items, typename Container<T, std::allocator<T>>::size_type extra) -> decltype(items.size() + extra) {
    return items.size() + extra;
}
template <auto Value, const std::string *Text> int constant() { return int(Value) + int(Text->size()); }
long operator""_k(unsigned long long number) { return 1000 * number; }

template struct Table<short, 2>;
template double Table<short, 2>::plus(int, double) const;
template short first(const Table<short, 2> &, short (*)(const short &) noexcept);
template long twice(long);
template std::size_t count<std::vector, int>(const std::vector<int> &, std::size_t);
template int constant<Colour::red, &greeting>();
template int constant<-3L, &greeting>();
} // namespace outer::inner

void count_elsewhere() { counter()++, next_ticket<Top>(); }

void fail(const char *message) {
    Counted unwound(0);
    throw Problem(message);
}
std::string catching(void (*action)()) {
    try {
        action();
    } catch (const Top &top) {
        return dynamic_cast<const std::exception &>(top).what();
    } catch (int *const pointer) {
        return std::to_string(*pointer);
    }
    return "nothing";
}
