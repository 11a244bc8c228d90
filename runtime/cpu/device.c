// The CPU as a device: what it says of itself, its limits, and its failure.
#include "runtime/cpu/cpu.h"

#include <limits.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

// Programs size cooperative grids by the multiprocessors, or assume that there are a few.
enum {
    MIN_MULTIPROCESSORS = 8,
    DEFAULT_ARCHITECTURE = 75,
    FIRST_WITH_CLUSTERS = 90,
    LIMIT_COUNT = cudaLimitPersistingL2CacheSize + 1
};

static unsigned cores;
static DeviceContext context = {.generation = 1};
static atomic_uint device_flags;
static _Atomic cudaError_t kernel_failure;
static atomic_size_t limits[LIMIT_COUNT];

static const size_t default_limits[LIMIT_COUNT] = {
    [cudaLimitStackSize] = 1024,
    [cudaLimitPrintfFifoSize] = 8 << 20,
    [cudaLimitMallocHeapSize] = 8 << 20,
    [cudaLimitDevRuntimeSyncDepth] = 2,
    [cudaLimitDevRuntimePendingLaunchCount] = 2048,
    [cudaLimitMaxL2FetchGranularity] = 64,
};

// Attributes that aren't here, or in get_attribute, are 0.
static const int attributes[cudaDevAttrMax] = {
    [cudaDevAttrMaxThreadsPerBlock] = MAX_BLOCK_THREADS,
    [cudaDevAttrMaxBlockDimX] = MAX_BLOCK_THREADS,
    [cudaDevAttrMaxBlockDimY] = MAX_BLOCK_THREADS,
    [cudaDevAttrMaxBlockDimZ] = 64,
    [cudaDevAttrMaxGridDimX] = INT_MAX,
    [cudaDevAttrMaxGridDimY] = 65535,
    [cudaDevAttrMaxGridDimZ] = 65535,
    [cudaDevAttrWarpSize] = WARP_SIZE,
    [cudaDevAttrMaxThreadsPerMultiProcessor] = MAX_RESIDENT_THREADS,
    [cudaDevAttrMaxBlocksPerMultiprocessor] = MAX_RESIDENT_BLOCKS,
    [cudaDevAttrMaxSharedMemoryPerBlock] = DEFAULT_SHARED_SIZE,
    [cudaDevAttrMaxSharedMemoryPerBlockOptin] = MAX_SHARED_SIZE,
    [cudaDevAttrReservedSharedMemoryPerBlock] = RESERVED_SHARED_SIZE,
    [cudaDevAttrMaxSharedMemoryPerMultiprocessor] = MAX_SHARED_SIZE + RESERVED_SHARED_SIZE,
    [cudaDevAttrMaxRegistersPerBlock] = 65536,
    [cudaDevAttrMaxRegistersPerMultiprocessor] = 65536,
    [cudaDevAttrTotalConstantMemory] = 65536,
    [cudaDevAttrMaxPitch] = INT_MAX,
    [cudaDevAttrTextureAlignment] = 512,
    [cudaDevAttrTexturePitchAlignment] = 32,
    [cudaDevAttrSurfaceAlignment] = 512,

    // The clock is that of clock64. The rest are nominal: programs divide by them.
    [cudaDevAttrClockRate] = 1000000,
    [cudaDevAttrMemoryClockRate] = 1600000,
    [cudaDevAttrGlobalMemoryBusWidth] = 128,
    [cudaDevAttrL2CacheSize] = 4 << 20,
    [cudaDevAttrSingleToDoublePrecisionPerfRatio] = 2,

    [cudaDevAttrGpuOverlap] = 1,
    [cudaDevAttrConcurrentKernels] = 1,
    [cudaDevAttrAsyncEngineCount] = 1,
    [cudaDevAttrCanMapHostMemory] = 1,
    [cudaDevAttrUnifiedAddressing] = 1,
    [cudaDevAttrManagedMemory] = 1,
    [cudaDevAttrConcurrentManagedAccess] = 1,
    [cudaDevAttrDirectManagedMemAccessFromHost] = 1,
    [cudaDevAttrHostNativeAtomicSupported] = 1,
    [cudaDevAttrHostRegisterSupported] = 1,
    [cudaDevAttrCanUseHostPointerForRegisteredMem] = 1,
    [cudaDevAttrCooperativeLaunch] = 1,
    [cudaDevAttrComputePreemptionSupported] = 1,
    [cudaDevAttrGlobalL1CacheSupported] = 1,
    [cudaDevAttrLocalL1CacheSupported] = 1,
    [cudaDevAttrMemoryPoolsSupported] = 1,
    [cudaDevAttrHostMemoryPoolsSupported] = 1,
    [cudaDevAttrMemSyncDomainCount] = 1,

    [cudaDevAttrMaxTexture1DWidth] = 131072,
    [cudaDevAttrMaxTexture1DLinearWidth] = 1 << 28,
    [cudaDevAttrMaxTexture1DLayeredWidth] = 32768,
    [cudaDevAttrMaxTexture1DLayeredLayers] = 2048,
    [cudaDevAttrMaxTexture2DWidth] = 131072,
    [cudaDevAttrMaxTexture2DHeight] = 65536,
    [cudaDevAttrMaxTexture2DLinearWidth] = 131072,
    [cudaDevAttrMaxTexture2DLinearHeight] = 65000,
    [cudaDevAttrMaxTexture2DLinearPitch] = 2097120,
    [cudaDevAttrMaxTexture2DGatherWidth] = 32768,
    [cudaDevAttrMaxTexture2DGatherHeight] = 32768,
    [cudaDevAttrMaxTexture2DLayeredWidth] = 32768,
    [cudaDevAttrMaxTexture2DLayeredHeight] = 32768,
    [cudaDevAttrMaxTexture2DLayeredLayers] = 2048,
    [cudaDevAttrMaxTexture3DWidth] = 16384,
    [cudaDevAttrMaxTexture3DHeight] = 16384,
    [cudaDevAttrMaxTexture3DDepth] = 16384,
    [cudaDevAttrMaxTextureCubemapWidth] = 32768,
    [cudaDevAttrMaxTextureCubemapLayeredWidth] = 32768,
    [cudaDevAttrMaxTextureCubemapLayeredLayers] = 2046,
    [cudaDevAttrMaxSurface1DWidth] = 32768,
    [cudaDevAttrMaxSurface1DLayeredWidth] = 32768,
    [cudaDevAttrMaxSurface1DLayeredLayers] = 2048,
    [cudaDevAttrMaxSurface2DWidth] = 131072,
    [cudaDevAttrMaxSurface2DHeight] = 65536,
    [cudaDevAttrMaxSurface2DLayeredWidth] = 32768,
    [cudaDevAttrMaxSurface2DLayeredHeight] = 32768,
    [cudaDevAttrMaxSurface2DLayeredLayers] = 2048,
    [cudaDevAttrMaxSurface3DWidth] = 16384,
    [cudaDevAttrMaxSurface3DHeight] = 16384,
    [cudaDevAttrMaxSurface3DDepth] = 16384,
};

