// Built twice, by two compilers: with -DCALLEE it has the functions, and without it the calls that check
// them.
#include <stdarg.h>
#include <stdio.h>

typedef float Binary128 __attribute__((mode(TF)));
typedef float Floats2 __attribute__((vector_size(8)));
typedef float Floats4 __attribute__((vector_size(16)));

// A name, its members, their values, and a number that all of them go into.
#define SHAPES(X)                                                                                   \
    X(Chars, char a[3];, ({1, 2, 3}), v.a[0] + v.a[2] * 10)                                         \
    X(Floats, float a[3];, ({1, 2, 3}), v.a[0] + v.a[1] * 10 + v.a[2] * 100)                        \
    X(Mixed, double a; int b;, (1, 2), v.a + v.b * 10)                                              \
    X(Shared, float a; char b; float c;, (1, 2, 3), v.a + v.b * 10 + v.c * 100)                     \
    X(Longs, long a; const char *b;, (1, "2"), v.a + *v.b * 10)                                     \
    X(Bits, float a; int b : 5; long c : 40;, (1, -2, 3), v.a + v.b * 10 + (long)v.c * 100)         \
    X(                                                                                              \
        Overlaid,                                                                                   \
        union {                                                                                     \
            double a;                                                                               \
            long b;                                                                                 \
        };                                                                                          \
        float c;, ({1}, 2), v.a + v.c * 10)                                                         \
    X(Extended, long double a;, (1.5), v.a)                                                         \
    X(                                                                                              \
        Merged,                                                                                     \
        union {                                                                                     \
            long double a;                                                                          \
            struct {                                                                                \
                float b;                                                                            \
                char c;                                                                             \
            } d[2];                                                                                 \
        };                                                                                          \
        , ({2.5}), v.a)                                                                             \
    X(Wide, __int128 a;, ((__int128)3 << 70), v.a >> 69)                                            \
    X(Quad, Binary128 a;, (2.5), v.a)                                                               \
    X(Complex, int a; float _Complex b;, (1, 2 + 3i), v.a + __real__ v.b * 10 + __imag__ v.b * 100) \
    X(Narrow, Floats2 a; short b;, ({1, 2}, 3), v.a[0] + v.a[1] * 10 + v.b * 100)                   \
    X(Lanes, Floats4 a;, ({1, 2, 3, 4}), v.a[0] + v.a[3] * 10)                                      \
    X(Packed, char a; int b __attribute__((packed));, (1, 2), v.a + v.b * 10)                       \
    X(Large, long a[3];, ({1, 2, 3}), v.a[0] + v.a[2] * 10)                                         \
    X(Aligned, _Alignas(32) int a;, (4), v.a)

#define UNWRAP(...) __VA_ARGS__
#define DECLARE(Name, members, values, digest)                                                      \
    typedef struct {                                                                                \
        members                                                                                     \
    } Name;                                                                                         \
    static double digest_##Name(Name v) { return (double)(digest); }                                \
    Name pick_##Name(double *sum, Name a, char b, Name c, float d, Name e, Name f, Name g, long h); \
    double variadic_##Name(int count, ...);
SHAPES(DECLARE)

long double _Complex scalars(__int128 a, int b, __int128 c, __int128 d, short e, float _Complex f,
                             long double g, Floats2 h);

#ifdef CALLEE

#define DEFINE(Name, members, values, digest)                                                              \
    Name pick_##Name(double *sum, Name a, char b, Name c, float d, Name e, Name f, Name g, long h) {       \
        *sum =                                                                                             \
            digest_##Name(a) + digest_##Name(c) + digest_##Name(e) + digest_##Name(f) + b + d + (double)h; \
        return g;                                                                                          \
    }                                                                                                      \
    double variadic_##Name(int count, ...) {                                                               \
        va_list list;                                                                                      \
        va_start(list, count);                                                                             \
        double sum = 0;                                                                                    \
        while (count--) {                                                                                  \
            sum += digest_##Name(va_arg(list, Name));                                                      \
            sum += count % 2 ? va_arg(list, int) : va_arg(list, double);                                   \
        }                                                                                                  \
        va_end(list);                                                                                      \
        return sum;                                                                                        \
    }
SHAPES(DEFINE)

long double _Complex scalars(__int128 a, int b, __int128 c, __int128 d, short e, float _Complex f,
                             long double g, Floats2 h) {
    return (long)((a + c + d) >> 64) + b + e + f + g + h[1];
}

#else

#define CHECK(Name, members, values, digest)                                                              \
    {                                                                                                     \
        Name v = {UNWRAP values};                                                                         \
        double one = digest_##Name(v);                                                                    \
        double sum = 0;                                                                                   \
        if (digest_##Name(pick_##Name(&sum, v, -1, v, 2, v, v, v, 4)) != one) puts(#Name " as a result"); \
        if (sum != 4 * one + 5) puts(#Name " as an argument");                                            \
        if (variadic_##Name(6, v, 1, v, 2.0, v, 3, v, 4.0, v, 5, v, 6.0) != 6 * one + 21)                 \
            puts(#Name " after ...");                                                                     \
    }

int main(void) {
    SHAPES(CHECK)
    __int128 high = (__int128)1 << 64;
    if (scalars(high, 2, 4 * high, 8 * high, -16, 32 + 3i, 64, (Floats2){0, 128}) != 223 + 3i)
        puts("scalars");
    puts("agreed");
}

#endif
