// What two compilers must agree on: layout, calls, names, vtables, type information and exceptions.
#pragma once

#include <complex>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Small {
    float x, y;
    char tag;
};
struct Large {
    double values[5];
};
struct Empty {};
struct Counted {
    static inline int alive = 0;
    int value;
    Counted(int value) : value(value) { alive++; }
    Counted(const Counted &other) : value(other.value) { alive++; }
    ~Counted() { alive--; }
};

Small swapped(Empty, Small small, long double, std::complex<double> offset);
Large reversed(Large large);
Counted doubled(Counted counted);

// A diamond whose top has data, beside a virtual base that has only a vtable pointer.
struct Named {
    virtual ~Named() = default;
    virtual std::string name() const = 0;
};
struct Top {
    int top = 1;
    virtual ~Top();
    virtual int weight() const;
    virtual Top *self();
};
struct Left : virtual Top, virtual Named {
    int left = 10, seen;
    Left();
    int weight() const override;
    std::string name() const override { return "left"; }
};
struct Right : virtual Top, virtual Named {
    int right = 100;
    Right *self() override;
    virtual int extra(int) { return right; }
};
struct Bottom : Left, Right {
    Counted counted{5};
    Bottom();
    ~Bottom() override;
    int weight() const override;
    Bottom *self() override;
    int extra(int) override;
};

std::unique_ptr<Top> make_bottom();
std::string describe(Top &top);
int call(Right &right, int (Right::*method)(int), int Right::*field);

extern std::string greeting;
extern thread_local std::vector<int> per_thread;
std::vector<std::string> split(const std::string &text, std::function<bool(char)> is_gap);

namespace outer::inner {
template <class T, int N> struct Table {
    T cells[N];
    T sum() const;
    template <class... More> auto plus(More... more) const -> decltype((more + ...));
};
template <class T, int N> T first(const Table<T, N> &, T (*)(const T &) noexcept);
template <class T> std::enable_if_t<std::is_integral<T>::value && (sizeof(T) > 2), T> twice(T);
template <template <class, class> class Container, class T>
auto count(const Container<T, std::allocator<T>> &items,
           typename Container<T, std::allocator<T>>::size_type extra) -> decltype(items.size() + extra);
enum class Colour : char { red = 'r' };
template <auto Value, const std::string *Text> int constant();
long operator""_k(unsigned long long);
} // namespace outer::inner

// Each of these must be one object in the whole program.
inline int &counter() {
    static int count = [] { return 40; }();
    return count;
}
template <class T> int next_ticket() {
    struct Local {
        static int next() {
            static int ticket;
            return ++ticket;
        }
    };
    return Local::next();
}
void count_elsewhere();

struct Problem : std::runtime_error, virtual Top {
    using std::runtime_error::runtime_error;
};
void fail(const char *message);
std::string catching(void (*action)());
