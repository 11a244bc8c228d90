// C's initialisers and implicit conversions: what is refused, and what only earns a warning.
struct Point {
    int x, y;
};
struct Flexible {
    int count, items[];
};

void convert(const int *constant, float *real, struct Point point, int length) {
    int *writable = constant;         // expected-warning {{discards qualifiers}}
    int *other = real;                // expected-warning {{incompatible pointer types}}
    int *address = length;            // expected-warning {{integer to pointer}}
    int number = point;               // expected-error {{incompatible type 'int'}}
    int cells[2] = {1, 2, 3};         // expected-warning {{excess elements in array initializer}}
    int far[2] = {[2] = 1};           // expected-error {{outside the bounds}}
    struct Point indexed = {[0] = 1}; // expected-error {{non-array type}}
    struct Flexible local = {1, {2}}; // expected-error {{flexible array member}}
}
