// The GPUs, and the start of their back end.
#include "runtime/cuda_driver/cuda_driver.h"

#include <stdio.h>
#include <stdlib.h>

static struct {
    int handle;
    unsigned architecture;
} gpus[MAX_DEVICES];

int minicc_gpu_handle(int device) { return gpus[device].handle; }

unsigned minicc_gpu_architecture(int device) { return gpus[device].architecture; }

static cudaError_t identify(int device, cudaDeviceProp *properties) {
    int handle = gpus[device].handle;
    TRY(minicc_driver.cuDeviceGetName(properties->name, sizeof properties->name, handle));
    TRY(minicc_driver.cuDeviceGetUuid(&properties->uuid, handle));
    return minicc_driver.cuDeviceTotalMem(&properties->totalGlobalMem, handle);
}

static cudaError_t get_attribute(int device, cudaDeviceAttr attribute, int *value) {
    return minicc_driver.cuDeviceGetAttribute(value, attribute, gpus[device].handle);
}

static cudaError_t get_flags(int device, unsigned *flags) {
    int active;
    return minicc_driver.cuDevicePrimaryCtxGetState(gpus[device].handle, flags, &active);
}

static cudaError_t set_flags(int device, unsigned flags) {
    return minicc_driver.cuDevicePrimaryCtxSetFlags(gpus[device].handle, flags);
}

static cudaError_t host_atomics(unsigned *capabilities, const enum cudaAtomicOperation *operations,
                                unsigned count, int device) {
    return CALL_IF_THERE(cuDeviceGetHostAtomicCapabilities, capabilities, operations, count,
                         gpus[device].handle);
}

static cudaError_t find_device(int device) {
    int major, minor;
    TRY(minicc_driver.cuDeviceGet(&gpus[device].handle, device));
    TRY(get_attribute(device, cudaDevAttrComputeCapabilityMajor, &major));
    TRY(get_attribute(device, cudaDevAttrComputeCapabilityMinor, &minor));
    gpus[device].architecture = (unsigned)(major * 10 + minor);
    return cudaSuccess;
}

static cudaError_t find_devices(Backend *backend) {
    TRY(minicc_driver.cuInit(0));
    TRY(minicc_driver.cuDriverGetVersion(&backend->driver_version));
    TRY(minicc_driver.cuDeviceGetCount(&backend->device_count));
    if (backend->device_count > MAX_DEVICES) backend->device_count = MAX_DEVICES;
    for (int device = 0; device < backend->device_count; device++) TRY(find_device(device));
    return backend->device_count ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t minicc_gpu_open(Backend *backend, char *reason, size_t reason_size) {
    TRY(minicc_gpu_load_driver(reason, reason_size));
    *backend = (Backend){
        .lack = cudaErrorCallRequiresNewerDriver,
        .host_atomics = host_atomics,
        .identify = identify,
        .attribute = get_attribute,
        .get_flags = get_flags,
        .set_flags = set_flags,
        .synchronize = minicc_driver.cuCtxSynchronize,
        .get_limit = minicc_driver.cuCtxGetLimit,
        .set_limit = minicc_driver.cuCtxSetLimit,
    };
    minicc_gpu_provide_contexts(backend);
    minicc_gpu_provide_memory(backend);
    minicc_gpu_provide_kernels(backend);
    minicc_gpu_provide_streams(backend);
    minicc_gpu_provide_textures(backend);
    minicc_gpu_provide_graphs(backend);
    minicc_gpu_provide_nodes(backend);
    minicc_gpu_provide_captures(backend);
    minicc_gpu_provide_pools(backend);
    minicc_gpu_provide_services(backend);
    minicc_gpu_provide_hints(backend);
    minicc_gpu_provide_sharing(backend);
    cudaError_t error = find_devices(backend);
    if (error != cudaSuccess) snprintf(reason, reason_size, "%s", cudaGetErrorString(error));
    // Registered after cuInit, it runs before the driver's own handler shuts the driver down.
    else
        atexit(minicc_gpu_flush_output);
    return error;
}
