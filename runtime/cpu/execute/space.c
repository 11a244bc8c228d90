// Which of the GPU's address spaces a pointer would be in.
#include "runtime/cpu/execute/execute.h"

#include <link.h>
#include <stdint.h>

static bool holds(const void *start, size_t size, const void *pointer) {
    return (uintptr_t)pointer - (uintptr_t)start < size;
}

static int find_thread_locals(struct dl_phdr_info *object, size_t size, void *data) {
    Worker *worker = data;
    (void)size;
    for (unsigned i = 0; object->dlpi_tls_data && i < object->dlpi_phnum; i++) {
        if (object->dlpi_phdr[i].p_type != PT_TLS) continue;
        worker->thread_locals = (Buffer){object->dlpi_tls_data, object->dlpi_phdr[i].p_memsz};
        return holds(worker->thread_locals.data, worker->thread_locals.size, worker->state);
    }
    return false;
}

// They are among the thread-local variables of the executable or library that has the kernel's state.
bool minicc_is_static_shared(Worker *worker, const void *pointer) {
    const Buffer *all = &worker->thread_locals;
    if (!holds(all->data, all->size, worker->state)) dl_iterate_phdr(find_thread_locals, worker);
    return holds(all->data, all->size + 1, pointer);
}

// With -rdc, a kernel may reach those of another library.
static int holds_thread_local(struct dl_phdr_info *object, size_t size, void *pointer) {
    (void)size;
    for (unsigned i = 0; object->dlpi_tls_data && i < object->dlpi_phnum; i++) {
        if (object->dlpi_phdr[i].p_type == PT_TLS)
            return holds(object->dlpi_tls_data, object->dlpi_phdr[i].p_memsz, pointer);
    }
    return false;
}

static bool is_local(const Worker *worker, const void *pointer) {
    for (unsigned i = 0; worker->block && i < worker->block->stack_count; i++)
        if (minicc_stack_holds(&worker->block->stacks[i], pointer)) return true;
    return minicc_stack_holds(&worker->stack, pointer) ||
           minicc_vector_block_holds(worker->vector_block, pointer) ||
           holds(worker->scratch.data, worker->scratch.size, pointer);
}

int __minicc_cpu_space_of(const void *pointer) {
    Worker *worker = minicc_worker;
    if (holds(worker->shared.data, worker->shared.size, pointer) ||
        minicc_is_static_shared(worker, pointer) || dl_iterate_phdr(holds_thread_local, (void *)pointer))
        return MINICC_SPACE_SHARED;
    if (is_local(worker, pointer)) return MINICC_SPACE_LOCAL;
    const Launch *launch = worker->job->launch;
    if (holds(launch->parameters, launch->parameters_size, pointer)) return MINICC_SPACE_PARAMETER;
    return minicc_cpu_variable_at(pointer).kind == MINICC_VARIABLE_CONSTANT ? MINICC_SPACE_CONSTANT
                                                                            : MINICC_SPACE_GLOBAL;
}
