// The kernels and variables of an image on the CPU device.
#include "runtime/cpu/cpu.h"

#include <stdlib.h>
#include <string.h>

static bool is_zero(const char *bytes, size_t size) {
    return !size || (!*bytes && memcmp(bytes, bytes + 1, size - 1) == 0);
}

// Constant variables count too: the host writes them. One that starts as zero needs no copy.
static cudaError_t save_variables(Image *image) {
    const MiniccImage *source = image->source;
    void **values = (void **)calloc(source->variable_count + 1, sizeof *values);
    if (!values) return cudaErrorMemoryAllocation;
    image->initial_values = values;
    for (unsigned i = 0; i < source->variable_count; i++) {
        size_t size = source->variables[i].size;
        if (is_zero(source->cpu->variables[i], size)) continue;
        values[i] = malloc(size);
        if (!values[i]) return cudaErrorMemoryAllocation;
        memcpy(values[i], source->cpu->variables[i], size);
    }
    return cudaSuccess;
}

static void restore_variables(const Image *image) {
    const MiniccImage *source = image->source;
    for (unsigned i = 0; i < source->variable_count; i++) {
        if (image->initial_values[i])
            memcpy(source->cpu->variables[i], image->initial_values[i], source->variables[i].size);
        else
            memset(source->cpu->variables[i], 0, source->variables[i].size);
    }
}

// Gives variables their initial values again after a reset. All images load together, because the linker may
// have given one image's kernels another's variables.
static void load_images(int device) {
    unsigned generation = minicc_generation(device);
    for (Image *image = minicc_images(); image; image = image->next) {
        Module *module = &image->modules[device];
        if (!image->source->cpu || module->generation == generation) continue;
        if (!module->generation)
            module->error = save_variables(image);
        else if (module->error == cudaSuccess)
            restore_variables(image);
        module->generation = generation;
    }
}

static cudaError_t bind(const Symbol *symbol, int device, Binding *binding) {
    const MiniccImage *source = symbol->image->source;
    load_images(device);
    TRY(symbol->image->modules[device].error);
    if (symbol->variable) {
        binding->address = source->cpu->variables[symbol->variable - source->variables];
        return cudaSuccess;
    }
    const MiniccCpuKernel *code = &source->cpu->kernels[symbol->kernel - source->kernels];
    if (code->refusal) {
        minicc_report("the CPU device can't run kernel '%s' of %s: it uses %s", symbol->kernel->name,
                      source->source_name, code->refusal);
        return cudaErrorNotSupported;
    }
    binding->address = (void *)code;
    binding->max_shared_size = code->static_shared_size < DEFAULT_SHARED_SIZE
                                   ? DEFAULT_SHARED_SIZE - (int)code->static_shared_size
                                   : 0;
    return cudaSuccess;
}

static cudaError_t describe_kernel(struct cudaFuncAttributes *attributes, const Symbol *symbol, void *code) {
    const MiniccCpuKernel *kernel = code;
    unsigned bound = symbol->kernel->max_threads;
    attributes->sharedSizeBytes = kernel->static_shared_size;
    attributes->localSizeBytes = kernel->stack_size;
    attributes->maxThreadsPerBlock = bound && bound < MAX_BLOCK_THREADS ? (int)bound : MAX_BLOCK_THREADS;
    attributes->numRegs = 32; // the most that never limits occupancy
    attributes->ptxVersion = attributes->binaryVersion = minicc_cpu_architecture();
    attributes->preferredShmemCarveout = cudaSharedmemCarveoutDefault;
    return cudaSuccess;
}

static cudaError_t set_kernel_attribute(void *code, enum cudaFuncAttribute attribute, int value) {
    const MiniccCpuKernel *kernel = code;
    bool valid = false;
    switch (attribute) {
    case cudaFuncAttributeMaxDynamicSharedMemorySize:
        valid = value >= 0 && value <= MAX_SHARED_SIZE - (int)kernel->static_shared_size;
        break;
    case cudaFuncAttributePreferredSharedMemoryCarveout:
        valid = value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared;
        break;
    }
    return valid ? cudaSuccess : cudaErrorInvalidValue;
}

static size_t blocks_that_fit(const MiniccCpuKernel *kernel, size_t threads, size_t shared_size) {
    size_t by_threads = MAX_RESIDENT_THREADS / round_up(threads, WARP_SIZE);
    size_t by_memory = (MAX_SHARED_SIZE + RESERVED_SHARED_SIZE) /
                       (kernel->static_shared_size + shared_size + RESERVED_SHARED_SIZE);
    size_t blocks = by_threads < by_memory ? by_threads : by_memory;
    return blocks < MAX_RESIDENT_BLOCKS ? blocks : MAX_RESIDENT_BLOCKS;
}

static cudaError_t resident_blocks(int *blocks, void *code, int threads, size_t shared_size) {
    *blocks = (int)blocks_that_fit(code, (size_t)threads, shared_size);
    return cudaSuccess;
}

cudaError_t minicc_cpu_check_launch(const Launch *launch) {
    if (!launch->cooperative) return cudaSuccess;
    size_t room = blocks_that_fit(launch->code, volume(launch->block), launch->shared_size) *
                  minicc_cpu_multiprocessors();
    return volume(launch->grid) <= room ? cudaSuccess : cudaErrorCooperativeLaunchTooLarge;
}

void minicc_cpu_provide_kernels(Backend *backend) {
    backend->bind = bind;
    backend->describe_kernel = describe_kernel;
    backend->set_kernel_attribute = set_kernel_attribute;
    backend->resident_blocks = resident_blocks;
}
