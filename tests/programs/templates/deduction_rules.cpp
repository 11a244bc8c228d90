// Corners of deduction and matching, as g++ and clang have them.
#include <cstdio>
#include <type_traits>
using std::is_same_v;

// The copy guide beats a written guide that is less specialised.
template <class T> struct Held { Held(T); Held(const Held &); };
template <class T> Held(T) -> Held<T>;
static_assert(is_same_v<decltype(Held(std::declval<Held<int>>())), Held<int>>);
template <class... T> struct Declared;
template <> struct Declared<int> {};
Declared copied = Declared<int>();
template <int N> struct Sized { enum class Mode { on }; constexpr Sized(const int (&)[N], Mode = Mode::on) {} };
static_assert(is_same_v<decltype(Sized({1, 2})), Sized<2>>);

// A base of another match gives way.
template <class... T> struct Tuple {};
template <class T, class... Rest> struct Tuple<T, Rest...> : Tuple<Rest...> {};
struct Twice : Tuple<int, int>, Tuple<int> {};
template <class... T> int length(const Tuple<T...> &) { return sizeof...(T); }

template <class... T> struct Outer {
    template <T... values, class Last> struct Inner { static const int size = sizeof(Last) + (values + ...); };
};

// An inherited member is no argument for a pointer to a member of the derived class.
struct Base { void act(); void act() const; };
struct Derived : Base {};
template <class T, T> struct Exact;
template <class T> int declares(Exact<void (T::*)() const, &T::act> *) { return 1; }
template <class T> int declares(...) { return 0; }

// A leading return type is not sought in the member's class.
template <class T> struct maker { int value; };
struct Library { template <class T> ::maker<T> maker(); };
template <class T> maker<T> Library::maker() { return {7}; }

struct Fixed { Fixed() = default; Fixed(const Fixed &) = delete; ~Fixed() {} };
Fixed elided{Fixed()};

int main() {
    printf("%d %d %d\n", length(Twice()), Outer<int, char>::Inner<1, 2, long>::size, Library().maker<int>().value);
    printf("%d %d\n", declares<Base>(nullptr), declares<Derived>(nullptr));
}
