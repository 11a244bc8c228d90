#pragma GCC system_header
#include <stdio.h>

// These act though nothing names them.
struct Announcer {
    Announcer(int number) { printf("variable %d\n", number); }
};
constexpr int seed = 1;
static Announcer by_name(seed);
static Announcer by_cast(int(2));
typedef int Number;
static Announcer by_typedef(Number(3));
static inline __attribute__((__constructor__(101))) void early() { puts("constructor"); }
[[gnu::destructor]] static void late() { puts("destructor"); }
int exported() { return 4; }
extern "C" int target() { return 5; }
extern "C" int other_name() __attribute__((alias("target")));
void declares_class(struct Introduced *);

// A specialisation that needs the class in which its template is first named.
template <class T> struct Node;
template <class T> struct Link {
    Node<T> *node;
};
template <> struct Node<int> {
    Link<int> next;
};

// A signature keeps the template, and meets its later partial specialisation without naming it again.
template <class T> struct Size {
    static const int value = 1;
};
template <class T, int N = Size<T *>::value> struct Sized {
    static const int value = N;
};
template <class T> struct Sized<Size<T>, 0> {};
template <class T> struct Size<T *> final {
    static const int value = 2;
};

// A using-declaration takes only what precedes it.
namespace inner {
inline int pick(long) { return 1; }
} // namespace inner
using inner::pick;
namespace inner {
inline int pick(int) { return 2; }
} // namespace inner

// Declared, used and only then defined.
inline int defined_later(int);
static int (*const pointer)(int) = defined_later;
inline int defined_later(int x) { return x + 1; }

template <class T> struct Box {
    Box(T);
    ~Box();
    T operator()() const;
    template <class U> U as() const;
    struct Inner;
    static int count;
    T held;
};
template <class T> Box<T>::Box(T value) : held{value} {}
template <class T> Box<T>::~Box() {}
template <class T> T Box<T>::operator()() const { return held; }
template <class T> template <class U> U Box<T>::as() const { return U(held); }
template <class T> struct Box<T>::Inner {
    int value = 6;
};
template <class T> int Box<T>::count = 7;
Box(const char *) -> Box<int>;
template <class T> bool operator<(const Box<T> &a, const Box<T> &b) { return a.held < b.held; }

template <class T> T (*chooser(T))(T) { return [](T x) { return x * 2; }; }
template <class T> Announcer *(nowhere) = nullptr;
template <int N, bool = N < 3> constexpr bool small = N < 3;
template <class T> auto twice(T x) -> decltype(x + x) try { return x + x; } catch (...) { return x; }

// A hundred, of which each names the one before.
template <class T> constexpr int step0 = 0;
#define STEP(from, to) template <class T, class = decltype(step##from<int>)> constexpr int step##to = to;
#define FIVE(from, n) STEP(from, n##1) STEP(n##1, n##2) STEP(n##2, n##3) STEP(n##3, n##4) STEP(n##4, n##5)
#define TWENTY(from, n) FIVE(from, n##1) FIVE(n##15, n##2) FIVE(n##25, n##3) FIVE(n##35, n##4)
TWENTY(0, 1) TWENTY(145, 2) TWENTY(245, 3) TWENTY(345, 4) TWENTY(445, 5)
