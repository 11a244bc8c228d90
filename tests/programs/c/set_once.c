// Variables with one store, which need no memory, beside those that only look so.
// flags: -lm
#include <fenv.h>
#include <stdio.h>

static int chain(int first) {
    int second = first + 1, third = second * first, copy = third;
    return copy - second;
}

static int from_last_turn(int turns) {
    int last, sum = 0, seen;
again:
    seen = last;
    last = turns * 10;
    if (turns < 3) sum += seen;
    if (--turns) goto again;
    return sum;
}

static int through_pointer(int given) {
    int value = given, *pointer = &value;
    *pointer += 5;
    return value;
}

static int in_part(long given) {
    union {
        long whole;
        char low;
    } value;
    value.whole = given;
    return value.low;
}

static double third(void) {
    double one = 1, three = 3;
    return one / three;
}

int main(void) {
    printf("%d %d %d %d\n", chain(4), from_last_turn(3), through_pointer(2), in_part(0x0909090909090909));
    double nearest = third();
    fesetround(FE_UPWARD);
    printf("%d\n", third() > nearest);
}
