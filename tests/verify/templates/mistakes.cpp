// Mistakes in templates, each with the chain of instantiations that led to it.
template <class T> struct Checked {
    static_assert(sizeof(T) > 1, "too small"); // expected-error {{static assertion failed: too small}}
};
template <class T> int inner(T value) {
    return value.missing; // expected-error {{'int'}}
}
template <class T> int outer(T value) { return inner(value); } // expected-note {{in instantiation of 'inner<int>' requested here}}
Checked<char> checked; // expected-note {{in instantiation of 'Checked<char>' requested here}}
int chain() { return outer(1); } // expected-note {{in instantiation of 'outer<int>' requested here}}

template <class T> T larger(T, T); // expected-note {{deduced conflicting arguments for parameter 'T' ('int' vs. 'double')}}
double mixed = larger(1, 2.0); // expected-error {{no matching function for call to 'larger'}}
template <class T> T make(); // expected-note {{couldn't infer template argument 'T'}}
int made = make(); // expected-error {{no matching function for call to 'make'}}

template <class T, int N> struct Array {}; // expected-note 2 {{template is declared here}}
int runtime;
Array<int> few; // expected-error {{too few template arguments for 'Array'}}
Array<int, 1, 2> many; // expected-error {{too many template arguments for 'Array'}}
Array<1, 1> not_a_type; // expected-error {{template argument for a type parameter must be a type}}
Array<int, int> not_a_value; // expected-error {{must be an expression}}
Array<int, runtime> not_constant; // expected-error {{not a constant expression}} expected-note {{'runtime'}}
Array bare; // expected-error {{cannot deduce the template arguments of 'Array'}}

template <class A, class B> struct Pair {};
template <class A> struct Pair<A, int> {}; // expected-note {{this partial specialization matches}}
template <class B> struct Pair<int, B> {}; // expected-note {{this partial specialization matches}}
Pair<int, int> either; // expected-error {{ambiguous partial specializations of 'Pair'}}
Pair<char, char> used;
template <> struct Pair<char, char> {}; // expected-error {{explicit specialization of 'Pair<char, char>' after instantiation}}
template <class T> void partial(T);
template <class T> void partial<T *>(T *); // expected-error {{a function template cannot be partially specialized}}
template <> void partial(int, int); // expected-error {{no function template matches}}

template <class... A> struct Zip {
    template <class... B> using with = Zip<Pair<A, B>...>; // expected-error {{packs 'A' and 'B' have different lengths (1 and 2)}}
};
Zip<int>::with<int, int> uneven; // expected-note {{in instantiation of}}
template <class T, class T> struct Twice; // expected-error {{redefinition of template parameter 'T'}}

void templates_in_a_block() {
    template <class T> struct Local {}; // expected-error {{a template cannot be declared in a block}}
    int size = sizeof(Local<int>);      // expected-error {{undeclared identifier 'Local'}}
}
