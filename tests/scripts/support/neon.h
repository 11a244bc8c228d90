// What the program of neon.awk starts with.
#include <arm_acle.h>
#include <arm_neon.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 48 };

static unsigned long state = 1, digest;

static unsigned long next(void) {
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return state ^ state >> 32;
}

// Often small, or at an end of its range.
static unsigned long integer(int bits) {
    unsigned long near = next() % 5 - 2;
    switch (next() % 5) {
    case 0: return near;
    case 1: return near + (1UL << (bits - 1) % 64);
    case 2: return next() % 80 - 40;
    default: return next();
    }
}

// `floating` is 2 if there may be NaNs.
static __attribute__((noinline)) void fill(void *object, size_t size, int bits, int floating) {
    size_t step = bits > 64 ? 8 : (size_t)bits / 8;
    for (char *lane = (char *)object; lane < (char *)object + size; lane += step) {
        unsigned long whole = integer(bits);
        double divisor = next() % 3 ? 4 : 0.07;
        double real = (double)((long)(next() % 4001) - 2000) / divisor;
        if (floating == 2 && next() % 9 == 0) real = __builtin_nan("");
        float single = (float)real;
        float16_t half = (float16_t)(single / 16);
        const void *reals[] = {&half, &single, NULL, &real};
        memcpy(lane, floating ? reals[bits / 16 - 1] : &whole, step);
    }
}

static __attribute__((noinline)) void add(const void *object, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const unsigned char *)object)[i]) * 1099511628211UL;
}

static __attribute__((noinline)) void show(const char *name) {
    printf("%s %lx\n", name, digest);
    state = 1;
    digest = 0;
}
