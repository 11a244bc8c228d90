// NVIDIA's GPUs, each in its primary context.
#include "opencl/core/core.h"

static cudaError_t enter(cl_device_id device) {
    TRY(minicc_select_device(device->number));
    return minicc_enter() ? cudaSuccess : cudaGetLastError();
}

static void *allocate(size_t size, MemoryKind kind) {
    void *memory;
    unsigned flags = kind == MEMORY_MANAGED ? cudaMemAttachGlobal : 0;
    return minicc_backend.allocate(&memory, size, kind, flags) == cudaSuccess ? memory : NULL;
}

static void release(void *memory, MemoryKind kind) {
    (kind == MEMORY_PINNED ? minicc_backend.release_pinned : minicc_backend.release)(memory);
}

static cudaError_t bind_function(Function *function) {
    const Symbol *symbol;
    Binding binding;
    struct cudaFuncAttributes attributes;
    TRY(minicc_find_kernel(function->kernel->handle, &symbol, &binding));
    TRY(minicc_backend.describe_kernel(&attributes, symbol, &binding));
    function->code = binding.address;
    function->largest_group = (size_t)attributes.maxThreadsPerBlock;
    function->local_size = attributes.sharedSizeBytes;
    function->private_size = attributes.localSizeBytes;
    return cudaSuccess;
}

static cudaError_t bind_functions(Executable *executable) {
    for (uint32_t i = 0; i < executable->binary->module_count; i++)
        minicc_add_program_image(executable->images[i], executable);
    executable->is_bound = true;
    TRY(enter(executable->device));
    for (size_t i = 0; i < executable->function_count; i++) TRY(bind_function(&executable->functions[i]));
    return cudaSuccess;
}

static void unbind_functions(Executable *executable) {
    for (uint32_t i = 0; i < executable->binary->module_count; i++)
        __minicc_remove_image(executable->images[i]);
}

const DeviceKind *open_gpu_kind(void) {
    static const DeviceKind kind = {CL_DEVICE_TYPE_GPU, &minicc_backend, enter, allocate, release,
                                    bind_functions,     unbind_functions};
    return minicc_start_on_gpu() ? &kind : NULL;
}
