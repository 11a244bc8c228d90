// The instructions on masks of lanes that kernels on the CPU device leave to the library.
#include "runtime/include/minicc/cpu_math.h"

enum { LANES = 32 };

unsigned __minicc_cpu_find_nth_set(unsigned mask, unsigned base, int offset) {
    if (!offset) return base < LANES && mask >> base & 1 ? base : ~0U;
    int step = offset > 0 ? 1 : -1;
    for (unsigned position = base; position < LANES; position += step) {
        if (mask >> position & 1) offset -= step;
        if (!offset) return position;
    }
    return ~0U;
}

static long long combine(int reduction, long long a, long long b) {
    switch (reduction) {
    case MINICC_REDUCE_ADD: return a + b;
    case MINICC_REDUCE_AND: return a & b;
    case MINICC_REDUCE_OR: return a | b;
    case MINICC_REDUCE_XOR: return a ^ b;
    case MINICC_REDUCE_MIN: return a < b ? a : b;
    default: return a > b ? a : b;
    }
}

long long __minicc_cpu_reduce(int reduction, unsigned lanes, const long long values[32]) {
    long long result = values[__builtin_ctz(lanes)];
    while (lanes &= lanes - 1) result = combine(reduction, result, values[__builtin_ctz(lanes)]);
    return result;
}
