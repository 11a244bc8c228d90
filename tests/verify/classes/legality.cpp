// Declarations that C++ forbids, though they could be given a meaning.
// flags: -verify-ignore-unexpected=note
struct A {
    A operator+(A, A); // expected-error {{wrong number of parameters}}
    A operator-(int = 1); // expected-error {{cannot have default arguments}}
    A operator++(long); // expected-error {{must take an 'int'}}
    int operator new(unsigned long); // expected-error {{must return 'void *'}}
    A(volatile A &) = default; // expected-error {{not volatile}}
    template <class T> ~A(); // expected-error {{cannot be a template}}
    friend void befriended(int = 0); // expected-error {{must be defined here}}
    static const float ratio = 1; // expected-error {{needs 'constexpr'}}
    void f() &;
    void f() const; // expected-error {{ref-qualifier}}
    int unused = absent; // expected-error {{undeclared identifier}}

private:
    typedef int Secret;
};
typedef A::Secret Leaked; // expected-error {{private}}
int operator""_x(int); // expected-error {{no literal could fill}}
void gap(int = 0, int); // expected-error {{lacks a default argument}}
void never_called(int = "text"); // expected-error {{const char}}
void throws();
void throws() noexcept; // expected-error {{another exception specification}}
void removed();
void removed() = delete; // expected-error {{only the first declaration}}
inline int main(); // expected-error {{cannot be inline}}
int trailing() -> int; // expected-error {{must be declared 'auto'}}
struct Made {} result(); // expected-error {{cannot be defined in a function's result}}
void local() { struct L { static int member; }; } // expected-error {{cannot have a static data member}}
union Both { int a = 1; int b = 2; }; // expected-error {{only one member}}
struct Loop { Loop() : Loop() {} }; // expected-error {{delegates to itself}}
namespace first { void declared(); int clash; }
namespace second {
void first::declared() {} // expected-error {{must be in a scope that encloses}}
int clash;
using first::clash; // expected-error {{conflicts}}
}
enum class Sized : int;
enum class Sized : long {}; // expected-error {{another underlying type}}
template <class... T, class U> struct Early; // expected-error {{must be the last}}
template <class T = int> struct Twice;
template <class T = int> struct Twice; // expected-error {{given again}}
extern "C" { template <class T> void linked(); } // expected-error {{C linkage}}
