// The CPU device. The runtime's registry serves one back end, the GPUs', so this one is called directly.
#include "runtime/cpu/cpu.h"
#include "opencl/core/core.h"

// Room for a program whose parts were compiled apart, and so can't pool their local variables.
enum { ROOM_SIZE = 128 << 10, ROOM_ALIGNMENT = 1024 };

__thread MiniccCpuState __minicc_cpu;
static __thread _Alignas(ROOM_ALIGNMENT) char local_room[ROOM_SIZE];

static Backend backend;

MiniccCpuState *cpu_thread_state(void) { return &__minicc_cpu; }

ThreadStorage cpu_thread_storage(void) {
    return (ThreadStorage){&__minicc_cpu, local_room, sizeof local_room};
}

unsigned cpu_core_count(void) { return minicc_cpu_cores(); }

static cudaError_t enter(cl_device_id device) { return backend.activate(device->number); }

// Unlike the back end's own call, releasing this waits for no queue.
static void *allocate(size_t size, MemoryKind kind) {
    (void)kind;
    return minicc_cpu_allocate(size);
}

static void release(void *memory, MemoryKind kind) {
    (void)kind;
    minicc_cpu_release(memory);
}

static cudaError_t bind_functions(Executable *executable) {
    for (Function *function = executable->functions;
         function < executable->functions + executable->function_count; function++) {
        const MiniccSide *side = function->image->sides[0];
        const MiniccCpuKernel *code = &side->cpu->kernels[function->kernel - side->kernels];
        if (code->refusal) return cudaErrorNotSupported;
        function->code = (void *)code;
        function->largest_group = MAX_BLOCK_THREADS;
        function->local_size = code->static_shared_size;
        function->private_size = code->stack_size;
    }
    return cudaSuccess;
}

const DeviceKind *open_cpu_kind(void) {
    static const DeviceKind kind = {CL_DEVICE_TYPE_CPU, &backend, enter, allocate, release,
                                    bind_functions,     NULL};
    return minicc_cpu_open(&backend) == cudaSuccess ? &kind : NULL;
}
