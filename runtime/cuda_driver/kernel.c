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

static cudaError_t bind(const Symbol *symbol, Binding *binding) {
    DriverModule module;
    TRY(minicc_gpu_load(symbol->image, binding->context, &module));
    if (symbol->variable) return bind_variable(symbol, module, binding);
    cudaFunction_t function;
    cudaError_t error = minicc_driver.cuModuleGetFunction(&function, module, symbol->kernel->name);
    TRY(error == cudaErrorSymbolNotFound ? cudaErrorInvalidDeviceFunction : error);
    binding->address = function;
    return minicc_driver.cuFuncGetAttribute(&binding->max_shared_size, DRIVER_KERNEL_MAX_DYNAMIC_SHARED_SIZE,
                                            function);
}

static cudaError_t describe_kernel(struct cudaFuncAttributes *attributes, const Symbol *kernel, void *code) {
    (void)kernel;
    int values[DRIVER_KERNEL_ATTRIBUTE_COUNT];
    for (unsigned i = 0; i < DRIVER_KERNEL_ATTRIBUTE_COUNT; i++)
        TRY(minicc_driver.cuFuncGetAttribute(&values[i], i, code));
    attributes->sharedSizeBytes = (size_t)values[DRIVER_KERNEL_SHARED_SIZE];
    attributes->constSizeBytes = (size_t)values[DRIVER_KERNEL_CONSTANT_SIZE];
    attributes->localSizeBytes = (size_t)values[DRIVER_KERNEL_LOCAL_SIZE];
    attributes->maxThreadsPerBlock = values[DRIVER_KERNEL_MAX_THREADS];
    attributes->numRegs = values[DRIVER_KERNEL_REGISTERS];
    attributes->ptxVersion = values[DRIVER_KERNEL_PTX_VERSION];
    attributes->binaryVersion = values[DRIVER_KERNEL_BINARY_VERSION];
    attributes->cacheModeCA = values[DRIVER_KERNEL_CACHE_MODE];
    attributes->preferredShmemCarveout = values[DRIVER_KERNEL_CARVEOUT];
    return cudaSuccess;
}

static cudaError_t set_kernel_attribute(void *code, enum cudaFuncAttribute attribute, int value) {
    return minicc_driver.cuFuncSetAttribute(code, attribute, value);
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
}
