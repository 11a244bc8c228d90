// The types and values of C's operators, with GNU's extensions.
// flags: -w
// flags: -w -O2
#include <complex.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

#define TYPE(x)                                   \
    _Generic((x),                                 \
        _Bool: "bool",                            \
        char: "char",                             \
        int: "int",                               \
        unsigned: "unsigned",                     \
        long: "long",                             \
        unsigned long: "unsigned long",           \
        unsigned long long: "unsigned long long", \
        float: "float",                           \
        double: "double",                         \
        double complex: "complex",                \
        int *: "int *",                           \
        const int *: "const int *",               \
        void *: "void *",                         \
        const void *: "const void *",             \
        default: "other")
#define SHOW_TYPE(x) printf("%s: %s\n", #x, TYPE(x))
#define SHOW(x) printf("%s = %lld\n", #x, (long long)(x))

struct Fields {
    unsigned narrow : 3;
    unsigned full : 32;
    int with_sign : 4;
    union {
        short halves[2];
        struct {
            char first, second;
        };
    };
};

union Number {
    int integer;
    double real;
};

typedef int Lanes __attribute__((vector_size(16)));

static int calls;
static int next(void) { return ++calls; }
static struct Fields made(void) { return (struct Fields){.halves = {7, 9}}; }
static const int *const table = (const int[]){2, 3, 5};

static double sum(int count, ...) {
    va_list list;
    va_start(list, count);
    double total = va_arg(list, int);
    while (--count) total += va_arg(list, double);
    va_end(list);
    return total;
}

static void types(void) {
    struct Fields fields = {0};
    int number = 0;
    const int constant = 0;
    SHOW_TYPE('a');
    SHOW_TYPE(2147483648);
    SHOW_TYPE(0x80000000);
    SHOW_TYPE(1U + 1L);
    SHOW_TYPE(1UL + 1LL);
    SHOW_TYPE((char)1 << 1L);
    SHOW_TYPE(1.0F * 2);
    SHOW_TYPE(1.0 < 2);
    SHOW_TYPE(!&number);
    SHOW_TYPE(+fields.narrow);
    SHOW_TYPE(+fields.full);
    SHOW_TYPE(&number - &constant);
    SHOW_TYPE(number ? &number : &constant);
    SHOW_TYPE(number ? &number : NULL);
    SHOW_TYPE(number ? (void *)&number : &constant);
    SHOW_TYPE(number ? 'a' : 1.0F);
    SHOW_TYPE((next(), constant));
    SHOW_TYPE(1.0F * I + 1.0);
}

static void values(void) {
    struct Fields fields = {7, 1, -8, {{0x0201, 0}}};
    SHOW(fields.narrow - 8 < 0);
    SHOW(fields.full - 8 < 0);
    SHOW(({ fields.narrow; }) - 8 < 0);
    SHOW(({ fields.full; }) - 8 < 0);
    SHOW(++fields.narrow);
    SHOW(fields.with_sign--);
    SHOW(fields.with_sign);
    SHOW(fields.narrow = 13);
    SHOW(fields.second);
    SHOW(made().halves[1]);
    SHOW(offsetof(struct Fields, halves[1]) - offsetof(struct Fields, first));
    unsigned char byte = 250;
    SHOW(byte += 10);
    SHOW(byte *= 1.6);
    SHOW(-1 < 1U);
    SHOW(2 [table] + *(1 + table));
    SHOW(next() ?: 9);
    SHOW(calls);
    SHOW(((union Number)2.5).real * 2);
    SHOW(sum(3, byte, 1.5F, 2.5));
    _Bool flag = 0;
    flag--;
    SHOW(flag += 2);
    double complex product = (1 + 2 * I) * (3 - I);
    __imag__ product += 1;
    SHOW(__real__ product * 10 + __imag__ ~product);
    Lanes lanes = {1, 2, 3, 4};
    lanes[2] += (lanes * 2)[3];
    SHOW(lanes[2]);
    SHOW(sizeof L"ab" + sizeof u"ab" + sizeof __func__);
}

static void variable_lengths(int rows) {
    int grid[rows][rows + 1];
    int (*row)[rows + 1] = grid;
    SHOW(sizeof grid);
    SHOW((char *)(row + 2) - (char *)grid);
    SHOW(sizeof(short[next()]));
    SHOW(sizeof *(char (*)[rows * 2]) grid);
    SHOW(sizeof *row++);
    SHOW(row - grid);
}

int main(void) {
    types();
    values();
    variable_lengths(3);
    return 0;
}
