// `asm goto`, with outputs and through a cleanup; and the builtins that ask about the processor.
// flags:
// flags: -O2 -fPIC
#include <stdio.h>

static void leave(int *value) { printf("left %d, ", *value); }

static int classify(int value) {
    {
        __attribute__((cleanup(leave))) int guard = value;
        __asm__ goto("addl %1, %0; js %l[negative]; jz %l4" : "+r"(value) : "r"(-2) : "cc" : negative, zero);
    }
    return value;
negative:
    return 100 * value;
zero:
    return 42;
}

static unsigned identify(unsigned leaf, int in_ebx) {
    unsigned a = leaf, b, c = 0, d;
    __asm__("cpuid" : "+a"(a), "=b"(b), "+c"(c), "=d"(d));
    return in_ebx ? b : c;
}

int main(void) {
    for (int i = 1; i < 4; i++) printf("%d\n", classify(i));
    __builtin_cpu_init();
    printf("%d %d %d %d\n", !!__builtin_cpu_supports("sse2"), !!__builtin_cpu_supports("x86-64"),
           !!__builtin_cpu_supports("movbe") == (identify(1, 0) >> 22 & 1),
           __builtin_cpu_is("intel") == (identify(0, 1) == 0x756e6547));
}
