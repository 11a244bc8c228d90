// Usage: calls SEED COUNT. Writes that many functions with random arguments and results. The program is built
// twice: with -DCALLEE it has the functions, and without it their calls. For an even seed it is C++.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { RECORDS = 24, MOST_MEMBERS = 5, MOST_ARGUMENTS = 14 };

typedef struct Scalar {
    const char *type, *suffix;
    int bits;  // of an integer
    int lanes; // of a vector
    bool is_promoted;
} Scalar;

static const Scalar scalars[] = {
    {"float", "", .is_promoted = true},
    {"double", "", 0, 0, false},
    {"long double", "", 0, 0, false},
    {"float", " __attribute__((vector_size(8)))", .lanes = 2},
    {"short", " __attribute__((vector_size(8)))", .lanes = 4},
    {"double", " __attribute__((vector_size(16)))", .lanes = 2},
    {"signed char", " __attribute__((vector_size(16)))", .lanes = 16},
    {"signed char", " __attribute__((vector_size(4)))", .lanes = 4},
    {"int", " __attribute__((vector_size(32)))", .lanes = 8},
    {"float _Complex", "", 0, 0, false},
    {"double _Complex", "", 0, 0, false},
    {"long double _Complex", "", 0, 0, false},
    {"char", "", .bits = 8, .is_promoted = true},
    {"short", "", .bits = 16, .is_promoted = true},
    {"int", "", .bits = 32},
    {"long", "", .bits = 64},
    {"__int128", "", .bits = 128},
};

enum { SCALARS = sizeof scalars / sizeof *scalars, FIRST_COMPLEX = 9, FIRST_INTEGER = 12 };

typedef struct Member {
    int type, length, width;
} Member;

static unsigned long state;
static bool is_cplusplus;
static bool is_plain[SCALARS + RECORDS]; // copied as bytes

static int below(int limit) {
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return (int)((state >> 33) % (unsigned)limit);
}

// Each type T has `put_T`, which fills one from a number, and `has_T`, which checks that.
static void write_scalar(int type) {
    const Scalar *scalar = &scalars[type];
    printf("typedef %s T%d%s;\n", scalar->type, type, scalar->suffix);
    const char *value = scalar->bits == 128                             ? "((__int128)n << 70) - n"
                        : scalar->bits                                  ? "-n"
                        : type >= FIRST_COMPLEX && type < FIRST_INTEGER ? "n + (n + 1) * (float _Complex)1.0i"
                                                                        : "n + 0.5";
    if (scalar->lanes)
        printf("static void put_%1$d(T%1$d *p, int n) { for (int i = 0; i < %2$d; i++) (*p)[i] = n + i; }\n"
               "static int has_%1$d(T%1$d v, int n) { T%1$d w; put_%1$d(&w, n); return !memcmp(&v, &w, "
               "sizeof v); }\n",
               type, scalar->lanes);
    else
        printf("static void put_%1$d(T%1$d *p, int n) { *p = (T%1$d)(%2$s); }\n"
               "static int has_%1$d(T%1$d v, int n) { return v == (T%1$d)(%2$s); }\n",
               type, value);
    is_plain[type] = true;
}

static int plain_type_before(int limit) {
    for (;;) {
        int type = below(3) ? below(SCALARS) : below(limit);
        if (is_plain[type]) return type;
    }
}

// Many records repeat one type, as the rules for those are the intricate ones.
static Member write_member(int record, int index, int usual, bool is_union) {
    Member member = {.type = usual >= 0 && below(8) ? usual : plain_type_before(record)};
    int bits = member.type < SCALARS ? scalars[member.type].bits : 0;
    printf("    T%d m%d", member.type, index);
    if (bits && !below(3))
        printf(" : %d", member.width = 3 + below(bits - 2));
    else if (!below(5))
        printf("[%d]", member.length = 1 + below(3));
    if (!member.width && !below(12)) printf(" __attribute__((%s))", below(2) ? "aligned(16)" : "packed");
    puts(";");
    if (!is_union && !below(10)) printf("    %s : %d;\n", below(2) ? "int" : "long", below(2) * 5);
    if (!is_union && !below(12))
        printf("    %sstruct Empty e%d;\n", is_cplusplus && below(2) ? "[[no_unique_address]] " : "", index);
    return member;
}

