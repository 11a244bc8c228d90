// `asm goto`, with outputs and through a cleanup.
// flags:
// flags: -O2 -fPIC
#include <stdio.h>

static void leave(int *value) { printf("left %d, ", *value); }

static int classify(int value) {
    {
        __attribute__((cleanup(leave))) int guard = value;
#ifdef __aarch64__
        __asm__ goto("adds %w0, %w0, %w1; b.mi %l[negative]; b.eq %l4" : "+r"(value) : "r"(-2) : "cc" : negative, zero);
#else
        __asm__ goto("addl %1, %0; js %l[negative]; jz %l4" : "+r"(value) : "r"(-2) : "cc" : negative, zero);
#endif
    }
    return value;
negative:
    return 100 * value;
zero:
    return 42;
}

int main(void) {
    for (int i = 1; i < 4; i++) printf("%d\n", classify(i));
}
