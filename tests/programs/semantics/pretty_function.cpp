// Libraries read the names of types and enumerators out of __PRETTY_FUNCTION__.
#include <cstdio>
#include <cstring>

enum class Colour { red, green };

namespace names {
template <class T> void type() { std::puts(__PRETTY_FUNCTION__); }
template <auto V> void value() { std::puts(__PRETTY_FUNCTION__); }
} // namespace names

template <class T, int N> struct Outer {
    template <class... Rest> static void inner() { std::puts(std::strchr(__PRETTY_FUNCTION__, '[')); }
};

int main() {
    names::type<Outer<char, 2>>();
    names::value<Colour::green>();
    names::value<Colour(7)>();
    Outer<char, 3>::inner<int, double>();
}