static void write_accesses(int type, const Member *members, int count, int base) {
    printf("static void put_%1$d(T%1$d *p, int n) {\n", type);
    if (base) printf("    put_%d(p, n);\n", base);
    for (int i = 0; i < count; i++) {
        if (members[i].width) printf("    p->m%d = n & 3;\n", i);
        for (int k = 0; !members[i].width && k < members[i].length + !members[i].length; k++)
            printf("    { T%1$d v; put_%1$d(&v, n + %2$d); memcpy((char *)&p->m%3$d + %4$d * sizeof v, &v, "
                   "sizeof v); }\n",
                   members[i].type, i + 7 * k, i, k);
    }
    printf("}\nstatic int has_%1$d(T%1$d v, int n) {\n    return 1", type);
    if (base) printf(" && has_%d(v, n)", base);
    for (int i = 0; i < count; i++) {
        if (members[i].width) printf(" && v.m%d == (n & 3)", i);
        if (!members[i].width && !members[i].length)
            printf(" && has_%d(v.m%d, n + %d)", members[i].type, i, i);
        for (int k = 0; k < members[i].length; k++)
            printf(" && has_%d(v.m%d[%d], n + %d)", members[i].type, i, k, i + 7 * k);
    }
    puts(";\n}");
}

static void write_record(int type) {
    static bool is_union[SCALARS + RECORDS];
    is_union[type] = !below(6);
    int base = is_cplusplus && !is_union[type] && !below(3) ? plain_type_before(type) : 0;
    if (base < SCALARS || is_union[base]) base = 0;
    printf("typedef %s %s T%d", is_union[type] ? "union" : "struct",
           below(10) ? "" : "__attribute__((aligned(16)))", type);
    if (base)
        printf(" : T%d", base);
    else if (is_cplusplus && !is_union[type] && !below(5))
        printf(" : Other");
    puts(" {");
    Member members[MOST_MEMBERS];
    int count = 1 + below(below(2) ? 2 : MOST_MEMBERS),
        usual = below(3) ? below(FIRST_INTEGER) % (2 + below(9)) : -1;
    for (int i = 0; i < count; i++) members[i] = write_member(type, i, usual, is_union[type]);
    is_plain[type] = !is_cplusplus || below(10);
    if (!is_plain[type]) printf("    ~T%d() {}\n", type);
    printf("} T%d;\n", type);
    write_accesses(type, members, is_union[type] ? 1 : count, base);
}

static int argument_type(bool is_variadic) {
    for (;;) {
        int type = below(SCALARS + RECORDS);
        if (!is_variadic || (is_plain[type] && (type >= SCALARS || !scalars[type].is_promoted))) return type;
    }
}

static void write_function(int number) {
    int count = 1 + below(MOST_ARGUMENTS), fixed = below(3) ? count : 1 + below(count);
    int types[MOST_ARGUMENTS], result = argument_type(false);
    printf("T%d f%d(", result, number);
    for (int i = 0; i < count; i++) {
        types[i] = argument_type(fixed < count && i >= fixed - 1);
        if (i < fixed) printf("%sT%d a%d", i ? ", " : "", types[i], i);
    }
    printf("%s)\n#ifdef CALLEE\n{\n", fixed < count ? ", ..." : "");
    if (fixed < count) printf("    va_list list;\n    va_start(list, a%d);\n", fixed - 1);
    for (int i = 0; i < count; i++) {
        if (i >= fixed) printf("    T%1$d a%2$d = va_arg(list, T%1$d);\n", types[i], i);
        printf("    CHECK(has_%1$d(a%2$d, %2$d + 1));\n", types[i], i);
    }
    printf("    T%1$d r; put_%1$d(&r, 50);\n    return r;\n}\n#else\n;\nstatic void call%2$d(void) {\n",
           result, number);
    for (int i = 0; i < count; i++) printf("    T%1$d a%2$d; put_%1$d(&a%2$d, %2$d + 1);\n", types[i], i);
    printf("    CHECK(has_%d(f%d(a0", result, number);
    for (int i = 1; i < count; i++) printf(", a%d", i);
    puts("), 50));\n}\n#endif");
}

int main(int count, char **arguments) {
    if (count != 3) return EXIT_FAILURE;
    state = strtoul(arguments[1], NULL, 10);
    is_cplusplus = state % 2 == 0;
    int functions = (int)strtol(arguments[2], NULL, 10);
    puts("#include <stdarg.h>\n#include <stdio.h>\n#include <string.h>\n"
         "#define CHECK(holds) if (!(holds)) printf(\"%s: %s\\n\", __func__, #holds)\n"
         "struct Empty {};\nstruct Other {};");
    for (int type = 0; type < SCALARS + RECORDS; type++) (type < SCALARS ? write_scalar : write_record)(type);
    for (int i = 0; i < functions; i++) write_function(i);
    puts("#ifndef CALLEE\nint main(void) {");
    for (int i = 0; i < functions; i++) printf("    call%d();\n", i);
    puts("    puts(\"agreed\");\n}\n#endif");
}
