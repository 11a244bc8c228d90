// The small calls that kernels make: assert, trap and the clock.
#include "runtime/cpu/execute/execute.h"

#include <stdio.h>
#include <time.h>

// The words are the GPU's.
void __minicc_cpu_assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
    const unsigned *block = minicc_worker->state->block_index, *thread = minicc_worker->state->thread_index;
    if (minicc_job_fail(minicc_worker->job, cudaErrorAssert))
        fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file,
                line, function, block[0], block[1], block[2], thread[0], thread[1], thread[2], condition);
    minicc_worker_abandon();
}

void __minicc_cpu_trap(void) { minicc_worker_fail(cudaErrorLaunchFailure, "a thread trapped"); }

unsigned long long __minicc_cpu_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (unsigned long long)now.tv_sec * 1000000000 + (unsigned long long)now.tv_nsec;
}

const MiniccCpuState *__minicc_cpu_state(void) { return minicc_worker->state; }
