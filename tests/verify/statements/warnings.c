// flags: -Wall
#include <assert.h>
#include <stdlib.h>

enum Side { LEFT, RIGHT };

int falls(int n) {
    int unused; // expected-warning {{unused variable 'unused'}}
    int measured, quiet __attribute__((unused));
    if (n = sizeof measured) return 1; // expected-warning {{assignment as a condition}}
} // expected-warning {{does not return a value}}

int breaks_out(int n) {
    while (1)
        if (n--) break;
} // expected-warning {{does not return a value}}

int spins(int n) {
#pragma unroll 0 // expected-warning {{unroll count is ignored}}
    for (;;)
        switch (n) {
        case 1: return; // expected-warning {{should return a value}}
        default: break;
        }
}

int covers(enum Side side) {
    switch (side) {
    case LEFT: return 1;
    case RIGHT: abort();
    }
}

int asserts(int n) {
    do {
        if (n) return n;
        assert(!"reached");
    } while (0);
}
