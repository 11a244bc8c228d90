// The runtime API as kernels call it (minicc/device/runtime.h). Most calls are the host's, with the last
// error of the kernel's thread in the place of the host thread's.
#include "runtime/cpu/execute/execute.h"
#include "runtime/include/minicc/cpu_check.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static cudaError_t *last_error(void) {
    Worker *worker = minicc_worker;
    const unsigned *index = worker->state->thread_index, *size = worker->state->block_size;
    if (!worker->has_errors) memset(worker->errors, 0, sizeof worker->errors);
    worker->has_errors = true;
    return &worker->errors[(index[2] * size[1] + index[1]) * size[0] + index[0]];
}

static void exchange_errors(void) { *last_error() = minicc_exchange_last_error(*last_error()); }

#define CALL(Result, name, parameters, work) \
    Result __minicc_cpu_##name parameters;   \
    Result __minicc_cpu_##name parameters {  \
        exchange_errors();                   \
        Result result = (work);              \
        exchange_errors();                   \
        return result;                       \
    }
#define AS_ON_HOST(name, parameters, ...) CALL(cudaError_t, name, parameters, name(__VA_ARGS__))
#define OWN(name, parameters, work) CALL(cudaError_t, name, parameters, minicc_record(work))

// ---- Launches ----

typedef struct Search {
    const void *address, *handle;
    const MiniccKernel *kernel;
} Search;

static bool has_kernel(const Image *image, void *data) {
    Search *search = data;
    const MiniccSide *side = image->source->sides[0];
    for (unsigned i = 0; side->cpu && i < side->kernel_count && !search->kernel; i++)
        if (side->cpu->kernels[i].address == search->address)
            *search = (Search){search->address, key_of_kernel(side, i), &side->kernels[i]};
    return search->kernel;
}

static Search find_kernel(const void *address) {
    Search search = {.address = address};
    if (address) minicc_find_image(has_kernel, &search);
    return search;
}

static size_t parameters_size(const MiniccKernel *kernel) {
    const MiniccParameter *last =
        kernel->parameter_count ? &kernel->parameters[kernel->parameter_count - 1] : NULL;
    return last ? last->offset + last->size : 0;
}

// It precedes a buffer of parameters.
typedef struct Order {
    _Alignas(PARAMETER_ALIGNMENT) Search target;
    dim3 grid, block;
    unsigned shared_size;
} Order;

static void free_buffer(void *buffer) {
    minicc_check_forget(buffer);
    free((Order *)buffer - 1);
}

static void *create_buffer(const Order *order, size_t size) {
    size = round_up(size + 1, sizeof *order);
    Order *whole = size <= MAX_PARAMETER_BYTES + sizeof *order
                       ? aligned_alloc(_Alignof(Order), sizeof *order + size)
                       : NULL;
    if (whole) *whole = *order;
    if (whole && minicc_cpu_track((Object){(char *)(whole + 1), size, OBJECT_DEVICE_MEMORY, free_buffer}) ==
                     cudaSuccess)
        return whole + 1;
    minicc_record(cudaErrorMemoryAllocation);
    return NULL;
}

static void *begin_launch(const Order *order) {
    if (order->target.kernel) return create_buffer(order, parameters_size(order->target.kernel));
    minicc_record(cudaErrorInvalidDeviceFunction);
    return NULL;
}

static size_t buffer_size(const char *buffer) {
    Object object = minicc_cpu_object_at(buffer);
    return object.start == buffer && object.destroy == free_buffer ? object.size : 0;
}

static cudaError_t launch_with(const Order *order, char *buffer, size_t size, cudaStream_t stream) {
    const MiniccKernel *kernel = order->target.kernel;
    if (!kernel) return cudaErrorInvalidDeviceFunction;
    if (size < parameters_size(kernel)) return cudaErrorInvalidValue;
    void *arguments[kernel->parameter_count + 1];
    for (unsigned i = 0; i < kernel->parameter_count; i++)
        arguments[i] = buffer + kernel->parameters[i].offset;
    return cudaLaunchKernel(order->target.handle, order->grid, order->block, arguments, order->shared_size,
                            stream);
}

// Without an order, the buffer has its own.
static cudaError_t launch(const Order *order, char *buffer, cudaStream_t stream) {
    size_t size = buffer_size(buffer);
    if (!order && !size) return cudaErrorInvalidValue;
    cudaError_t error = launch_with(order ? order : (Order *)buffer - 1, buffer, size, stream);
    if (size) minicc_cpu_destroy(buffer, OBJECT_DEVICE_MEMORY);
    return error;
}

// ---- Memory, streams and events ----

static cudaError_t allocate(void **pointer, size_t size) {
    if (!pointer) return cudaErrorInvalidValue;
    *pointer = minicc_check_is_on() ? __minicc_check_malloc(size) : __minicc_cpu_malloc(size);
    minicc_check_transfer((void *)pointer, NULL, sizeof *pointer);
    return *pointer ? cudaSuccess : cudaErrorMemoryAllocation;
}

static cudaError_t release(void *pointer) {
    (minicc_check_is_on() ? __minicc_check_free : __minicc_cpu_free)(pointer);
    return cudaSuccess;
}

// Streams and events are only numbers, as children.c explains. Each may be made only with one flag.
static cudaError_t create_handle(void *handle, bool has_flag) {
    static atomic_uintptr_t last = FIRE_AND_FORGET_STREAM;
    if (!handle || !has_flag) return cudaErrorInvalidValue;
    uintptr_t number = ++last;
    memcpy(handle, &number, sizeof number);
    minicc_check_transfer(handle, NULL, sizeof number);
    return cudaSuccess;
}

