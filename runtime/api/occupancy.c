// How many of a kernel's blocks and clusters fit on the device.
#include "runtime/core/core.h"

static cudaError_t resident_blocks(int *blocks, const void *handle, int threads, size_t shared_size) {
    const Symbol *symbol;
    Binding binding;
    TRY(minicc_find_kernel(handle, &symbol, &binding));
    unsigned bound = symbol->kernel->max_threads ? symbol->kernel->max_threads : MAX_BLOCK_THREADS;
    *blocks = 0;
    if ((unsigned)threads > bound || shared_size > (size_t)binding.settings.max_shared_size)
        return cudaSuccess;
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

// The most at which that many blocks are still resident.
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *size, const void *handle, int wanted,
                                                      int threads) {
    struct cudaFuncAttributes attributes;
    int blocks = 0;
    REQUIRE(size && wanted > 0);
    TRY(cudaFuncGetAttributes(&attributes, handle));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, handle, threads, 0));
    REQUIRE(blocks >= wanted);
    *size = 0;
    for (size_t too_much = (size_t)attributes.maxDynamicSharedSizeBytes + 1; *size + 1 < too_much;) {
        size_t middle = (*size + too_much) / 2;
        TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, handle, threads, middle));
        *(blocks >= wanted ? size : &too_much) = middle;
    }
    return cudaSuccess;
}

static cudaError_t outline_launch(Launch *launch, const void *handle, const cudaLaunchConfig_t *config) {
    const Symbol *symbol;
    Binding binding;
    TRY(minicc_configure_launch(launch, config));
    TRY(minicc_find_kernel(handle, &symbol, &binding));
    launch->kernel = symbol->kernel;
    launch->code = binding.address;
    launch->settings = binding.settings;
    return volume(launch->block) ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *handle,
                                           const cudaLaunchConfig_t *config) {
    Launch launch;
    REQUIRE(clusters);
    TRY(ON_DEVICE(outline_launch(&launch, handle, config)));
    return minicc_record(minicc_backend.resident_clusters(clusters, &launch));
}

cudaError_t cudaOccupancyMaxPotentialClusterSize(int *blocks, const void *handle,
                                                 const cudaLaunchConfig_t *config) {
    Launch launch;
    REQUIRE(blocks);
    TRY(ON_DEVICE(outline_launch(&launch, handle, config)));
    return minicc_record(minicc_backend.largest_cluster(blocks, &launch));
}
