// flags:
// flags: -O2
#include <stdio.h>

#define FIRST_ABOVE(values, limit)                  \
    ({                                              \
        __label__ found;                            \
        int at = 0;                                 \
        for (;; at++)                               \
            if ((values)[at] > (limit)) goto found; \
    found:                                          \
        at;                                         \
    })

static void announce(const int *value) { printf("end %d\n", *value); }

static int duff(int count) {
    int sum = 0, turns = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { sum += 1000; // fall through
        case 3: sum += 100;   // fall through
        case 2: sum += 10;    // fall through
        case 1: sum += 1;
        } while (--turns > 0);
    }
    return sum;
}

static const char *classify(long long n) {
    switch (n) {
    case -1000 ... - 1: return "negative";
    default: return "other";
    case 1LL << 40: return "large";
    case '0' ... '9': return "digit";
    }
}

static int interpret(const char *program) {
    static void *const operations[] = {&&stop, &&increment, &&twice};
    int value = 0;
    goto *operations[*program++ - '0'];
increment:
    value++;
    goto *operations[*program++ - '0'];
twice:
    value *= 2;
    goto *operations[*program++ - '0'];
stop:
    return value;
}

int main(void) {
    const int values[] = {1, 5, 9};
    printf("%d %d\n", FIRST_ABOVE(values, 4), FIRST_ABOVE(values, 5));
    printf("%d %d %d\n", duff(6), duff(8), interpret("112120"));
    printf("%s %s %s %s\n", classify(-7), classify(1LL << 40), classify('5'), classify(0));
    for (int i = 0; i < 4; i++) {
        int scoped __attribute__((cleanup(announce))) = i;
        int row[i + 1];
        switch (i) {
        case 1: continue;
        case 2: break;
        default:
            if (i) goto done;
        }
        printf("%zu\n", sizeof row);
    }
done:;
    int sum = 40;
#ifdef __aarch64__
    __asm__("add %w0, %w0, %[step]" : "+r"(sum) : [step] "i"(1 + 1));
#else
    __asm__("addl %[step], %0" : "+r"(sum) : [step] "i"(1 + 1));
#endif
    printf("%d\n", sum);
}
