// Operands that C's operators refuse.
struct Point {
    int width;
    const int fixed;
    unsigned bits : 2;
};
struct Hidden; // expected-note {{declared here}}

void mistakes(struct Point point, struct Point *pointer, struct Hidden *hidden, const int limit,
              double real) {
    int array[2];
    limit = 1; // expected-error {{cannot assign to variable 'limit' with const-qualified type 'const int'}}
    array = 0; // expected-error {{is not assignable}}
    real + 1 = 2;           // expected-error {{expression is not assignable}}
    point = *pointer;       // expected-error {{has a const-qualified member}}
    real % 2;               // expected-error {{invalid operands to binary expression ('double' and 'int')}}
    pointer + pointer;      // expected-error {{invalid operands}}
    pointer - array;        // expected-error {{not pointers to compatible types}}
    hidden++;               // expected-error {{incomplete type}}
    ~real;                  // expected-error {{invalid argument type 'double'}}
    *real;                  // expected-error {{indirection requires a pointer}}
    &point.bits;            // expected-error {{address of bit-field}}
    &1;                     // expected-error {{cannot take the address of an rvalue}}
    point.widtth;           // expected-error {{did you mean 'width'?}}
    pointer.width;          // expected-error {{did you mean to use '->'?}}
    point->width;           // expected-error {{did you mean to use '.'?}}
    array[real];            // expected-error {{array subscript is not an integer}}
    real(1);                // expected-error {{is not a function}}
    (int *)real;            // expected-error {{cannot cast}}
    point ? 1 : 2;          // expected-error {{not contextually convertible}}
    limit ? point : 2;      // expected-error {{incompatible operand types}}
    sizeof point.bits;      // expected-error {{bit-field}}
    missing + 1;            // expected-error {{use of undeclared identifier 'missing'}}
    _Generic(real, int: 1); // expected-error {{not compatible with any generic association}}
    pointer == array;       // expected-warning {{comparison of distinct pointer types}}
    __builtin_unheard_of(); // expected-error {{use of unknown builtin '__builtin_unheard_of'}}
    pointer = malloc(1); // expected-warning {{implicit declaration of function 'malloc'}}
    undeclared(1);          // expected-warning {{implicit declaration of function 'undeclared'}}
}
