// Builtins, attributes and formats that are used wrongly.
// flags: -Wformat -verify-ignore-unexpected=note
#include <stdarg.h>
#include <stdio.h>

void builtins(int n, const int *fixed, double *real) {
    va_list list;
    va_start(list, real);                   // expected-error {{function with fixed arguments}}
    __builtin_popcount();                   // expected-error {{too few arguments to '__builtin_popcount'}}
    __builtin_isnan(n);                     // expected-error {{must be a floating-point number, not 'int'}}
    __builtin_add_overflow(n, n, fixed);    // expected-error {{pointer to a modifiable integer}}
    __builtin_prefetch(real, 0, 4);         // expected-error {{must be from 0 to 3}}
    __atomic_store_n(fixed, 1, 0);          // expected-error {{pointer to a modifiable object}}
    __atomic_fetch_add(real, 1, 0);         // expected-error {{pointer to an integer or to a pointer}}
    __atomic_load(real, &n, 0);             // expected-error {{of the atomic one's size}}
}

int odd __attribute__((aligned(3)));                // expected-error {{not a power of 2}}
int placed __attribute__((section(1)));             // expected-error {{requires a string}}
int unknown __attribute__((sparkling));             // expected-warning {{unknown attribute 'sparkling' ignored}}
void bare(void) __attribute__((naked));             // expected-error {{'naked' attribute is not supported}}
typedef int Ragged __attribute__((vector_size(6))); // expected-error {{not a multiple}}
typedef unsigned Byte __attribute__((mode(QI)));
_Static_assert(sizeof(Byte) == 1 && (Byte)-1 > 0, "");

void report(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));

void formats(int n, long wide, float real, const char *text) {
    printf("%d %5.*f %lu %-3s %p %% %zx %c %hhd", n, n, real, wide, text, text, sizeof n, 'c', n);
    printf("%d", wide);     // expected-warning {{format specifies type 'int' but the argument has type 'long'}}
    printf("%s", n);        // expected-warning {{format specifies type 'char *'}}
    report(n, "%f %d", real); // expected-warning {{more '%' conversions than data arguments}}
    printf("%d", n, n);     // expected-warning {{data argument not used}}
    printf("%y", n);        // expected-warning {{invalid conversion specifier 'y'}}
}
