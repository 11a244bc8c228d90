// Each builtin gives the same folded as at run time.
// flags:
// flags: -O2
#include <limits.h>
#include <stdio.h>

#define SHOW(builtin, value)                                                      \
    do {                                                                          \
        static const long long folded = builtin(value);                           \
        volatile __typeof__(value) hidden = (value);                              \
        long long computed = builtin(hidden);                                     \
        printf("%s(%s) %lld %lld\n", #builtin, #value, folded, computed);         \
    } while (0)
#define CLASSIFY(value) __builtin_fpclassify(1, 2, 3, 4, 5, value)
#define IS_NEGATIVE(value) (__builtin_signbit(value) != 0)
#define IS_INFINITE(value) (__builtin_isinf(value) != 0)
#define IS_BELOW_ONE(value) __builtin_isless(value, 1)
#define DIFFERS_FROM_ONE(value) __builtin_islessgreater(value, 1)
#define IS_UNORDERED(value) __builtin_isunordered(value, 1.0)

#define OVERFLOW(builtin, left, right, Result)                                               \
    do {                                                                                     \
        Result result;                                                                       \
        int overflows = builtin(left, right, &result);                                       \
        printf("%s(%s, %s) %d %lld\n", #builtin, #left, #right, overflows, (long long)result); \
    } while (0)

static void bits(void) {
    SHOW(__builtin_clz, 0x100U);
    SHOW(__builtin_clzll, 1ULL);
    SHOW(__builtin_ctzl, 1UL << 40);
    SHOW(__builtin_clrsb, -2);
    SHOW(__builtin_clrsbll, 0LL);
    SHOW(__builtin_ffs, 0);
    SHOW(__builtin_ffs, INT_MIN);
    SHOW(__builtin_popcountll, ~0ULL);
    SHOW(__builtin_parity, 7U);
    SHOW(__builtin_bswap16, 0x1234);
    SHOW(__builtin_bswap32, 0x80000001U);
    SHOW(__builtin_bswap64, 0x0102030405060708UL);
    SHOW(__builtin_abs, -3);
}

static void floating(void) {
    SHOW(CLASSIFY, __builtin_nanf(""));
    SHOW(CLASSIFY, -__builtin_inf());
    SHOW(CLASSIFY, 1e-40F);
    SHOW(CLASSIFY, 1e-40);
    SHOW(CLASSIFY, 0.0L);
    SHOW(IS_NEGATIVE, -0.0);
    SHOW(IS_NEGATIVE, -1.0L);
    SHOW(IS_INFINITE, __builtin_huge_valf());
    SHOW(__builtin_isinf_sign, -__builtin_infl());
    SHOW(__builtin_isnormal, 1e-310);
    SHOW(IS_BELOW_ONE, 0.5F);
    SHOW(DIFFERS_FROM_ONE, __builtin_nan(""));
    SHOW(IS_UNORDERED, __builtin_nan(""));
    SHOW(__builtin_sqrt, 1e10);
    SHOW(__builtin_floorf, -2.5F);
    union {
        double value;
        unsigned long bits;
    } quiet = {__builtin_nan("0x123")}, signaling = {__builtin_nans("")};
    printf("%lx %lx %g\n", quiet.bits, signaling.bits, __builtin_powi(2, -2));
}

static void overflow(void) {
    OVERFLOW(__builtin_add_overflow, INT_MAX, 1, int);
    OVERFLOW(__builtin_add_overflow, INT_MAX, 1, long);
    OVERFLOW(__builtin_add_overflow, -1, 1U, unsigned char);
    OVERFLOW(__builtin_sub_overflow, 0U, 1U, int);
    OVERFLOW(__builtin_sub_overflow, 0U, 1U, unsigned);
    OVERFLOW(__builtin_mul_overflow, ULONG_MAX, -1, long);
    OVERFLOW(__builtin_mul_overflow, LONG_MIN, -1, unsigned long);
    OVERFLOW(__builtin_umull_overflow, 1UL << 32, 1UL << 32, unsigned long);
}

static void atomics(void) {
    int word = 5, expected = 1;
    printf("%d", __atomic_fetch_add(&word, 2, __ATOMIC_RELAXED));
    printf(" %d", __atomic_nand_fetch(&word, 3, __ATOMIC_ACQ_REL));
    printf(" %d", __atomic_compare_exchange_n(&word, &expected, 9, 0, __ATOMIC_SEQ_CST, __ATOMIC_ACQUIRE));
    printf(" %d", __sync_val_compare_and_swap(&word, expected, 8));
    printf(" %d", __sync_bool_compare_and_swap(&word, 0, 1));
    printf(" %d", __sync_lock_test_and_set(&word, 4));
    __sync_lock_release(&word);
    __sync_synchronize();
    printf(" %d\n", __atomic_load_n(&word, __ATOMIC_ACQUIRE));

    int array[4], *pointer = array;
    double real = 1.5, other = 2.5, old;
    _Bool flag = 0;
    __atomic_exchange(&real, &other, &old, __ATOMIC_SEQ_CST);
    printf("%td %g %g", __atomic_add_fetch(&pointer, 8, __ATOMIC_SEQ_CST) - array, real, old);
    printf(" %d", __atomic_test_and_set(&flag, __ATOMIC_ACQUIRE));
    printf(" %d %d\n", flag, __atomic_always_lock_free(8, 0));
}

static void lanes(void) {
    typedef int Four __attribute__((vector_size(16)));
    Four values = {1, 2, 3, 4}, order = {3, 2, -3, 4};
    Four of_one = __builtin_shuffle(values, order), of_two = __builtin_shuffle(values, values * 10, order);
    Four fixed = __builtin_shufflevector(values, order, 0, 7, 2, 5);
    for (int i = 0; i < 4; i++) printf("%d %d %d\n", of_one[i], of_two[i], fixed[i]);
}

int main(int count, char **arguments) {
    bits();
    floating();
    overflow();
    atomics();
    lanes();
    static const char folded[__builtin_strlen("four") + (__builtin_strcmp("a", "b") < 0)];
    char *memory = __builtin_assume_aligned(__builtin_alloca(count + 7), 16);
    __builtin_prefetch(arguments);
    printf("%d ", (int)((unsigned long)__builtin_alloca_with_align(count, 8 * 256) % 256));
    __builtin_strcpy(memory, "stack");
    printf("%zu %s %d %d", sizeof folded, memory, __builtin_constant_p(3 * 4), __builtin_constant_p(*arguments));
    printf(" %ld %zu", __builtin_expect(count, 1), sizeof __builtin_choose_expr(0, 1, 1.0));
    printf(" %d %d\n", __builtin_types_compatible_p(const int, int), __builtin_types_compatible_p(long, int));
}
