// Usage: generate FIRST COUNT. Prints a CUDA program of random kernels. Each one's number is its seed.
#include "grammar.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { NESTING = 3, VALUE_DEPTH = 2, STATEMENTS = 10 };

typedef struct Generator {
    uint64_t state;
    unsigned features;
    int statements_left; // after which none has others within it
} Generator;

// Where in a kernel the text goes.
typedef struct Place {
    Level control; // the threads that are here together
    Level value;   // the threads in which the value must be the same
    Level loop;    // the threads that take the innermost loop's turns together
    int loops, nesting, value_depth;
    bool is_in_value, is_loop_started;
} Place;

// SplitMix64, for which neighbouring seeds are as good as any.
static unsigned below(Generator *g, unsigned limit) {
    uint64_t bits = g->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (bits >> 32) % limit;
}

static bool fits(const Generator *g, const Rule *rule, Place place) {
    bool may_go_deeper = place.is_in_value ? place.value_depth < VALUE_DEPTH
                                           : place.nesting < NESTING && g->statements_left > 0;
    bool may_break = place.loops && place.loop == place.control;
    if (rule->needs & ~(g->features | may_go_deeper * DEEPER | may_break * MAY_BREAK)) return false;
    return place.is_in_value ? rule->level <= place.value : place.control <= rule->level;
}

static void expand(Generator *g, const char *text, Place place);

static void expand_one_of(Generator *g, const Rule *rules, Place place) {
    const Rule *chosen = rules;
    unsigned total = 0;
    for (const Rule *rule = rules; rule->text; rule++)
        if (fits(g, rule, place) && below(g, total += rule->weight) < rule->weight) chosen = rule;
    *(place.is_in_value ? &place.value_depth : &place.nesting) += 1;
    expand(g, chosen->text, place);
}

static void value(Generator *g, const Rule *rules, Place place, Level level) {
    place.is_in_value = true;
    place.value = level;
    expand_one_of(g, rules, place);
}

static void statement(Generator *g, Place place) {
    g->statements_left--;
    printf("\n%*s{ ", 4 + 4 * place.nesting, "");
    expand_one_of(g, statements, place);
    printf(" }");
}

static void block(Generator *g, Place place, unsigned count) {
    printf("{");
    while (count--) statement(g, place);
    printf(" }");
}

// A loop's start may not read its own counter, whose last value differs between threads.
static void counter(Place place) {
    bool is_readable =
        place.loops && (place.value == THREAD || (place.is_loop_started && place.loop <= place.value));
    if (is_readable || !place.is_in_value)
        printf("i%d", place.loops - 1);
    else
        printf("v");
}

static void expand(Generator *g, const char *text, Place place) {
    const Level inherited = place.is_in_value ? place.value : THREAD;
    for (; *text; text++) {
        if (*text == ';') place.is_loop_started = true;
        if (*text != '$') {
            putchar(*text);
            continue;
        }
        switch (*++text) {
        case 'S': block(g, place, 1 + below(g, 3)); break;
        case 's': statement(g, place); break;
        case 'v': value(g, variables, place, THREAD); break;
        case 'e': value(g, values, place, inherited); break;
        case 'f': value(g, floats, place, inherited); break;
        case 'c': value(g, conditions, place, inherited); break;
        case 'u': value(g, values, place, place.control); break;
        case 'C': value(g, conditions, place, place.control); break;
        case 'U': value(g, values, place, BLOCK); break;
        case 'i': counter(place); break;
        case '!': place.control = THREAD; break;
        case '~':
            if (!below(g, 3)) place.control = THREAD;
            if (place.control == BLOCK && g->features & WARPS && !below(g, 3)) place.control = WARP;
            break;
        case '[':
            place.loops++;
            place.loop = place.control;
            place.is_loop_started = false;
            break;
        default: abort();
        }
    }
}

static unsigned choose_features(Generator *g) {
    static const struct {
        unsigned feature, percent;
    } odds[] = {{BARRIERS, 75},    {WARPS, 20}, {ATOMICS, 25}, {ARRAY, 20},
                {CONVERSIONS, 40}, {CALLS, 10}, {COUNTING, 10}};
    unsigned features = 0;
    for (size_t i = 0; i < sizeof odds / sizeof *odds; i++)
        if (below(g, 100) < odds[i].percent) features |= odds[i].feature;
    return features & (BARRIERS | WARPS) ? features : features | SOLITARY;
}

static void kernel(long number) {
    static const char *const counter_types[] = {"unsigned", "int", "size_t"};
    Generator g = {.state = number, .statements_left = STATEMENTS};
    g.features = choose_features(&g);
    printf("extern \"C\" __global__ void kernel_%ld(PARAMETERS(%s)) {\n", number,
           below(&g, 2) ? "RESTRICT" : "");
    for (int i = 0; i < NESTING; i++) printf("%s%s", i ? ", " : "    START(", counter_types[below(&g, 3)]);
    printf(");\n");
    if (g.features & ARRAY) printf("    for (int i = 0; i < 5; i++) p[i] = t + i;\n");
    if (g.features & BARRIERS && g.features & ATOMICS) printf("    if (t < TOTALS) k[t] = 0;\n");
    if (g.features & BARRIERS) printf("    s[t] = in[n - 1 - t];\n    __syncthreads();\n");
    if (!(g.features & WARPS) && !below(&g, 12)) printf("    if (t >= n - 5) return;\n");
    printf("    ");
    block(&g, (Place){0}, 3 + below(&g, 4));
    printf("\ndone:\n");
    if (g.features & ARRAY) printf("    a += p[0] + p[4];\n");
    if (g.features & BARRIERS && g.features & ATOMICS)
        printf("    __syncthreads();\n    a += k[t %% TOTALS];\n");
    if (g.features & BARRIERS) printf("    b += s[t];\n");
    printf("    FINISH;\n}\n");
    printf("constexpr Case case_%ld = {%ld, kernel_%ld, %d};\n\n", number, number, number,
           !!(g.features & WARPS));
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: generate FIRST COUNT\n");
        return 2;
    }
    long first = strtol(argv[1], NULL, 10), end = first + strtol(argv[2], NULL, 10);
    printf("#include \"frame.h\"\n\n");
    for (long number = first; number < end; number++) kernel(number);
    printf("int main() {\n    const Case cases[] = {");
    for (long number = first; number < end; number++) printf("case_%ld, ", number);
    printf("};\n    return run(cases);\n}\n");
    return 0;
}
