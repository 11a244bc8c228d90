// Deduction, ordering, SFINAE, packs and the other ways to choose a specialisation.
#include <array>
#include <cstdio>
#include <functional>
#include <mutex>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

template <class T> const char *order(T) { return "value"; }
template <class T> const char *order(T *) { return "pointer"; }
template <class T> const char *order(const T *) { return "pointer to const"; }
template <class T> const char *order(std::vector<T>) { return "vector"; }
template <class... T> const char *pack(T...) { return "any"; }
template <class T, class... U> const char *pack(T, U...) { return "some"; }
template <class T> const char *pack(T) { return "one"; }
template <class T> const char *refs(T &&) { return "forward"; }
template <class T> const char *refs(T &) { return "lvalue"; }
template <class T> const char *refs(const T &) { return "const"; }
template <class T, size_t N> size_t length(T (&)[N]) { return N; }
template <class R, class... A> size_t arity(R (*)(A...)) { return sizeof...(A); }
template <class C, class R, class... A> size_t arity(R (C::*)(A...) const) { return 10 + sizeof...(A); }
template <template <class...> class C, class T> size_t held(const C<T> &) { return sizeof(T); }

template <class T, class = void> struct has_size : std::false_type {};
template <class T> struct has_size<T, std::void_t<decltype(std::declval<T>().size())>> : std::true_type {};
template <class T, std::enable_if_t<std::is_integral<T>::value, int> = 0> int kind(T) { return 1; }
template <class T, std::enable_if_t<std::is_floating_point<T>::value, int> = 0> int kind(T) { return 2; }
template <class T> auto twice(T x) -> decltype(x + x) { return x + x; }
inline int twice(...) { return -1; }

template <class A, class B> struct Pick { static const int value = 0; };
template <class A> struct Pick<A, A> { static const int value = 1; };
template <class A, class B> struct Pick<A *, B> { static const int value = 2; };
template <class A> struct Pick<A *, A *> { static const int value = 3; };
template <> struct Pick<char, char> { static const int value = 4; };
template <class R, class... A> struct Pick<R(A...), void> { static const int value = 5 + sizeof...(A); };

template <int N> struct Fibonacci { enum { value = Fibonacci<N - 1>::value + Fibonacci<N - 2>::value }; };
template <> struct Fibonacci<1> { enum { value = 1 }; };
template <> struct Fibonacci<0> { enum { value = 0 }; };

template <class T> constexpr T pi = T(3.25);
template <class T> constexpr int rank = 0;
template <class T> constexpr int rank<T *> = 1 + rank<T>;
template <> constexpr int rank<void> = 100;

int global = 7;
int triple(int x) { return 3 * x; }
struct Point { int x, y; int sum(int z) const { return x + y + z; } };
template <int *P> int through() { return *P; }
template <int &R> void bump() { R++; }
template <int (*F)(int)> int call(int x) { return F(x); }
template <int Point::*M> int member(Point p) { return p.*M; }
template <auto V> size_t width() { return sizeof V; }
template <auto... V> auto total() { return (V + ... + 0); }

template <class... T> struct Zip { template <class... U> static size_t size() { return (sizeof(std::pair<T, U>) + ...); } };
template <class Tuple, size_t... I> int add(Tuple t, std::index_sequence<I...>) { return (std::get<I>(t) + ...); }
template <class... F> struct Overloaded : F... { using F::operator()...; };
template <class... F> Overloaded(F...) -> Overloaded<F...>;
template <class T> struct Box { using item = T; T value; Box(const item &value, int = 0) : value(value) {} template <class U> Box(U *, T v) : value(v) {} };
Box(const char *) -> Box<std::string>;

template <class T> struct Base { T held; };
struct Derived : Base<short> {};
template <class T> size_t from_base(const Base<T> &) { return sizeof(T); }
struct Anything { template <class T> operator T() const { return T(2); } template <class T> operator T *() const { return nullptr; } };
template <class T> T sum(std::initializer_list<T> list) { T s = 0; for (T x : list) s += x; return s; }
template <class R, class... A> R first(A... a) { return R(sizeof...(a)); }

int main() {
    int number = 0;
    const int constant = 0;
    printf("%s, %s, %s, %s\n", order(1), order(&number), order(&constant), order(std::vector<int>()));
    printf("%s %s %s\n", pack(), pack(1), pack(1, 2));
    printf("%s %s %s\n", refs(1), refs(number), refs(constant));
    printf("%zu %zu %zu %zu\n", length("four"), arity(triple), arity(&Point::sum), held(std::vector<short>()));
    printf("%d %d %d %d %d %d\n", has_size<int>::value, has_size<std::string>::value, kind(1), kind(1.0), twice(4), twice(Point{}));
    printf("%d %d %d %d %d %d\n", Pick<int, long>::value, Pick<int, int>::value, Pick<int *, int>::value, Pick<int *, int *>::value,
           Pick<char, char>::value, Pick<int(int, int), void>::value);
    printf("%d %d %g %d %d\n", Fibonacci<20>::value, pi<int>, pi<double>, rank<int **>, rank<void *>);
    bump<global>();
    printf("%d %d %d %zu %zu %ld\n", through<&global>(), call<triple>(2), member<&Point::y>({1, 2}), width<'a'>(), width<1L>(), total<1, 2L, 'a'>());
    printf("%zu %d\n", Zip<char, int>::size<char, double>(), add(std::make_tuple(1, 2, 3), std::make_index_sequence<3>()));
    Overloaded both{[](int) { return 1; }, [](const char *) { return 2; }};
    Box a(1.5), d(a);
    Box b("text");
    Box c(&number, 'c');
    printf("%d %d %g %zu %c %g\n", both(0), both(""), a.value, b.value.size(), c.value, d.value);
    std::pair p(1, 2.5);
    std::tuple t{1, 'x', 3.0};
    std::vector v{1, 2, 3}, w(v.begin(), v.end());
    std::array numbers{1, 2, 3, 4};
    std::function f = triple;
    std::mutex mutex;
    std::lock_guard guard(mutex);
    printf("%g %c %zu %zu %d\n", p.second, std::get<1>(t), w.size(), numbers.size(), f(3));
    double converted = Anything();
    int *pointer = Anything();
    const char *(*chosen)(int *) = order;
    printf("%zu %g %d %s %d %g\n", from_base(Derived()), converted, !pointer, chosen(&number), sum({1, 2, 3}), first<double, int>(1, 'a', 2));
}
