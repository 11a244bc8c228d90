// Loading PTX, at its first use, and finding kernels and variables in it. The driver caches what it compiles.
#include "runtime/gpu/gpu.h"

#include <string.h>

enum { LOG_SIZE = 8192, LOG_OPTION_COUNT = 2 };

// The options that make the driver explain a failure.
typedef struct Log {
    unsigned options[LOG_OPTION_COUNT];
    void *values[LOG_OPTION_COUNT];
    char text[LOG_SIZE];
} Log;

static void log_open(Log *log) {
    *log = (Log){.options = {DRIVER_JIT_ERROR_LOG, DRIVER_JIT_ERROR_LOG_SIZE},
                 .values = {log->text, pointer_at(LOG_SIZE - 1)}};
}

static bool is_loaded(const Image *image, int device) {
    return image->modules[device].generation == minicc_generation(device);
}

static bool is_relocatable(const Image *image) { return image->source->flags & MINICC_IMAGE_RELOCATABLE; }

// Whether `other` goes into the same module as `image`, which is about to be loaded.
static bool loads_with(const Image *other, const Image *image, int device) {
    return other == image || (is_relocatable(image) && is_relocatable(other) && other->source->ptx &&
                              !is_loaded(other, device));
}

static cudaError_t link_and_load(DriverModule *module, DriverLink link, const Image *image, int device) {
    void *binary;
    size_t size;
    for (const Image *other = minicc_images(); other; other = other->next) {
        const MiniccImage *source = other->source;
        if (!loads_with(other, image, device)) continue;
        TRY(minicc_driver.cuLinkAddData(link, DRIVER_INPUT_PTX, (void *)source->ptx, strlen(source->ptx) + 1,
                                        source->source_name, 0, NULL, NULL));
    }
    TRY(minicc_driver.cuLinkComplete(link, &binary, &size));
    return minicc_driver.cuModuleLoadDataEx(module, binary, 0, NULL, NULL);
}

static cudaError_t compile(DriverModule *module, const Image *image, int device, Log *log) {
    if (!is_relocatable(image))
        return minicc_driver.cuModuleLoadDataEx(module, image->source->ptx, LOG_OPTION_COUNT, log->options,
                                                log->values);
    DriverLink link;
    TRY(minicc_driver.cuLinkCreate(LOG_OPTION_COUNT, log->options, log->values, &link));
    cudaError_t error = link_and_load(module, link, image, device);
    minicc_driver.cuLinkDestroy(link);
    return error;
}

static void load(const Image *image, int device) {
    Log log;
    DriverModule module = NULL;
    log_open(&log);
    cudaError_t error = compile(&module, image, device, &log);
    if (error != cudaSuccess)
        minicc_report("the driver could not load the kernels of %s: %s%s%s", image->source->source_name,
                      cudaGetErrorString(error), *log.text ? "\n" : "", log.text);
    for (Image *other = minicc_images(); other; other = other->next) {
        if (!loads_with(other, image, device)) continue;
        other->modules[device] = (Module){module, minicc_generation(device), error};
        if (strstr(other->source->ptx, "vprintf")) minicc_gpu_expect_output(device);
    }
}

static cudaError_t bind(const Symbol *symbol, int device, Binding *binding) {
    if (!is_loaded(symbol->image, device)) load(symbol->image, device);
    const Module *module = &symbol->image->modules[device];
    TRY(module->error);
    if (symbol->variable) {
        DriverAddress address;
        size_t size;
        cudaError_t error =
            minicc_driver.cuModuleGetGlobal(&address, &size, module->handle, symbol->variable->name);
        if (error == cudaSuccess) binding->address = pointer_at(address);
        return error == cudaErrorSymbolNotFound ? cudaErrorInvalidSymbol : error;
    }
    cudaFunction_t function;
    cudaError_t error = minicc_driver.cuModuleGetFunction(&function, module->handle, symbol->kernel->name);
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
    backend->bind = bind;
    backend->describe_kernel = describe_kernel;
    backend->set_kernel_attribute = set_kernel_attribute;
    backend->resident_blocks = resident_blocks;
}
