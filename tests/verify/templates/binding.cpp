// A template's mistakes are reported though nobody instantiates it, and what waits for its arguments is left alone.
// flags: -verify-ignore-unexpected=note
int plain(int);
struct Known { int field; };

template <class T> void mistakes(T t) {
    absent = t; // expected-error {{use of undeclared identifier 'absent'}}
    plain(1, 2); // expected-error {{no matching function}}
    Known().other; // expected-error {{no member named 'other'}}
    T::type *pointer = t; // expected-error {{use of undeclared identifier 'pointer'}}
    int T; // expected-error {{shadows a template parameter}}
}
template <class T> void untyped(int, T::type); // expected-error {{missing 'typename'}}
template <class... T> void unexpanded(T... t) { plain(t); } // expected-error {{must be expanded}}

template <class T> struct Base { int inherited; };
template <class T> struct Derived : Base<T> {
    int wrong() { return inherited; } // expected-error {{use of undeclared identifier 'inherited'}}
    int right() { return this->inherited + found_later(T()) + Inner::added_by_specialization; }
    bool compares(T *p) { return p->size < static_cast<int>(1); }
    static_assert(sizeof(T) == 0);
    struct Inner {};
};
template <class T> void Derived<T>::undeclared() {} // expected-error {{does not match any declaration}}

template <class T, class U> struct Two;
template <class T, class U> struct Two<T, int> {}; // expected-error {{cannot be deduced}}

// Outside its class, a member is free to use the names that the class gave its parameters.
template <int Size> struct Renamed {
    template <class Element> struct Mapping;
    void fill();
    void clear();
};
template <int Count> template <class Element> struct Renamed<Count>::Mapping {
    static constexpr int Size = Count;
    int Element; // expected-error {{shadows a template parameter}}
};
template <int Count> void Renamed<Count>::fill() { [[maybe_unused]] int Size = Count; }
template <int Count> void Renamed<Count>::clear() {
    [[maybe_unused]] int Count; // expected-error {{shadows a template parameter}}
}
