// What the calls on batches share.
#ifndef MINICC_RUNTIME_API_MEMORY_MEMORY_H
#define MINICC_RUNTIME_API_MEMORY_MEMORY_H

#include "runtime/core/core.h"

// A batch is cut into runs that share their settings. `firsts` tells where each begins.
static inline bool divides_batch(const size_t *firsts, size_t run_count, size_t count) {
    if (!firsts || !run_count || firsts[0] != 0) return false;
    for (size_t i = 1; i < run_count; i++)
        if (firsts[i] <= firsts[i - 1]) return false;
    return firsts[run_count - 1] < count;
}

#endif
