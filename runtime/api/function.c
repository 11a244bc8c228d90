// A kernel's attributes, and how many of its blocks fit on the device.
#include "runtime/core/core.h"

static cudaError_t describe(struct cudaFuncAttributes *attributes, const void *handle) {
    const Symbol *symbol;
    Binding binding;
    TRY(minicc_find_kernel(handle, &symbol, &binding));
    *attributes = (struct cudaFuncAttributes){.maxDynamicSharedSizeBytes = binding.max_shared_size};
    return minicc_backend.describe_kernel(attributes, symbol, binding.address);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *handle) {
    REQUIRE(attributes);
    return ON_DEVICE(describe(attributes, handle));
}

static cudaError_t set_attribute(const void *handle, enum cudaFuncAttribute attribute, int value) {
    const Symbol *symbol;
    Binding binding;
    TRY(minicc_find_kernel(handle, &symbol, &binding));
    TRY(minicc_backend.set_kernel_attribute(binding.address, attribute, value));
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value != binding.max_shared_size)
        minicc_set_max_shared_size(symbol, value);
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *handle, enum cudaFuncAttribute attribute, int value) {
    return ON_DEVICE(set_attribute(handle, attribute, value));
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *handle) {
    const Symbol *symbol;
    Binding binding = {0};
    REQUIRE(function);
    TRY(ON_DEVICE(minicc_find_kernel(handle, &symbol, &binding)));
    return SHARE(export_kernel, function, binding.address);
}

static cudaError_t resident_blocks(int *blocks, const void *handle, int threads, size_t shared_size) {
    const Symbol *symbol;
    Binding binding;
    TRY(minicc_find_kernel(handle, &symbol, &binding));
    unsigned bound = symbol->kernel->max_threads ? symbol->kernel->max_threads : MAX_BLOCK_THREADS;
    *blocks = 0;
    if ((unsigned)threads > bound || shared_size > (size_t)binding.max_shared_size) return cudaSuccess;
    return minicc_backend.resident_blocks(blocks, binding.address, threads, shared_size);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *handle, int threads,
                                                          size_t shared_size) {
    REQUIRE(blocks && threads > 0);
    return ON_DEVICE(resident_blocks(blocks, handle, threads, shared_size));
}

// The one flag concerns a cache of GPUs older than any that the PTX runs on.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *handle,
                                                                   int threads, size_t shared_size,
                                                                   unsigned flags) {
    REQUIRE(flags <= cudaOccupancyDisableCachingOverride);
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, handle, threads, shared_size);
}

// The largest block among those that keep the most threads resident, and the grid that then fills the device.
cudaError_t __minicc_best_block_size(int *grid, int *block, const void *handle,
                                     size_t (*shared_size_of)(int, void *), void *data, int limit) {
    struct cudaFuncAttributes attributes;
    int multiprocessors, most_threads = 0;
    REQUIRE(grid && block && limit >= 0);
    TRY(cudaFuncGetAttributes(&attributes, handle));
    TRY(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, minicc_device()));
    if (!limit || limit > attributes.maxThreadsPerBlock) limit = attributes.maxThreadsPerBlock;
    *grid = *block = 0;
    for (int threads = limit; threads > 0; threads = (threads - 1) / WARP_SIZE * WARP_SIZE) {
        int blocks;
        TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, handle, threads,
                                                          shared_size_of(threads, data)));
        if (blocks * threads <= most_threads) continue;
        most_threads = blocks * threads;
        *grid = blocks * multiprocessors;
        *block = threads;
    }
    return cudaSuccess;
}
