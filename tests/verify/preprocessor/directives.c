// flags: -E
#define ONE 1
#define ONE /* the same */ 1 // expected-note {{previous definition}}
#define ONE 2 // expected-warning {{'ONE' macro redefined}}
#define // expected-error {{macro name missing}}
#define 3 // expected-error {{macro name must be an identifier}}
#define defined // expected-error {{cannot be used as a macro name}}
#define TWICE(a, a) // expected-error {{duplicate macro parameter}}
#define OPEN(a b) // expected-error {{missing ')'}}
#define EDGE(a) a ## // expected-error {{'##' needs a token on each side}}
#define HASH(a) #b // expected-error {{'#' is not followed by a macro parameter}}
#define OPT(...) __VA_OPT__ // expected-error {{__VA_OPT__ needs parentheses}}
#undef ONE TWO // expected-warning {{extra tokens}}
#frobnicate // expected-error {{invalid preprocessing directive}}
#include nothing // expected-error {{expected "FILENAME" or <FILENAME>}}
#line x // expected-error {{needs a line number}}
#error stop here // expected-error {{stop here}}
#warning look here // expected-warning {{look here}}
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wcpp"
#warning not this
#pragma GCC diagnostic pop
#warning but this // expected-warning {{but this}}

#define PAIR(a, b) a##b // expected-note 2 {{macro 'PAIR' defined here}}
PAIR(1)       // expected-error {{too few arguments}}
PAIR(1, 2, 3) // expected-error {{too many arguments}}
PAIR(+, -)    // expected-error {{pasting formed '+-'}}
_Pragma(1)    // expected-error {{parenthesized string literal}}

#if 1 / 0 // expected-error {{division by zero}}
#elif 1 + // expected-error {{expected a value}}
#elif (1 // expected-error {{expected ')'}}
#elif 1 2 // expected-error {{expected an operator}}
#elif 1.5 // expected-error {{expected an integer}}
#elif ABSENT(1) // expected-error {{undefined function-like macro 'ABSENT'}}
#else
// expected-error@+1 {{#else after #else}}
#else
#endif
#endif // expected-error {{#endif without #if}}
#if 1 // expected-error {{unterminated conditional}}