static cudaError_t check_created(const void *handle) {
    return (uintptr_t)handle > FIRE_AND_FORGET_STREAM ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static cudaError_t check_event(cudaEvent_t event, cudaStream_t stream) {
    bool takes_events = (uintptr_t)stream != TAIL_STREAM && (uintptr_t)stream != FIRE_AND_FORGET_STREAM;
    return takes_events ? check_created(event) : cudaErrorInvalidValue;
}

// clang-format off
#define SHAPE dim3 grid, dim3 block, unsigned shared_size
CALL(void *, cudaGetParameterBuffer, (size_t alignment, size_t size), ((void)alignment, create_buffer(&(Order){0}, size)))
CALL(void *, cudaGetParameterBufferV2, (void *kernel, SHAPE), begin_launch(&(Order){find_kernel(kernel), grid, block, shared_size}))
OWN(cudaLaunchDevice, (void *kernel, void *buffer, SHAPE, cudaStream_t stream),
    launch(&(Order){find_kernel(kernel), grid, block, shared_size}, buffer, stream))
OWN(cudaLaunchDeviceV2, (void *buffer, cudaStream_t stream), launch(NULL, buffer, stream))

OWN(cudaMalloc, (void **pointer, size_t size), allocate(pointer, size))
OWN(cudaFree, (void *pointer), release(pointer))
OWN(cudaStreamCreateWithFlags, (cudaStream_t *stream, unsigned flags), create_handle((void *)stream, flags == cudaStreamNonBlocking))
OWN(cudaStreamDestroy, (cudaStream_t stream), check_created(stream))
OWN(cudaStreamWaitEvent, (cudaStream_t stream, cudaEvent_t event), check_event(event, stream))
OWN(cudaEventCreateWithFlags, (cudaEvent_t *event, unsigned flags), create_handle((void *)event, flags == cudaEventDisableTiming))
OWN(cudaEventRecord, (cudaEvent_t event, cudaStream_t stream), check_event(event, stream))
OWN(cudaEventRecordWithFlags, (cudaEvent_t event, cudaStream_t stream), check_event(event, stream))
OWN(cudaEventDestroy, (cudaEvent_t event), check_created(event))

// No graph here was made ready for these.
OWN(cudaGraphLaunch, (void), cudaErrorNotSupported)
OWN(cudaGraphKernelNodeSetParam, (void), cudaErrorNotSupported)
OWN(cudaGraphKernelNodeSetEnabled, (void), cudaErrorNotSupported)
OWN(cudaGraphKernelNodeSetGridDim, (void), cudaErrorNotSupported)
OWN(cudaGraphKernelNodeUpdatesApply, (void), cudaErrorNotSupported)

CALL(const char *, cudaGetErrorName, (cudaError_t error), cudaGetErrorName(error))
CALL(const char *, cudaGetErrorString, (cudaError_t error), cudaGetErrorString(error))
AS_ON_HOST(cudaGetLastError, (void))
AS_ON_HOST(cudaPeekAtLastError, (void))
AS_ON_HOST(cudaGetDevice, (int *device), device)
AS_ON_HOST(cudaGetDeviceCount, (int *count), count)
AS_ON_HOST(cudaRuntimeGetVersion, (int *version), version)
AS_ON_HOST(cudaDeviceGetAttribute, (int *value, cudaDeviceAttr attribute, int device), value, attribute, device)
AS_ON_HOST(cudaDeviceGetLimit, (size_t *value, enum cudaLimit limit), value, limit)
AS_ON_HOST(cudaDeviceGetCacheConfig, (enum cudaFuncCache *choice), choice)
AS_ON_HOST(cudaDeviceGetSharedMemConfig, (enum cudaSharedMemConfig *choice), choice)
AS_ON_HOST(cudaFuncGetAttributes, (struct cudaFuncAttributes *attributes, const void *kernel), attributes, find_kernel(kernel).handle)
#define OCCUPANCY int *blocks, const void *kernel, int threads, size_t shared_size
AS_ON_HOST(cudaOccupancyMaxActiveBlocksPerMultiprocessor, (OCCUPANCY), blocks, find_kernel(kernel).handle, threads, shared_size)
AS_ON_HOST(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, (OCCUPANCY, unsigned flags),
           blocks, find_kernel(kernel).handle, threads, shared_size, flags)
AS_ON_HOST(cudaMemcpyAsync, (void *to, const void *from, size_t size, enum cudaMemcpyKind kind, cudaStream_t stream),
           to, from, size, kind, stream)
AS_ON_HOST(cudaMemcpy2DAsync, (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                               size_t height, enum cudaMemcpyKind kind, cudaStream_t stream),
           to, to_pitch, from, from_pitch, width, height, kind, stream)
AS_ON_HOST(cudaMemcpy3DAsync, (const struct cudaMemcpy3DParms *copy, cudaStream_t stream), copy, stream)
AS_ON_HOST(cudaMemsetAsync, (void *to, int value, size_t size, cudaStream_t stream), to, value, size, stream)
AS_ON_HOST(cudaMemset2DAsync, (void *to, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream),
           to, pitch, value, width, height, stream)
AS_ON_HOST(cudaMemset3DAsync, (struct cudaPitchedPtr to, int value, struct cudaExtent extent, cudaStream_t stream),
           to, value, extent, stream)
// clang-format on

void __minicc_cpu_cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value);
void __minicc_cpu_cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value) {
    minicc_cpu_set_condition(handle, value);
}
