// The builtins that ask about the processor agree with cpuid.
#include <stdio.h>

static unsigned identify(unsigned leaf, int in_ebx) {
    unsigned a = leaf, b, c = 0, d;
    __asm__("cpuid" : "+a"(a), "=b"(b), "+c"(c), "=d"(d));
    return in_ebx ? b : c;
}

int main(void) {
    __builtin_cpu_init();
    printf("%d %d %d %d\n", !!__builtin_cpu_supports("sse2"), !!__builtin_cpu_supports("x86-64"),
           !!__builtin_cpu_supports("movbe") == (identify(1, 0) >> 22 & 1),
           __builtin_cpu_is("intel") == (identify(0, 1) == 0x756e6547));
}
