// The work that kernels give. CUDA promises no child that it runs beside its parent, so all run afterwards,
// one by one and in the order in which they were given, which also honours every stream and event. Each takes
// its own descendants with it, and the tail launches come last.
#include "runtime/cpu/execute/execute.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool minicc_cpu_is_in_kernel(void) { return minicc_worker && minicc_worker->job; }

cudaError_t minicc_cpu_submit_child(const Command *command, cudaStream_t stream) {
    bool is_launch = command->kind == COMMAND_LAUNCH;
    size_t size = is_launch ? command->launch.parameters_size : 0;
    // A copy may use the kernels' heap, of which the host knows nothing.
    if (is_launch) TRY(minicc_cpu_check_launch(&command->launch));
    Child *child = aligned_alloc(_Alignof(Child), round_up(sizeof *child + size, _Alignof(Child)));
    if (!child) return cudaErrorMemoryAllocation;
    child->command = *command;
    if (is_launch)
        child->command.launch.parameters = memcpy(child->parameters, command->launch.parameters, size);
    Job *job = minicc_worker->job;
    Child *_Atomic *list = (uintptr_t)stream == TAIL_STREAM ? &job->tails : &job->children;
    child->next = *list;
    while (!atomic_compare_exchange_weak(list, &child->next, child)) {
    }
    return cudaSuccess;
}

static void reverse_onto(Child *list, Child **pending) {
    for (Child *next; list; list = next) {
        next = list->next;
        list->next = *pending;
        *pending = list;
    }
}

void minicc_job_hand_over_children(Job *job, Child **pending) {
    reverse_onto(job->tails, pending);
    reverse_onto(job->children, pending);
}
