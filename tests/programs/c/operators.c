// Values whose lowering is easy to get wrong: bit-fields, wide and complex numbers, atomics, assembly.
// flags:
// flags: -O2
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

struct __attribute__((packed)) Bits {
    unsigned low : 3;
    int middle : 13;
    _Bool flag : 1;
    long long wide : 61;
    unsigned char last;
};

static struct Bits preset = {5, -1000, 1, -(1LL << 59), 200};

static void bit_fields(void) {
    struct Bits bits = preset;
    int stored = (bits.low += 6);
    int before = bits.middle--;
    bits.flag = 256;
    bits.wide >>= 3;
    printf("%d %d %d %d %lld %d %zu\n", stored, before, bits.middle, bits.flag, (long long)bits.wide,
           bits.last, sizeof bits);
    printf("%d %d\n", bits.low - 4 < 0, (bits.middle = 0x1fff));
}

static void numbers(volatile int one) {
    unsigned __int128 large = ((unsigned __int128)one << 100) / 12345;
    __int128 negative = -(__int128)large % 1000003;
    printf("%llx %llx %d %g\n", (unsigned long long)(large >> 64), (unsigned long long)large, (int)negative,
           (double)large);
    long double third = one / 3.0L;
    printf("%.19Lg %llu %g\n", third, (unsigned long long)(third * 3e19L),
           (float)18446744073709551615ULL * (float)one);
    unsigned char narrow = 200;
    narrow += 50.75;
    signed char shifted = -128;
    shifted >>= one;
    printf("%d %d %d %d %u\n", narrow, shifted, -7 / (2 * one), -7 % (2 * one), -7U / (2U * one));
    double not_a_number = NAN * one;
    printf("%d %d %d %d\n", not_a_number < 1, not_a_number != not_a_number, !not_a_number,
           signbit(-(0.0 * one)) != 0);
}

static void complex_numbers(volatile double two) {
    double complex z = (two + 3 * I) * (1 - two * I) / (two * I);
    float complex narrow = z;
    narrow *= 2;
    __imag__ narrow += 1;
    long double complex wide = ~narrow + 1;
    double complex infinite = __builtin_complex((double)INFINITY, (double)NAN) * z;
    printf("%g %g %Lg %Lg %d %d\n", creal(z), cimag(z), creall(wide), cimagl(wide), z == narrow,
           isinf(creal(infinite)) != 0);
}

static void atomics(void) {
    _Atomic int counter = 5;
    _Atomic double real = 1.5;
    int numbers[4] = {0};
    int *_Atomic pointer = numbers;
    counter *= 3;
    real += counter++;
    pointer += 2;
    printf("%d %g %d\n", counter, real, (int)(pointer - numbers));
}

static void vectors(int two) {
    typedef int Lanes __attribute__((vector_size(16)));
    Lanes lanes = {1, 2, 3};
    lanes = lanes * two + (lanes > 1);
    lanes[two] <<= 4;
    printf("%d %d %d %d\n", lanes[0], lanes[1], lanes[2], lanes[3]);
}

static void assembly(unsigned long factor) {
    unsigned long low = 1UL << 63;
    unsigned long high;
    int in_memory = 4;
#ifdef __aarch64__
    register unsigned long fixed __asm__("r9") = factor;
    __asm__("umulh %1, %0, x9; mul %0, %0, %[factor]" : "+r"(low), "=&r"(high) : [factor] "r"(fixed) : "cc");
    __asm__ volatile("ldr w10, %0; add w10, w10, %1; str w10, %0" : "+Q"(in_memory) : "I"(38) : "w10");
#else
    __asm__("mulq %[factor]" : "+a"(low), "=d"(high) : [factor] "r"(factor) : "cc");
    __asm__ volatile("addl %1, %0" : "+m"(in_memory) : "i"(38));
#endif
    printf("%lx %lx %d\n", low, high, in_memory);
}

typedef unsigned __attribute__((may_alias)) AnyWord;

__attribute__((noinline)) static float overwritten(float *real, AnyWord *word) {
    *real = 1;
    *word = 0;
    return *real;
}

int main(void) {
    bit_fields();
    numbers(1);
    complex_numbers(2);
    atomics();
    vectors(2);
    assembly(7);
    float real;
    float *volatile same = &real;
    printf("%g\n", overwritten(same, (AnyWord *)same));
}
