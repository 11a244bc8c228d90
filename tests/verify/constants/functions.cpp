// What a constexpr function may not be, and what it may not change.
struct Plain {
    Plain();
};
int unknown();

constexpr int takes(Plain) { return 0; }    // expected-error {{a parameter of a constexpr function has the type 'Plain'}}
constexpr Plain gives(Plain *p) { return *p; } // expected-error {{the result of a constexpr function}}
constexpr void declares() { Plain plain; }  // expected-error {{a variable of a constexpr function}}
constexpr int calls() { return 1 + unknown(); } // expected-error {{always calls 'unknown'}}
struct Holder {
    Plain plain;
    constexpr Holder() {} // expected-error {{always calls 'Plain::Plain'}}
};
struct Empty {};
struct Shared : virtual Empty {
    constexpr Shared() {} // expected-error {{a class with a virtual base}}
};
constexpr int may_call(bool does) { return does && unknown(); }
template <class T> constexpr int generic(T) { return unknown(); }
int instance = generic(Plain());

struct Counter {
    int count = 0;
    mutable int reads = 0;
    constexpr Counter() { count++; }
};
struct Fixed {
    const Counter counter;
    constexpr Fixed(bool cheats) {
        counter.reads++;
        if (cheats) const_cast<Counter &>(counter).count++; // expected-note {{the const member 'counter' is modified}}
    }
};
static_assert(Fixed(false).counter.count == 1);
static_assert(Fixed(true).counter.count); // expected-error {{not a constant expression}}

struct Padded {
    char first;
    short second;
};
struct Bytes {
    unsigned char bytes[4];
};
static_assert(__builtin_bit_cast(Bytes, Padded{1, 2}).bytes[2] == 2);
static_assert(__builtin_bit_cast(int, Padded{1, 2})); // expected-error {{not a constant}} expected-note {{bits that have no value}}
