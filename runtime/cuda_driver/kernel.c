// The kernels and variables of an image on a GPU.
#include "runtime/cuda_driver/cuda_driver.h"

static cudaError_t bind_variable(const Symbol *symbol, DriverModule module, Binding *binding) {
    const MiniccVariable *variable = symbol->variable;
    DriverLibrary library =
        variable->kind == MINICC_VARIABLE_MANAGED ? minicc_gpu_library(symbol->image) : NULL;
    DriverAddress address;
    size_t size;
    cudaError_t error = library ? minicc_driver.cuLibraryGetManaged(&address, &size, library, variable->name)
                                : minicc_driver.cuModuleGetGlobal(&address, &size, module, variable->name);
    if (error == cudaSuccess) binding->address = pointer_at(address);
    return error == cudaErrorSymbolNotFound ? cudaErrorInvalidSymbol : error;
}

static cudaError_t bind_function(cudaFunction_t function, Binding *binding) {
    binding->address = function;
    return minicc_driver.cuFuncGetAttribute(&binding->settings.max_shared_size,
                                            DRIVER_KERNEL_MAX_DYNAMIC_SHARED_SIZE, function);
}

static cudaError_t bind_foreign(const void *handle, Binding *binding) {
    cudaFunction_t function;
    if (CALL_IF_THERE(cuKernelGetFunction, &function, (cudaKernel_t)handle) != cudaSuccess)
        function = (cudaFunction_t)handle;
    return bind_function(function, binding) == cudaSuccess ? cudaSuccess : cudaErrorInvalidDeviceFunction;
}

static cudaError_t bind(const Symbol *symbol, Binding *binding) {
    DriverModule module;
    TRY(minicc_gpu_load(symbol->image, binding->context, &module));
    if (symbol->variable) return bind_variable(symbol, module, binding);
    cudaFunction_t function;
    cudaError_t error = minicc_driver.cuModuleGetFunction(&function, module, symbol->kernel->name);
    TRY(error == cudaErrorSymbolNotFound ? cudaErrorInvalidDeviceFunction : error);
    return bind_function(function, binding);
}

static cudaError_t describe_kernel(struct cudaFuncAttributes *attributes, const Symbol *kernel,
                                   const Binding *binding) {
    (void)kernel;
    int values[DRIVER_KERNEL_ATTRIBUTE_COUNT] = {0};
    // A driver that can't launch clusters knows nothing of them.
    unsigned count =
        minicc_driver.cuLaunchKernelEx ? DRIVER_KERNEL_ATTRIBUTE_COUNT : DRIVER_KERNEL_NEEDS_CLUSTER;
    for (unsigned i = 0; i < count; i++)
        TRY(minicc_driver.cuFuncGetAttribute(&values[i], i, binding->address));
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = (size_t)values[DRIVER_KERNEL_SHARED_SIZE],
        .constSizeBytes = (size_t)values[DRIVER_KERNEL_CONSTANT_SIZE],
        .localSizeBytes = (size_t)values[DRIVER_KERNEL_LOCAL_SIZE],
        .maxThreadsPerBlock = values[DRIVER_KERNEL_MAX_THREADS],
        .numRegs = values[DRIVER_KERNEL_REGISTERS],
        .ptxVersion = values[DRIVER_KERNEL_PTX_VERSION],
        .binaryVersion = values[DRIVER_KERNEL_BINARY_VERSION],
        .cacheModeCA = values[DRIVER_KERNEL_CACHE_MODE],
        .maxDynamicSharedSizeBytes = values[DRIVER_KERNEL_MAX_DYNAMIC_SHARED_SIZE],
        .preferredShmemCarveout = values[DRIVER_KERNEL_CARVEOUT],
        .clusterDimMustBeSet = values[DRIVER_KERNEL_NEEDS_CLUSTER],
        .requiredClusterWidth = values[DRIVER_KERNEL_REQUIRED_CLUSTER],
        .requiredClusterHeight = values[DRIVER_KERNEL_REQUIRED_CLUSTER + 1],
        .requiredClusterDepth = values[DRIVER_KERNEL_REQUIRED_CLUSTER + 2],
        .clusterSchedulingPolicyPreference = values[DRIVER_KERNEL_CLUSTER_POLICY],
        .nonPortableClusterSizeAllowed = values[DRIVER_KERNEL_ALLOWS_LARGE_CLUSTER],
    };
    return cudaSuccess;
}

static cudaError_t set_kernel_attribute(const Symbol *kernel, void *code, enum cudaFuncAttribute attribute,
                                        int value) {
    (void)kernel;
    return minicc_driver.cuFuncSetAttribute(code, attribute, value);
}

static cudaError_t resident_clusters(int *clusters, const Launch *launch) {
    DriverLaunch configuration = minicc_gpu_configure_launch(launch, NULL);
    return CALL_IF_THERE(cuOccupancyMaxActiveClusters, clusters, launch->code, &configuration);
}

static cudaError_t largest_cluster(int *blocks, const Launch *launch) {
    DriverLaunch configuration = minicc_gpu_configure_launch(launch, NULL);
    return CALL_IF_THERE(cuOccupancyMaxPotentialClusterSize, blocks, launch->code, &configuration);
}

static cudaError_t resident_blocks(int *blocks, void *code, int threads, size_t shared_size) {
    return minicc_driver.cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks, code, threads, shared_size);
}

void minicc_gpu_provide_kernels(Backend *backend) {
    backend->choose_side = minicc_gpu_choose_side;
    backend->explain_missing_side = minicc_gpu_explain_missing_side;
    backend->bind = bind;
    backend->unload = minicc_gpu_unload;
    backend->describe_kernel = describe_kernel;
    backend->set_kernel_attribute = set_kernel_attribute;
    backend->resident_blocks = resident_blocks;
    backend->resident_clusters = resident_clusters;
    backend->largest_cluster = largest_cluster;
    backend->bind_foreign = bind_foreign;
}
