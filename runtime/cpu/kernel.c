// The kernels of an image on the CPU device.
#include "runtime/cpu/cpu.h"

#include <limits.h>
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
    const unsigned char *cluster = symbol->kernel->required_cluster;
    binding->settings = (KernelSettings){
        .max_shared_size = code->static_shared_size < DEFAULT_SHARED_SIZE
                               ? DEFAULT_SHARED_SIZE - (int)code->static_shared_size
                               : 0,
        .carveout = cudaSharedmemCarveoutDefault,
        .needs_cluster = (symbol->kernel->cluster_flags & MINICC_NEEDS_CLUSTER) != 0,
        .required_cluster = {cluster[0], cluster[1], cluster[2]},
    };
    return cudaSuccess;
}

static cudaError_t describe_kernel(struct cudaFuncAttributes *attributes, const Symbol *symbol,
                                   const Binding *binding) {
    const MiniccCpuKernel *kernel = binding->address;
    const KernelSettings *settings = &binding->settings;
    unsigned bound = symbol->kernel->max_threads;
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = kernel->static_shared_size,
        .localSizeBytes = kernel->stack_size,
        .maxThreadsPerBlock = bound && bound < MAX_BLOCK_THREADS ? (int)bound : MAX_BLOCK_THREADS,
        .numRegs = 32, // the most that never limits occupancy
        .ptxVersion = (int)symbol->side->architecture,
        .binaryVersion = (int)symbol->side->architecture,
        .maxDynamicSharedSizeBytes = settings->max_shared_size,
        .preferredShmemCarveout = settings->carveout,
        .clusterDimMustBeSet = settings->needs_cluster,
        .requiredClusterWidth = settings->required_cluster[0],
        .requiredClusterHeight = settings->required_cluster[1],
        .requiredClusterDepth = settings->required_cluster[2],
        .clusterSchedulingPolicyPreference = settings->cluster_policy,
        .nonPortableClusterSizeAllowed = settings->allows_large_cluster,
    };
    return cudaSuccess;
}

static cudaError_t check_range(int value, int least, int most) {
    return value >= least && value <= most ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t set_kernel_attribute(const Symbol *symbol, void *code, enum cudaFuncAttribute attribute,
                                        int value) {
    const MiniccCpuKernel *kernel = code;
    switch (attribute) {
    case cudaFuncAttributeMaxDynamicSharedMemorySize:
        return check_range(value, 0, MAX_SHARED_SIZE - (int)kernel->static_shared_size);
    case cudaFuncAttributePreferredSharedMemoryCarveout:
        return check_range(value, cudaSharedmemCarveoutDefault, cudaSharedmemCarveoutMaxShared);
    case cudaFuncAttributeRequiredClusterWidth:
    case cudaFuncAttributeRequiredClusterHeight:
    case cudaFuncAttributeRequiredClusterDepth:
        return symbol->kernel->required_cluster[0] ? cudaErrorNotPermitted : check_range(value, 0, INT_MAX);
    case cudaFuncAttributeNonPortableClusterSizeAllowed: return check_range(value, 0, 1);
    case cudaFuncAttributeClusterSchedulingPolicyPreference:
        return check_range(value, 0, cudaClusterSchedulingPolicyLoadBalancing);
    default: return cudaErrorInvalidValue;
    }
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

static size_t room_for(const Launch *launch) {
    return blocks_that_fit(launch->code, volume(launch->block), launch->shared_size) *
           minicc_cpu_multiprocessors();
}

static dim3 required_cluster(const Launch *launch) {
    const int *size = launch->settings.required_cluster;
    return (dim3){(unsigned)size[0], (unsigned)size[1], (unsigned)size[2]};
}

static bool is_given(dim3 size) { return size.x || size.y || size.z; }

dim3 minicc_cpu_cluster_of(const Launch *launch) {
    return is_given(launch->cluster) ? launch->cluster : required_cluster(launch);
}

static unsigned cluster_limit(const Launch *launch) {
    unsigned own = launch->kernel->cluster_flags & ~MINICC_NEEDS_CLUSTER;
    unsigned limit = launch->settings.allows_large_cluster ? MAX_CLUSTER_SIZE : PORTABLE_CLUSTER_SIZE;
    return own && own < limit ? own : limit;
}

static cudaError_t check_cluster(const Launch *launch) {
    dim3 size = minicc_cpu_cluster_of(launch), required = required_cluster(launch), grid = launch->grid;
    if (!is_given(size)) return launch->settings.needs_cluster ? cudaErrorInvalidClusterSize : cudaSuccess;
    bool is_valid = (size.x | size.y | size.z) < 2 * MAX_CLUSTER_SIZE && volume(size) &&
                    volume(size) <= cluster_limit(launch) &&
                    !(grid.x % size.x || grid.y % size.y || grid.z % size.z) &&
                    (!is_given(required) || memcmp(&size, &required, sizeof size) == 0);
    return is_valid ? cudaSuccess : cudaErrorInvalidClusterSize;
}

cudaError_t minicc_cpu_check_launch(const Launch *launch) {
    TRY(check_cluster(launch));
    return !launch->cooperative || volume(launch->grid) <= room_for(launch)
               ? cudaSuccess
               : cudaErrorCooperativeLaunchTooLarge;
}

static cudaError_t resident_clusters(int *clusters, const Launch *launch) {
    size_t size = volume(minicc_cpu_cluster_of(launch));
    TRY(size ? check_cluster(launch) : cudaErrorInvalidClusterSize);
    *clusters = (int)(room_for(launch) / size);
    return cudaSuccess;
}

static cudaError_t largest_cluster(int *blocks, const Launch *launch) {
    size_t required = volume(required_cluster(launch)), size = required ? required : cluster_limit(launch);
    *blocks = (int)(size < room_for(launch) ? size : room_for(launch));
    return cudaSuccess;
}

void minicc_cpu_provide_kernels(Backend *backend) {
    backend->choose_side = choose_side;
    backend->explain_missing_side = explain_missing_side;
    backend->bind = bind;
    backend->unload = minicc_cpu_unload_variables;
    backend->describe_kernel = describe_kernel;
    backend->set_kernel_attribute = set_kernel_attribute;
    backend->resident_blocks = resident_blocks;
    backend->resident_clusters = resident_clusters;
    backend->largest_cluster = largest_cluster;
}
