// GPUs and their primary contexts, which NVIDIA's libraries share with us.
#include "runtime/gpu/gpu.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
    int handle;
    DriverContext context; // null until retained
    atomic_bool may_print;
} gpus[MAX_DEVICES];

int minicc_gpu_handle(int device) { return gpus[device].handle; }

cudaError_t minicc_gpu_context(int device, DriverContext *context) {
    cudaError_t error = cudaSuccess;
    pthread_mutex_lock(&lock);
    *context = gpus[device].context;
    if (!*context) error = minicc_driver.cuDevicePrimaryCtxRetain(context, gpus[device].handle);
    if (error == cudaSuccess) gpus[device].context = *context;
    pthread_mutex_unlock(&lock);
    return error;
}

static cudaError_t activate(int device) {
    DriverContext context;
    TRY(minicc_gpu_context(device, &context));
    return minicc_driver.cuCtxSetCurrent(context);
}

void minicc_gpu_expect_output(int device) { gpus[device].may_print = true; }

// The driver prints a kernel's output only when the host waits for it.
static void flush_output(int device) {
    if (gpus[device].may_print && activate(device) == cudaSuccess) minicc_driver.cuCtxSynchronize();
}

static void flush_at_exit(void) {
    for (int device = 0; device < MAX_DEVICES; device++) flush_output(device);
    // Destructors that run later must find the thread's own device active.
    minicc_select_device(minicc_device());
}

static cudaError_t reset(int device) {
    flush_output(device);
    gpus[device].may_print = false;
    pthread_mutex_lock(&lock);
    if (gpus[device].context) minicc_driver.cuDevicePrimaryCtxRelease(gpus[device].handle);
    gpus[device].context = NULL;
    cudaError_t error = minicc_driver.cuDevicePrimaryCtxReset(gpus[device].handle);
    pthread_mutex_unlock(&lock);
    return error;
}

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

static cudaError_t find_devices(Backend *backend) {
    TRY(minicc_driver.cuInit(0));
    TRY(minicc_driver.cuDriverGetVersion(&backend->driver_version));
    TRY(minicc_driver.cuDeviceGetCount(&backend->device_count));
    if (backend->device_count > MAX_DEVICES) backend->device_count = MAX_DEVICES;
    for (int device = 0; device < backend->device_count; device++)
        TRY(minicc_driver.cuDeviceGet(&gpus[device].handle, device));
    return backend->device_count ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t minicc_gpu_open(Backend *backend, char *reason, size_t reason_size) {
    TRY(minicc_gpu_load_driver(reason, reason_size));
    *backend = (Backend){
        .is_gpu = true,
        .identify = identify,
        .attribute = get_attribute,
        .get_flags = get_flags,
        .set_flags = set_flags,
        .activate = activate,
        .reset = reset,
        .synchronize = minicc_driver.cuCtxSynchronize,
        .get_limit = minicc_driver.cuCtxGetLimit,
        .set_limit = minicc_driver.cuCtxSetLimit,
    };
    minicc_gpu_provide_memory(backend);
    minicc_gpu_provide_kernels(backend);
    minicc_gpu_provide_streams(backend);
    cudaError_t error = find_devices(backend);
    if (error != cudaSuccess) snprintf(reason, reason_size, "%s", cudaGetErrorString(error));
    // Registered after cuInit, it runs before the driver's own handler shuts the driver down.
    else
        atexit(flush_at_exit);
    return error;
}
