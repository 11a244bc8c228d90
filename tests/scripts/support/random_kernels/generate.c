// Usage: random_kernels SEED COUNT. Prints a CUDA program that runs random kernels beside a sequential model
// of each. A kernel is one macro, which the program expands once for a thread and once for a whole block.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Generator {
    unsigned long long state;
    bool uses_warps;
    bool uses_array;
} Generator;

static unsigned below(Generator *g, unsigned limit) {
    g->state = g->state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (unsigned)(g->state >> 33) % limit;
}

#define ONE_OF(g, ...) \
    ((const char *[]){__VA_ARGS__})[below(g, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

// A uniform expression has one value in all threads. Shared memory changes only between two barriers.
static void expression(Generator *g, int depth, bool is_uniform) {
    if (!depth || !below(g, 5)) {
        printf("%s", is_uniform || !below(g, 3) ? ONE_OF(g, "u", "v", "n", "block", "3u", "41u", "in[2]")
                                                : ONE_OF(g, "A", "B", "C", "t", "X", "Y", "in[t]", "s[t]"));
        return;
    }
    bool indexes = !below(g, 4), is_private = indexes && !is_uniform && g->uses_array && below(g, 2);
    printf("%s(", indexes ? (is_private ? "P[" : "s[") : "");
    expression(g, depth - 1, is_uniform);
    printf(" %s ", ONE_OF(g, "+", "-", "*", "^", "|", "+", "<"));
    expression(g, depth - 1, is_uniform);
    printf(" + 0u)%s", indexes ? (is_private ? " % 5]" : " % n]") : "");
}

static void condition(Generator *g, bool is_uniform) {
    printf("(");
    expression(g, 2, is_uniform);
    printf(" %% 3 != 1) ");
}

static void own_statement(Generator *g, int depth) {
    switch (depth ? below(g, 6) : 5) {
    case 0:
        printf("if ");
        if (below(g, 2))
            condition(g, false);
        else
            printf("(block * n + t < %s) ", ONE_OF(g, "n", "200"));
        printf("{ ");
        own_statement(g, depth - 1);
        printf("} else ");
        own_statement(g, depth - 1);
        return;
    case 1:
        printf("for (unsigned i = %s; i < %s %% 300; i += %s) ", ONE_OF(g, "t", "0", "X"),
               ONE_OF(g, "u", "in[3]", "(n * 2)"), ONE_OF(g, "n", "41"));
        printf("%s += in[i %% n] ^ i, A ^= %s; ", ONE_OF(g, "B", "C"), ONE_OF(g, "i", "B", "0"));
        return;
    case 2:
        printf("for (unsigned i = %s %% 7; i; i--) ", ONE_OF(g, "t", "A", "u", "n"));
        own_statement(g, depth - 1);
        return;
    default:
        printf("%s %s ", g->uses_array && !below(g, 4) ? "P[A % 5]" : ONE_OF(g, "A", "B", "C"),
               ONE_OF(g, "=", "+=", "^="));
        expression(g, 2, false);
        printf("; ");
    }
}

static void statements(Generator *g, int depth, bool is_in_loop);

static void statement(Generator *g, int depth, bool is_in_loop) {
    switch (below(g, depth ? 10 : 7)) {
    case 0:
        printf("%s += ", ONE_OF(g, "u", "v"));
        expression(g, 2, true);
        printf("; ");
        break;
    case 1:
    case 2: printf("SYNC EACH(s[t] = %s;) SYNC ", ONE_OF(g, "A", "B", "C + t")); break;
    case 3:
        printf("%s", g->uses_warps ? ONE_OF(g, "SHUFFLE(A, B)", "SHUFFLE(C, t + 1)", "BALLOT(B)") : "SYNC ");
        break;
    case 4:
        if (below(g, 2)) break;
        printf("if ");
        condition(g, true);
        printf("%s; ", is_in_loop ? ONE_OF(g, "break", "continue") : "goto done");
        break;
    case 7:
        printf("if ");
        condition(g, true);
        statements(g, depth - 1, is_in_loop);
        printf("else ");
        statements(g, depth - 1, is_in_loop);
        break;
    case 8:
    case 9:
        printf("for (unsigned k = %s %% 4; k; k--) ", ONE_OF(g, "u", "v", "3", "s[1]", "(n + 2)"));
        statements(g, depth - 1, true);
        break;
    default:
        printf("EACH(");
        own_statement(g, 2);
        printf(") ");
    }
}

static void statements(Generator *g, int depth, bool is_in_loop) {
    printf("{ \\\n");
    for (unsigned count = 2 + below(g, 4); count; count--) statement(g, depth, is_in_loop);
    printf("} ");
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    Generator g = {.state = strtoull(argv[1], NULL, 10)};
    long count = strtol(argv[2], NULL, 10);
    for (long kernel = 0; kernel < count; kernel++) {
        g.uses_warps = !below(&g, 5);
        g.uses_array = !below(&g, 3);
        printf("#define BODY_%ld ", kernel);
        statements(&g, 2, false);
        printf("\n");
    }
    printf("#define KERNELS(F)");
    for (long kernel = 0; kernel < count; kernel++) printf(" F(%ld)", kernel);
    printf("\n#include \"kernel_model.h\"\n");
    return 0;
}
