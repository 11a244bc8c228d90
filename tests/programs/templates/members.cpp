// Members of templates: defined outside, specialised, instantiated explicitly, befriended, or never needed.
#include <cstdio>
#include <type_traits>

template <class T> struct Outer {
    struct Inner;
    template <class U> struct Nested { int which() const; static int count; };
    enum Kind { FIRST = sizeof(T), SECOND };
    static T shared;
    static const int fixed = sizeof(T);
    static constexpr T table[] = {1, 2, 3};
    static inline int calls = 10;
    typedef T *pointer;
    Outer(T value = T(5));
    template <class U> Outer(U *, U *);
    ~Outer();
    pointer address();
    template <class U> U as() const;
    template <class U> typename std::enable_if<(sizeof(U) > sizeof(T)), int>::type wider(U);
    template <class U> typename std::enable_if<(sizeof(U) <= sizeof(T)), int>::type wider(U);
    operator T() const;
    const char *name();
    T value;
};
template <class V> struct Outer<V>::Inner { V twice(V x); };
template <class V> V Outer<V>::Inner::twice(V x) { return x + x; }
template <class T> template <class U> int Outer<T>::Nested<U>::which() const { return sizeof(T) * 10 + sizeof(U); }
template <class T> template <class U> int Outer<T>::Nested<U>::count = sizeof(U);
template <class T> template <class U> struct Outer<T>::Nested<U *> { int which() const { return -1; } };
template <class T> T Outer<T>::shared = T(4);
template <class T> const int Outer<T>::fixed;
template <class T> Outer<T>::Outer(T value) : value(value) { calls++; }
template <class T> template <class U> Outer<T>::Outer(U *first, U *last) : value(T(last - first)) {}
template <class T> Outer<T>::~Outer() { calls += 100; }
template <class T> typename Outer<T>::pointer Outer<T>::address() { return &value; }
template <class T> template <class W> W Outer<T>::as() const { return W(value); }
template <class T> template <class U> typename std::enable_if<(sizeof(U) > sizeof(T)), int>::type Outer<T>::wider(U) { return 1; }
template <class T> template <class U> typename std::enable_if<(sizeof(U) <= sizeof(T)), int>::type Outer<T>::wider(U) { return 0; }
template <class T> Outer<T>::operator T() const { return value; }
template <class T> const char *Outer<T>::name() { return "general"; }
template <> const char *Outer<char>::name() { return "char"; }
template <> long Outer<long>::shared = 40;
template <> template <> char Outer<int>::as<char>() const { return '!'; }
template <> template <class U> U Outer<short>::as() const { return U(-value); }
template struct Outer<float>;

template <class T> struct Part;
template <class T> struct Part<T *> { static int size(); };
template <class T> struct Part<T[2]> { static int size(); };
template <class T> int Part<T *>::size() { return sizeof(T); }
template <class T> int Part<T[2]>::size() { return 2 * sizeof(T); }

template <class T> struct Lazy { void never() { T::missing(); } struct Unused { typename T::missing member; }; int fine() { return 1; } };

template <class T> class Secret;
template <class T> T peek(const Secret<T> &);
template <class T> class Secret {
    T value = 3;
    friend T peek<>(const Secret &);
    template <class U> friend class Secret;
    template <class U> friend int size_of(const Secret<U> &);
    friend bool operator==(const Secret &left, const Secret &right) { return left.value == right.value; }
  public:
    template <class U> T plus(const Secret<U> &other) { return value + other.value; }
};
template <class T> T peek(const Secret<T> &secret) { return secret.value; }
template <class U> int size_of(const Secret<U> &secret) { return sizeof secret.value; }

template <class D> struct Counted { static int next() { static int count; return ++count; } int run() { return static_cast<D *>(this)->step(); } };
struct Stepper : Counted<Stepper> { int step() { return 9; } };

int found() { return 1; }
template <class T> struct HasFound { int found() { return 2; } };
template <class T> struct UsesFound : HasFound<T> { int both() { return found() * 10 + this->found(); } };

template <class T> T later(T);
template <class T> int uses_later() { return later(T(1)); }
template <class T> T later(T x) { return x + 1; }
template <> char later(char) { return 50; }
template long later<long>(long);

int main() {
    int numbers[3];
    {
        Outer<int> a, b(numbers, numbers + 3);
        printf("%d %d %g %c %d %d\n", *a.address(), int(b), a.as<double>(), a.as<char>(), a.wider('c'), a.wider(1.0));
    }
    printf("%d %d %ld %d %d\n", Outer<int>::calls, Outer<int>::shared, Outer<long>::shared, *&Outer<short>::fixed, Outer<int>::table[2]);
    printf("%s %s %d %d\n", Outer<int>().name(), Outer<char>().name(), Outer<short>().as<int>(), Outer<long>::SECOND);
    printf("%d %d %d %d\n", Outer<int>::Inner().twice(4), Outer<int>::Nested<char>().which(), Outer<int>::Nested<char *>().which(), Outer<char>::Nested<long>::count);
    printf("%d %d %d\n", Part<short *>::size(), Part<int[2]>::size(), Lazy<int>().fine());
    Secret<int> one;
    printf("%d %d %d %d\n", peek(one), size_of(Secret<short>()), one == one, one.plus(Secret<char>()));
    Stepper::next();
    printf("%d %d %d %d\n", Stepper::next(), Counted<int>::next(), Stepper().run(), UsesFound<int>().both());
    printf("%d %d\n", uses_later<int>(), uses_later<char>());
}