unsigned minicc_cpu_cores(void) { return cores; }

unsigned minicc_cpu_multiprocessors(void) {
    return cores > MIN_MULTIPROCESSORS ? cores : MIN_MULTIPROCESSORS;
}

typedef struct Capability {
    unsigned newest; // of the sides that the CPU runs
    unsigned limit;  // the oldest of those that it passes over
} Capability;

static bool bound_capability(const Image *image, void *data) {
    Capability *capability = data;
    const MiniccImage *source = image->source;
    for (unsigned i = 1; source->sides[0]->cpu && i < source->side_count; i++) {
        unsigned other = source->sides[i]->architecture;
        if (other > source->sides[0]->architecture && other < capability->limit) capability->limit = other;
    }
    return false;
}

static bool raise_capability(const Image *image, void *data) {
    Capability *capability = data;
    const MiniccSide *side = image->source->sides[0];
    if (side->cpu && side->architecture > capability->newest && side->architecture < capability->limit)
        capability->newest = side->architecture;
    return false;
}

// The device is what its kernels were compiled for. Where files differ it is the newest, short of one for
// which a GPU would run another side of some file: the host might then choose a kernel that is empty here.
static int architecture(void) {
    Capability capability = {.limit = UINT_MAX};
    minicc_find_image(bound_capability, &capability);
    minicc_find_image(raise_capability, &capability);
    return capability.newest ? (int)capability.newest : DEFAULT_ARCHITECTURE;
}

