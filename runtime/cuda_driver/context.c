// The driver's contexts. As NVIDIA's runtime does, we work in whichever is current on the thread, and choose
// a device's primary context only if none is (cuda_runtime_api.h, "Interactions with the CUDA Driver API").
#include "runtime/cuda_driver/cuda_driver.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GpuContext *_Atomic contexts;
static GpuContext *primaries[MAX_DEVICES];

static GpuContext *find(DriverContext handle) {
    GpuContext *context = contexts;
    while (context && context->handle != handle) context = context->next;
    return context;
}

// The lock must be held.
static cudaError_t find_or_add(DriverContext handle, int device, GpuContext **context) {
    if ((*context = find(handle))) return cudaSuccess;
    if (!(*context = malloc(sizeof **context))) return cudaErrorMemoryAllocation;
    **context =
        (GpuContext){.common = {.device = device, .generation = 1}, .next = contexts, .handle = handle};
    contexts = *context;
    return cudaSuccess;
}

// The lock must be held.
static cudaError_t retain(int device) {
    if (primaries[device] && primaries[device]->is_retained) return cudaSuccess;
    DriverContext handle;
    TRY(minicc_driver.cuDevicePrimaryCtxRetain(&handle, minicc_gpu_handle(device)));
    TRY(find_or_add(handle, device, &primaries[device]));
    primaries[device]->is_primary = primaries[device]->is_retained = true;
    return cudaSuccess;
}

// The lock must be held.
static void release(GpuContext *primary) {
    if (primary->is_retained)
        minicc_driver.cuDevicePrimaryCtxRelease(minicc_gpu_handle(primary->common.device));
    primary->is_retained = false;
}

cudaError_t minicc_gpu_primary_context(int device, DriverContext *handle) {
    pthread_mutex_lock(&lock);
    cudaError_t error = retain(device);
    *handle = error == cudaSuccess ? primaries[device]->handle : NULL;
    pthread_mutex_unlock(&lock);
    return error;
}

static cudaError_t prepare(int device) { return minicc_gpu_primary_context(device, &(DriverContext){0}); }

static cudaError_t activate(int device) {
    DriverContext handle;
    TRY(minicc_gpu_primary_context(device, &handle));
    return minicc_driver.cuCtxSetCurrent(handle);
}

static int current_device(int otherwise) {
    DriverContext handle = NULL;
    int device_handle;
    if (minicc_backend.device_count == 1 || minicc_driver.cuCtxGetCurrent(&handle) || !handle)
        return otherwise;
    const GpuContext *known = find(handle);
    if (known && known->is_primary) return known->common.device;
    if (!minicc_driver.cuCtxGetDevice || minicc_driver.cuCtxGetDevice(&device_handle)) return otherwise;
    for (int device = 0; device < minicc_backend.device_count; device++)
        if (minicc_gpu_handle(device) == device_handle) return device;
    return otherwise;
}

cudaError_t minicc_gpu_stream_device(cudaStream_t stream, int *device) {
    DriverContext own = gpu_context(minicc_context())->handle, of_stream;
    *device = 0;
    if (minicc_backend.device_count == 1) return minicc_driver.cuStreamGetFlags(stream, &(unsigned){0});
    TRY(CALL_IF_THERE(cuStreamGetCtx, stream, &of_stream));
    TRY(minicc_driver.cuCtxSetCurrent(of_stream));
    *device = current_device(0);
    return minicc_driver.cuCtxSetCurrent(own);
}

static cudaError_t read_id(const GpuContext *context, unsigned long long *id) {
    *id = context->id;
    return minicc_driver.cuCtxGetId ? minicc_driver.cuCtxGetId(context->handle, id) : cudaSuccess;
}

// A primary context that was reset, by us or through the driver API, stays current but must be retained anew.
static cudaError_t revive(GpuContext *primary, unsigned long long *id) {
    pthread_mutex_lock(&lock);
    if (read_id(primary, id) != cudaSuccess) release(primary);
    cudaError_t error = retain(primary->common.device);
    pthread_mutex_unlock(&lock);
    TRY(error);
    TRY(minicc_driver.cuCtxSetCurrent(primary->handle));
    return read_id(primary, id);
}

// The program may have destroyed the context, and made another that got its handle.
static cudaError_t check_identity(GpuContext *context) {
    unsigned long long id;
    cudaError_t error = read_id(context, &id);
    if (context->is_primary && (error == cudaErrorContextIsDestroyed || !context->is_retained))
        error = revive(context, &id);
    if (error != cudaSuccess || id == context->id) return error;
    pthread_mutex_lock(&lock);
    if (id != context->id) {
        context->common.device = current_device(context->common.device);
        context_renew(&context->common);
        context->id = id;
    }
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

static cudaError_t enter(int device, DeviceContext **entered) {
    DriverContext handle;
    TRY(minicc_driver.cuCtxGetCurrent(&handle));
    if (!handle) {
        TRY(activate(device));
        TRY(minicc_driver.cuCtxGetCurrent(&handle));
    }
    GpuContext *context = gpu_context(*entered);
    if (!context || context->handle != handle) {
        pthread_mutex_lock(&lock);
        cudaError_t error = find_or_add(handle, current_device(device), &context);
        pthread_mutex_unlock(&lock);
        TRY(error);
        *entered = &context->common;
    }
    return check_identity(context);
}

static bool is_alive(const GpuContext *context) {
    unsigned long long id;
    return read_id(context, &id) == cudaSuccess && id == context->id;
}

bool minicc_gpu_is_alive(const Binding *binding) {
    return binding_is_current(binding) && is_alive(gpu_context(binding->context));
}

// The driver prints a kernel's output only when the host waits for it.
static void flush_output(GpuContext *context) {
    DriverContext previous;
    if (!context->may_print || !is_alive(context) || minicc_driver.cuCtxGetCurrent(&previous)) return;
    if (minicc_driver.cuCtxSetCurrent(context->handle) == cudaSuccess) minicc_driver.cuCtxSynchronize();
    minicc_driver.cuCtxSetCurrent(previous);
}

// The program's own contexts are its to wait for, and may be gone.
void minicc_gpu_flush_output(void) {
    for (GpuContext *context = contexts; context; context = context->next)
        if (context->is_primary) flush_output(context);
}

// Retaining it first tells us its handle, which another library may have made current.
static cudaError_t reset(int device) {
    pthread_mutex_lock(&lock);
    if (primaries[device] || retain(device) == cudaSuccess) {
        GpuContext *primary = primaries[device];
        flush_output(primary);
        primary->may_print = false;
        release(primary);
        context_renew(&primary->common);
    }
    cudaError_t error = minicc_driver.cuDevicePrimaryCtxReset(minicc_gpu_handle(device));
    pthread_mutex_unlock(&lock);
    return error;
}

void minicc_gpu_provide_contexts(Backend *backend) {
    backend->prepare = prepare;
    backend->activate = activate;
    backend->enter = enter;
    backend->current_device = current_device;
    backend->reset = reset;
}
