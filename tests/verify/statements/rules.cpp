struct Guard { ~Guard(); };
enum class Colour { red };

void jumps(int n) {
    goto past;   // expected-error {{cannot jump}}
    int set = 1; // expected-note {{bypasses variable initialization}}
past:
    goto over;
    int unset;
over:
    goto tried; // expected-error {{cannot jump}}
    try {       // expected-note {{enters a try block}}
    tried:;
    } catch (...) { // expected-error {{catch-all handler must come last}}
    } catch (int &&) { // expected-error {{cannot catch an exception as}}
    }
    switch (n) {
        Guard guard;  // expected-note {{non-trivial destructor}}
    case 1: break;    // expected-error {{cannot jump}}
    }
    switch (Colour::red) {
    case 0: break; // expected-error {{not convertible}}
    }
    for (int i = 0;;) { // expected-note {{previous definition}}
        int i;          // expected-error {{redefinition of 'i'}}
    }
    for (int x : n) {} // expected-error {{invalid range expression of type 'int'}}
}

auto disagrees(bool b) {
    if (b) return 1;
    return 2.0; // expected-error {{deduced as 'double' here but as 'int'}}
}
auto listed() { return {1}; } // expected-error {{cannot deduce return type from initializer list}}
int nothing() { return; }     // expected-error {{should return a value}}
void something() { return 1; } // expected-error {{should not return a value}}
auto discarded() {
    if constexpr (false) return "text";
    return 1;
}
static_assert(sizeof(discarded()) == sizeof(int));

template <class T> int broken() { return T::missing; }
int needs_no_definition(int n) {
    if constexpr (false) {
        constexpr int two = [] { return 2; }();
        static_assert(two == 2);
        auto add = [&](int more) { return n + more; };
        return add(broken<int>());
    }
    return n;
}

void handled(int one,       // expected-note {{previous definition}}
             int two) try { // expected-note {{previous definition}}
} catch (int one) {         // expected-error {{redefinition}}
    int two;                // expected-error {{redefinition}}
    try {
        int one;
    } catch (int two) {
    }
}
