// What a program asks of the driver itself: its entry points, its notices, and libraries of code.
#include "runtime/cuda_driver/cuda_driver.h"

static cudaError_t find_call(const char *name, void **call, int version, unsigned long flags,
                             enum cudaDriverEntryPointQueryResult *result) {
    if (minicc_driver.cuGetProcAddress_v2)
        return minicc_driver.cuGetProcAddress_v2(name, call, version, flags, result);
    TRY(CALL_IF_THERE(cuGetProcAddress, name, call, version, flags));
    if (result && *call) *result = cudaDriverEntryPointSuccess;
    return cudaSuccess;
}

static cudaError_t watch_device(int device, cudaAsyncCallback callback, void *data,
                                cudaAsyncCallbackHandle_t *handle) {
    return CALL_IF_THERE(cuDeviceRegisterAsyncNotification, minicc_gpu_handle(device), callback, data,
                         handle);
}

static cudaError_t unwatch_device(int device, cudaAsyncCallbackHandle_t handle) {
    return CALL_IF_THERE(cuDeviceUnregisterAsyncNotification, minicc_gpu_handle(device), handle);
}

static cudaError_t library_variable(void **pointer, size_t *size, cudaLibrary_t library, const char *name,
                                    bool is_managed) {
    DriverAddress address;
    TRY(is_managed ? CALL_IF_THERE(cuLibraryGetManaged, &address, size, library, name)
                   : CALL_IF_THERE(cuLibraryGetGlobal, &address, size, library, name));
    if (pointer) *pointer = pointer_at(address);
    return cudaSuccess;
}

// Only a library has kernels that belong to no context. Any other image's function serves for launches.
static cudaError_t kernel_of(cudaKernel_t *kernel, const Symbol *symbol, void *code) {
    DriverLibrary library = minicc_gpu_library(symbol->image);
    *kernel = code;
    return library ? CALL_IF_THERE(cuLibraryGetKernel, kernel, library, symbol->kernel->name) : cudaSuccess;
}

static cudaError_t set_kernel_attribute(cudaKernel_t kernel, enum cudaFuncAttribute attribute, int value,
                                        int device) {
    if (CALL_IF_THERE(cuKernelGetFunction, &(cudaFunction_t){0}, kernel) == cudaSuccess)
        return CALL_IF_THERE(cuKernelSetAttribute, attribute, value, kernel, minicc_gpu_handle(device));
    return device == minicc_device()
               ? minicc_driver.cuFuncSetAttribute((cudaFunction_t)kernel, attribute, value)
               : cudaErrorInvalidDevice;
}

void minicc_gpu_provide_services(Backend *backend) {
    backend->driver = (DriverBackend){
        .find_call = find_call,
        .find_table = minicc_driver.cuGetExportTable,
        .flush_remote_writes = minicc_driver.cuFlushGPUDirectRDMAWrites,
        .watch_device = watch_device,
        .unwatch_device = unwatch_device,
        .watch_log = minicc_driver.cuLogsRegisterCallback,
        .unwatch_log = minicc_driver.cuLogsUnregisterCallback,
        .end_of_log = minicc_driver.cuLogsCurrent,
        .write_log = minicc_driver.cuLogsDumpToFile,
        .read_log = minicc_driver.cuLogsDumpToMemory,
        .load_library = minicc_driver.cuLibraryLoadData,
        .load_library_file = minicc_driver.cuLibraryLoadFromFile,
        .unload_library = minicc_driver.cuLibraryUnload,
        .library_kernel = minicc_driver.cuLibraryGetKernel,
        .count_kernels = minicc_driver.cuLibraryGetKernelCount,
        .list_kernels = minicc_driver.cuLibraryEnumerateKernels,
        .library_variable = library_variable,
        .library_function = minicc_driver.cuLibraryGetUnifiedFunction,
        .kernel_of = kernel_of,
        .kernel_name = minicc_driver.cuFuncGetName,
        .kernel_parameter = minicc_driver.cuFuncGetParamInfo,
        .set_kernel_attribute = set_kernel_attribute,
    };
}
