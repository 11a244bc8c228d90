// Writes a C++ program that prints the bits of random floating constants. Usage: floats SEED CASES
#include <stdio.h>
#include <stdlib.h>

typedef struct Format {
    const char *type, *suffix, *math_suffix;
    int digits, max_exponent, bytes;
} Format;

// g++ computes a _Float16 as a float, so there it is only a type to convert to.
static const Format formats[] = {{"float", "f", "f", 24, 128, 4},
                                 {"double", "", "", 53, 1024, 8},
#ifdef FOR_aarch64
                                 {"long double", "L", "l", 113, 16384, 16},
                                 {"long double", "Q", NULL, 113, 16384, 16},
                                 {"__fp16", NULL, NULL, 11, 16, 2}
#else
                                 {"long double", "L", "l", 64, 16384, 10},
                                 {"__float128", "Q", NULL, 113, 16384, 16},
                                 {"_Float16", NULL, NULL, 11, 16, 2}
#endif
};

static int below(int limit) { return (int)(random() % limit); }

// Long runs of equal bits bring results near to ties.
static void write_hexadecimal(int count) {
    int run = below(2) * 15, rarity = 1 << below(5);
    for (int i = 0; i < count; i++) printf("%x", below(rarity) ? run : below(2) ? 1 << below(4) : below(16));
}

static void write_literal(const Format *format, int exponent) {
    printf("0x1.");
    write_hexadecimal(format->digits / 4 + (below(4) ? 0 : below(24)));
    printf("p%d%s", exponent, format->suffix);
}

// Often at either end of the range, and among the subnormal numbers.
static int some_exponent(const Format *format) {
    int top = format->max_exponent - 2;
    return below(2) ? below(9) - 4 : below(3) ? -top - below(format->digits - 1) : top - below(3);
}

static void write_operation(const Format *format) {
    int exponent = below(4) ? below(9) : -format->max_exponent, operation = below(4);
    printf(below(2) ? "-" : "");
    write_literal(format, exponent);
    printf(" %c ", "+-*/"[operation]);
    write_literal(format,
                  operation < 2 && exponent >= 0 ? exponent - format->digits + below(3) : below(5) - 2);
}

static void write_call(const Format *format) {
    static const char *const names[] = {"fmod", "hypot", "fdim", "pow", "atan2", "sqrt", "sqrt",
                                        "cbrt", "round", "exp",  "log", "sin",   "tanh"};
    enum { WITH_TWO_ARGUMENTS = 5 };
    int index = below(sizeof names / sizeof *names);
    printf("__builtin_%s%s(", names[index], format->math_suffix);
    write_literal(format, below(5) - 2);
    if (index < WITH_TWO_ARGUMENTS) printf(", "), write_literal(format, below(5) - 2);
    printf(")");
}

static void write_integer(void) {
    printf("(%s __int128)((unsigned __int128)0x", below(2) ? "signed" : "unsigned");
    write_hexadecimal(16);
    printf(" << 64 | 0x");
    write_hexadecimal(16);
    printf(") >> %d", below(2) ? 0 : below(128));
}

static void write_value(const Format *format) {
    const Format *other = &formats[below(4)];
    int kind = below(format->math_suffix ? 8 : format->suffix ? 7 : 2);
    if (kind == 0)
        write_integer();
    else if (kind == 1)
        write_literal(other, some_exponent(other->digits < format->digits ? other : format));
    else if (kind == 2)
        printf("%d.%ld%lde%d%s", below(10), random(), random(), some_exponent(format) * 3 / 10,
               format->suffix);
    else if (kind < 7)
        write_operation(format);
    else
        write_call(format);
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    srandom((unsigned)strtol(arguments[1], NULL, 10));
    int cases = (int)strtol(arguments[2], NULL, 10);
    puts("#include <stdio.h>");
    int *sizes = calloc(cases, sizeof *sizes);
    for (int i = 0; i < cases; i++) {
        const Format *format = &formats[below(5)];
        sizes[i] = format->bytes;
        printf("constexpr %1$s v%2$d = (%1$s)(", format->type, i);
        write_value(format);
        puts(");");
    }
    puts("const struct { const void *bytes; int size; } values[] = {");
    for (int i = 0; i < cases; i++) printf("{&v%d, %d},\n", i, sizes[i]);
    puts("};\nint main() {\n  for (auto &value : values) {\n    printf(\"v%d \", int(&value - values));\n"
         "    for (int i = value.size; i--;) printf(\"%02x\", ((const unsigned char *)value.bytes)[i]);\n"
         "    puts(\"\");\n  }\n}");
    free(sizes);
    return 0;
}