size_t minicc_cpu_total_memory(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

static cudaError_t identify(int device, cudaDeviceProp *properties) {
    (void)device;
    snprintf(properties->name, sizeof properties->name, "minicc CPU device");
    properties->totalGlobalMem = minicc_cpu_total_memory();
    return cudaSuccess;
}

static cudaError_t get_attribute(int device, cudaDeviceAttr attribute, int *value) {
    (void)device;
    if (attribute < 1 || attribute >= sizeof attributes / sizeof *attributes) return cudaErrorInvalidValue;
    switch (attribute) {
    case cudaDevAttrMultiProcessorCount: *value = (int)minicc_cpu_multiprocessors(); break;
    case cudaDevAttrComputeCapabilityMajor: *value = architecture() / 10; break;
    case cudaDevAttrComputeCapabilityMinor: *value = architecture() % 10; break;
    case cudaDevAttrClusterLaunch: *value = architecture() >= FIRST_WITH_CLUSTERS; break;
    default: *value = attributes[attribute];
    }
    return cudaSuccess;
}

static cudaError_t get_flags(int device, unsigned *flags) {
    (void)device;
    *flags = device_flags;
    return cudaSuccess;
}

static cudaError_t set_flags(int device, unsigned flags) {
    (void)device;
    device_flags = flags;
    return cudaSuccess;
}

// Device memory is the host's own, so every atomic is one for the host too.
static cudaError_t host_atomics(unsigned *capabilities, const enum cudaAtomicOperation *operations,
                                unsigned count, int device) {
    (void)device;
    for (unsigned i = 0; i < count; i++) {
        bool swaps = operations[i] == cudaAtomicOperationExchange || operations[i] == cudaAtomicOperationCAS;
        capabilities[i] = cudaAtomicCapabilitySigned | cudaAtomicCapabilityUnsigned |
                          cudaAtomicCapabilityScalar32 | cudaAtomicCapabilityScalar64 |
                          (swaps ? 0 : cudaAtomicCapabilityReduction);
    }
    return cudaSuccess;
}

size_t minicc_cpu_limit(enum cudaLimit limit) { return limits[limit]; }

static cudaError_t check_limit(enum cudaLimit limit) {
    return (unsigned)limit < LIMIT_COUNT ? cudaSuccess : cudaErrorUnsupportedLimit;
}

static cudaError_t get_limit(size_t *value, enum cudaLimit limit) {
    TRY(check_limit(limit));
    *value = limits[limit];
    return cudaSuccess;
}

static cudaError_t set_limit(enum cudaLimit limit, size_t value) {
    enum { MAX_STACK_SIZE = 512 << 10 };
    TRY(check_limit(limit));
    if (limit == cudaLimitStackSize && value > MAX_STACK_SIZE) return cudaErrorInvalidValue;
    // Kernels that were launched earlier have the earlier limit.
    if (limit <= cudaLimitMallocHeapSize) TRY(minicc_cpu_drain());
    limits[limit] = value;
    return cudaSuccess;
}

static void restore_limits(void) {
    for (int i = 0; i < LIMIT_COUNT; i++) limits[i] = default_limits[i];
}

void minicc_cpu_fail(cudaError_t error) {
    cudaError_t none = cudaSuccess;
    atomic_compare_exchange_strong(&kernel_failure, &none, error);
}

bool minicc_cpu_has_failed(void) { return kernel_failure != cudaSuccess; }

static cudaError_t activate(int device) {
    (void)device;
    return cudaSuccess;
}

static cudaError_t enter(int device, DeviceContext **entered) {
    *entered = &context;
    return activate(device);
}

static int current_device(int otherwise) { return otherwise; }

static cudaError_t reset(int device) {
    (void)device;
    TRY(minicc_cpu_drain());
    context_renew(&context);
    minicc_cpu_flush_output();
    minicc_cpu_destroy_streams();
    minicc_cpu_destroy_all();
    minicc_cpu_clear_heap();
    restore_limits();
    kernel_failure = cudaSuccess;
    return cudaSuccess;
}

cudaError_t minicc_cpu_outcome(void) {
    minicc_cpu_flush_output();
    return kernel_failure;
}

static cudaError_t synchronize(void) {
    TRY(minicc_cpu_check_call(CALL_ON_ALL_STREAMS));
    TRY(minicc_cpu_drain());
    return minicc_cpu_outcome();
}

cudaError_t minicc_cpu_open(Backend *backend) {
    cpu_set_t allowed;
    cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed)
                                                                : (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
    restore_limits();
    *backend = (Backend){
        .device_count = 1,
        .driver_version = CUDART_VERSION,
        .lack = cudaErrorNotSupported,
        .host_atomics = host_atomics,
        .prepare = activate,
        .identify = identify,
        .attribute = get_attribute,
        .get_flags = get_flags,
        .set_flags = set_flags,
        .activate = activate,
        .enter = enter,
        .current_device = current_device,
        .reset = reset,
        .synchronize = synchronize,
        .settle = minicc_cpu_settle,
        .get_limit = get_limit,
        .set_limit = set_limit,
    };
    minicc_cpu_provide_memory(backend);
    minicc_cpu_provide_kernels(backend);
    minicc_cpu_provide_submission(backend);
    minicc_cpu_provide_events(backend);
    minicc_cpu_provide_arrays(backend);
    minicc_cpu_provide_textures(backend);
    minicc_cpu_provide_graphs(backend);
    minicc_cpu_provide_leases(backend);
    minicc_cpu_provide_pools(backend);
    minicc_cpu_provide_advice(backend);
    return minicc_cpu_provide_streams(backend);
}
