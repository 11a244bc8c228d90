// Initialisers, arrays of variable length, and jumps into and out of scopes.
// flags:
// flags: -O2 -g
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

typedef struct Node {
    const struct Node *next;
    char name[6];
    union {
        short halves[2];
        float real;
    };
} Node;

static const Node ring[3] = {
    {ring + 1, "one", {{1, 2}}}, [2] = {ring, "three", .real = 3}, [1] = {&ring[2], .halves[1] = 7}};
static struct {
    int count;
    short items[];
} flexible = {3, {4, 5, 6}};
static int sparse[1000] = {[10 ... 12] = 9, [999] = 1};
static const char *inside = "abcdef" + 2;
static int *literal = (int[]){7, 8, 9};
// The names that the compiler gives its own data must not capture these.
extern int constant __attribute__((weak)), entry __attribute__((weak));
static _Thread_local long per_thread = 11;

static Node swapped(Node node) { return (Node){.halves = {node.halves[1], node.halves[0]}}; }

static void initializers(int seed) {
    int local[20] = {1, 2, 3, 4, 5, 6, 7, 8, -9};
    char text[8] = "ab";
    Node node = {.halves = {(short)seed, 2}};
    node = swapped(node);
    node = (Node){.halves = {node.halves[1], (short)(node.halves[0] + 1)}};
    printf("%s %d %g %d\n", ring->next->next->name, ring[1].halves[1], ring[2].real, flexible.items[2]);
    printf("%d %d %d %s %d %ld\n", sparse[11], sparse[13], sparse[999], inside, literal[2], ++per_thread);
    printf("%d %d %d %d %d\n", local[8], local[19], text[7], node.halves[0], swapped(node).halves[0]);
}

static long corner(int rows, int columns, long matrix[rows][columns]) {
    return matrix[rows - 1][columns - 1];
}

// The stack would overflow if any way out of the block kept its array.
static void variable_lengths(int rows) {
    long total = 0;
    for (int turn = 0; turn < 30000; turn++) {
        long matrix[rows][rows + turn % 3];
        matrix[rows - 1][rows + turn % 3 - 1] = turn;
        total += corner(rows, rows + turn % 3, matrix) + (long)sizeof matrix + (&matrix[2] - matrix);
        if (turn % 2) continue;
        if (turn % 3) goto next;
        total++;
    next:;
    }
    printf("%ld\n", total);
}

static void announce(int *value) { printf("<%d>", *value); }

static int cleanups(int way) {
    __attribute__((cleanup(announce))) int outer = 1;
    do {
        __attribute__((cleanup(announce))) int inner = 2;
        if (way == 0) break;
        if (way == 1) goto out;
        outer = ({
            if (way == 2) return outer + inner;
            5;
        });
    } while (0);
out:
    return outer;
}

static int interpret(const unsigned char *code) {
    static void *const operations[] = {&&stop, &&increment, &&twice};
    int value = 0;
    goto *operations[*code++];
increment:
    value++;
    goto *operations[*code++];
twice:
    value *= 2;
    goto *operations[*code++];
stop:
    return value;
}

static int into_loop(int count) {
    int sum = 0;
    switch (count % 3) {
        for (; count > 0; count -= 3) {
        case 0: sum += 100;
        case 2: sum += 10;
        case 1: sum += 1;
        }
    case 1000 ... 100000: sum = -sum;
    }
    return sum;
}

int main(void) {
    initializers(1);
    variable_lengths(20);
    for (int way = 0; way < 4; way++) printf("%d\n", cleanups(way));
    printf("%d %d\n", interpret((const unsigned char *)"\1\2\1\2\2"), into_loop(8));
    static jmp_buf buffer;
    volatile int passes = 0;
    if (setjmp(buffer) < 3) longjmp(buffer, ++passes);
    printf("%d\n", passes);
    return &constant || &entry;
}
