// The kernels of an image on the CPU device.
#include "runtime/cpu/cpu.h"

#include <string.h>

static const MiniccSide *choose_side(const MiniccImage *image, int device) {
    (void)device;
    return image->sides[0]->cpu ? image->sides[0] : NULL;
}

static void explain_missing_side(const MiniccImage *image, int device) {
    (void)device;
    minicc_report("%s was built without code for the CPU; see --devices", image->source_name);
}

// A refusal may begin with a line that has the kernel's name as it was written.
static void explain_refusal(const Symbol *symbol, const char *refusal) {
    const char *end = strchr(refusal, '\n'), *name = end ? refusal : symbol->kernel->name;
    minicc_report("the CPU device can't run kernel '%.*s' of %s: it uses %s", (int)strcspn(name, "\n"), name,
                  symbol->image->source->source_name, end ? end + 1 : refusal);
}

static cudaError_t bind(const Symbol *symbol, Binding *binding) {
    const MiniccSide *side = symbol->side;
    TRY(minicc_cpu_load_variables(binding->context));
    if (symbol->variable) {
        binding->address = side->cpu->variables[symbol->variable - side->variables];
        return cudaSuccess;
    }
    const MiniccCpuKernel *code = &side->cpu->kernels[symbol->kernel - side->kernels];
    if (code->refusal) {
        explain_refusal(symbol, code->refusal);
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
    attributes->ptxVersion = attributes->binaryVersion = (int)symbol->side->architecture;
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
    backend->choose_side = choose_side;
    backend->explain_missing_side = explain_missing_side;
    backend->bind = bind;
    backend->unload = minicc_cpu_unload_variables;
    backend->describe_kernel = describe_kernel;
    backend->set_kernel_attribute = set_kernel_attribute;
    backend->resident_blocks = resident_blocks;
}
