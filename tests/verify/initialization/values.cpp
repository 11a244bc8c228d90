// Initialisers that don't fit what they initialise.
struct Pair {
    int first, second;
};
struct Borrowed {
    int &target;
};
enum class Scoped { one };

void references(const int fixed, int number, struct Pair pair) {
    int &dropped = fixed;   // expected-error {{drops qualifiers}}
    int &temporary = 1;     // expected-error {{cannot bind to a temporary}}
    long &other = number;   // expected-error {{cannot bind to a value of unrelated type 'int'}}
    int &&moved = number;   // expected-error {{cannot bind to an lvalue}}
    Borrowed borrowed = {}; // expected-error {{reference member 'target' is not initialized}}
}

void scalars(void *untyped, const int *constant, int **pointers) {
    int *typed = untyped;        // expected-error {{cannot convert 'void *' to 'int *'}}
    int *writable = constant;    // expected-error {{cannot convert 'const int *' to 'int *'}}
    const int **hole = pointers; // expected-error {{cannot convert}}
    int number = Scoped::one;    // expected-error {{cannot convert 'Scoped' to 'int'}}
    char *text = "literal";      // expected-warning {{string literal}}
    int two = {1, 2};            // expected-error {{excess elements in scalar initializer}}
}

void aggregates() {
    Pair three = {1, 2, 3};      // expected-error {{excess elements in struct initializer}}
    Pair unknown = {.third = 1}; // expected-error {{'third' does not refer to any field}}
    char name[3] = "abc";        // expected-error {{too long}}
    int cells[2] = 0;            // expected-error {{must be initialized from a braced list}}
}

void narrowing(int number, double real, short small) {
    const int limit = 127;
    char fits{limit};
    float rounds{0.1}, exact{1 << 24};
    long widens{number}, promotes{small};
    char wraps{limit + 1};        // expected-error {{narrowing conversion from 'int' to 'char'}}
    unsigned negative{-1};        // expected-error {{narrowing}}
    float inexact{(1 << 24) + 1}; // expected-error {{narrowing}}
    float huge{1e300};            // expected-error {{narrowing}}
    Pair pair{1, real};           // expected-warning {{narrowing conversion from 'double' to 'int'}}
    Pair whole{1.0};              // expected-error {{narrowing}}
}

struct Original;
struct Wrapper {
    Wrapper(Original);
};
struct Original {
    Original(Original &);
    Original(Wrapper);
};
Original endless(const Original &original) {
    return original; // expected-error {{endless chain of conversions}}
}
