// Overload resolution. Each function's result type says which one was chosen.
#include <cstdio>
#include <initializer_list>

template <int N> struct Is {
    static constexpr int value = N;
};
template <class T> T &&make();
#define CHOOSES(n, ...) static_assert(decltype(__VA_ARGS__)::value == n, #__VA_ARGS__)
// Declares name(arguments), which gives Is<0> if the call is ambiguous or matches nothing.
#define PROBE(name, function)                                                      \
    template <class... T> auto name##_of(int) -> decltype(function(make<T>()...)); \
    template <class... T> Is<0> name##_of(long);                                   \
    template <class... T> using name = decltype(name##_of<T...>(0))

struct A {};
struct B : A {};
struct C : B {};
enum Plain { plain };
enum Small : unsigned char { small };
enum Large { large = 0x80000000 };
enum class Scoped { scoped };

namespace arithmetic {
Is<1> f(int);
Is<2> f(unsigned);
Is<3> f(double);
Is<4> f(unsigned char);
PROBE(F, f);
static_assert(F<char>::value == 1 && F<bool>::value == 1 && F<float>::value == 3 && F<char32_t>::value == 2 &&
              F<wchar_t>::value == (L'\xffffffff' < 0 ? 1 : 2));
static_assert(F<Plain>::value == 1 && F<Small>::value == 4 && F<Large>::value == 2 && F<Scoped>::value == 0 &&
              F<long>::value == 0);
} // namespace arithmetic

namespace pointers {
Is<1> f(bool);
Is<2> f(const void *);
Is<3> f(const A *);
Is<4> f(const B *);
Is<5> f(B *);
Is<6> f(...);
CHOOSES(1, f(make<int A::*>()));
CHOOSES(2, f("text"));
CHOOSES(3, f(make<A *>()));
CHOOSES(4, f(make<const C *>()));
CHOOSES(5, f(make<C *>()));
CHOOSES(6, f(Scoped::scoped));
Is<1> g(const int *const *);
Is<2> g(const int **);
CHOOSES(1, g(make<int **>()));
Is<1> h(int B::*);
Is<2> h(int C::*);
CHOOSES(1, h(make<int A::*>()));
Is<1> n(long);
Is<2> n(char *);
CHOOSES(2, n(nullptr));
CHOOSES(1, n(1 - 1));
void quiet() noexcept;
Is<1> e(void (*)());
Is<2> e(void (*)() noexcept);
CHOOSES(2, e(quiet));
} // namespace pointers

namespace references {
Is<1> f(A &);
Is<2> f(const A &);
Is<3> f(A &&);
Is<4> f(const B &);
CHOOSES(1, f(make<A &>()));
CHOOSES(2, f(make<const A>()));
CHOOSES(3, f(A()));
CHOOSES(4, f(make<C &>()));
Is<1> g(const long &);
Is<2> g(long &&);
CHOOSES(2, g(make<int &>()));
Is<1> h(void (&)());
Is<2> h(void (&&)());
CHOOSES(1, h(make<void()>()));
struct Members {
    Is<1> get() &;
    Is<2> get() const &;
    Is<3> get() &&;
    static Is<4> get(int);
    Is<5> get(long) const;
};
CHOOSES(1, make<Members &>().get());
CHOOSES(2, make<const Members>().get());
CHOOSES(3, Members().get());
CHOOSES(4, Members().get(1));
} // namespace references

namespace user {
struct FromInt {
    FromInt(int);
};
struct Twice {
    Twice(FromInt);
};
struct Guarded {
    explicit Guarded(int);
    explicit operator bool() const;
};
struct Number {
    operator short() const;
};
struct Either {
    operator int() const;
    operator float() const;
};
struct Holder {
    operator B &() const;
};
Is<1> f(FromInt);
Is<2> f(long);
CHOOSES(2, f(1));
Is<1> g(Twice);
Is<2> g(Guarded);
Is<3> g(bool *);
PROBE(G, g);
static_assert(G<int>::value == 0 && G<FromInt>::value == 1);
Is<1> h(int);
Is<2> h(double);
PROBE(H, h);
static_assert(H<Number>::value == 1 && H<Either>::value == 0 && H<Guarded>::value == 0);
Is<1> r(A &);
Is<2> r(B &);
CHOOSES(2, r(Holder()));
struct Frozen {
    operator const B() const;
};
Is<1> q(const B &);
Is<2> q(B &&);
CHOOSES(1, q(Frozen()));
struct Callable {
    using Pointer = Is<1> (*)(int);
    operator Pointer() const;
    Is<2> operator()(char *) const;
};
CHOOSES(1, Callable()(1));
CHOOSES(2, Callable()(nullptr));
} // namespace user

namespace lists {
struct Pair {
    int a, b;
};
struct Built {
    Built(const char *, int);
};
Is<1> f(std::initializer_list<int>);
Is<2> f(std::initializer_list<double>);
Is<3> f(int);
Is<4> f(Built);
CHOOSES(1, f({1}));
CHOOSES(2, f({1.0f, 2.0}));
CHOOSES(4, f({"a", 1}));
Is<1> g(Pair);
Is<2> g(long);
Is<3> g(const char *const (&)[3]);
Is<4> g(const char *const (&)[4]);
CHOOSES(1, g({1, 2}));
CHOOSES(2, g({1}));
CHOOSES(3, g({"a", "b", "c"}));
} // namespace lists

namespace templates {
template <class T> Is<1> f(T);
template <class T> Is<2> f(T *);
template <class T> Is<3> f(const T *);
Is<4> f(int);
CHOOSES(1, f('c'));
CHOOSES(2, f(make<int *>()));
CHOOSES(3, f("text"));
CHOOSES(4, f(1));
CHOOSES(1, f<>(1));
struct Base {
    Is<1> m(int);
    Is<2> m(char);
};
struct Derived : Base {
    using Base::m;
    Is<3> m(int);
};
CHOOSES(3, Derived().m(1));
CHOOSES(2, Derived().m('c'));
} // namespace templates

struct Traced {
    Traced() { std::puts("default"); }
    Traced(int, int = 2) { std::puts("two"); }
    Traced(std::initializer_list<long> list) { std::printf("list of %zu\n", list.size()); }
    Traced(const Traced &) { std::puts("copy"); }
    Traced(Traced &&) { std::puts("move"); }
    template <class T> explicit Traced(T *) { std::puts("template"); }
};

struct Heir : Traced {
    using Traced::Traced;
    Heir(int, int) : Traced() { std::puts("own"); }
    int mark = 7;
};

struct Source {
    explicit operator Traced() const { return {}; }
};

struct Anything {
    template <class T> operator T() const { return T(sizeof(T)); }
};

static int twice(int n) { return 2 * n; }
static double twice(double n) { return 2.5 * n; }
template <class T> static T twice(T *n) { return 3 * *n; }

int main() {
    Traced a{}, b(1), c{1}, d({1, 2}), e = static_cast<Traced &&>(a), f(&a), g = Traced(Traced(b));
    Heir h(1, 2), i{1, 2, 3}, j(&a);
    Traced k(Source{});
    short two = Anything();
    const double &eight = Anything();
    int (*whole)(int) = twice;
    double (&real)(double) = twice;
    short (*pointed)(short *) = &twice;
    std::printf("%d %d %g %d %g %d\n", j.mark, two, eight, whole(2), real(2), pointed(&two));
}
