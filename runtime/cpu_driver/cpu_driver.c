// A libcuda.so.1 for the CPU device. Libraries ask the driver itself about devices, streams and memory, and
// this answers from the process's runtime. It has no modules, so the runtime never takes it for a GPU's.
#include "runtime/include/cuda_runtime_api.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef const char *Context;
static const char the_context;

#define GIVE(place, value) ((place) ? (*(place) = (value), cudaSuccess) : cudaErrorInvalidValue)

static cudaError_t valid_if(bool holds) { return holds ? cudaSuccess : cudaErrorInvalidValue; }

static cudaError_t check_context(Context context) {
    return context == &the_context ? cudaSuccess : cudaErrorDeviceUninitialized;
}

static cudaError_t get_name(char *name, int size, int device) {
    struct cudaDeviceProp properties;
    cudaError_t error = valid_if(name && size > 0) ?: cudaGetDeviceProperties(&properties, device);
    if (!error) snprintf(name, size, "%s", properties.name);
    return error;
}

// Each byte of the value is a column of its own.
static cudaError_t fill(char *memory, unsigned value, size_t size, size_t count, cudaStream_t stream) {
    cudaError_t error = valid_if((size_t)memory % size == 0);
    for (size_t i = 0; !error && i < size; i++)
        error = cudaMemset2DAsync(memory + i, size, (int)(value >> 8 * i & 0xff), 1, count, stream);
    return error;
}

static cudaError_t give_attribute(const struct cudaPointerAttributes *facts, int attribute, void *value) {
    enum { CONTEXT = 1, MEMORY_TYPE, DEVICE_POINTER, HOST_POINTER, IS_MANAGED = 8, DEVICE, POOL = 17 };
    bool is_managed = facts->type == cudaMemoryTypeManaged;
    switch (attribute) {
    case CONTEXT: return GIVE((Context *)value, facts->type ? &the_context : NULL);
    case MEMORY_TYPE: return GIVE((unsigned *)value, is_managed ? cudaMemoryTypeDevice : facts->type);
    case DEVICE_POINTER: return GIVE((void **)value, facts->devicePointer);
    case HOST_POINTER: return GIVE((void **)value, facts->hostPointer);
    case IS_MANAGED: return GIVE((unsigned *)value, is_managed);
    case DEVICE: return GIVE((int *)value, facts->device);
    case POOL: return GIVE((void **)value, NULL); // the runtime API doesn't tell
    default: return cudaErrorNotSupported;
    }
}

static cudaError_t describe_pointer(unsigned count, const int *attributes, void **values, const void *pointer,
                                    bool must_be_known) {
    struct cudaPointerAttributes facts;
    cudaError_t error = valid_if(attributes && values) ?: cudaPointerGetAttributes(&facts, pointer);
    if (!error && must_be_known) error = valid_if(facts.type != cudaMemoryTypeUnregistered);
    for (unsigned i = 0; !error && i < count; i++) error = give_attribute(&facts, attributes[i], values[i]);
    return error;
}

static cudaError_t find_call(const char *name, void **function, int version, unsigned long long flags,
                             int *status);

// A driver's error doesn't become the runtime's last one.
#define CALL(name, suffix, parameters, action)                                   \
    __attribute__((visibility("default"))) cudaError_t name##suffix parameters { \
        bool was_clear = cudaPeekAtLastError() == cudaSuccess;                   \
        cudaError_t error = (action);                                            \
        if (error && was_clear) cudaGetLastError();                              \
        return error;                                                            \
    }
#include "runtime/cpu_driver/calls.def"
#undef CALL

static cudaError_t find_call(const char *name, void **function, int version, unsigned long long flags,
                             int *status) {
    enum { FOUND, NOT_FOUND, PER_THREAD_STREAM = 2, FIRST_WITH_GREEN_STREAMS = 12050 };
    static const struct {
        const char *name;
        void *function;
    } calls[] = {
#define CALL(name, suffix, ...) {#name, (void *)name##suffix},
#include "runtime/cpu_driver/calls.def"
#undef CALL
    };
    if (!name || !function || version > CUDART_VERSION) return cudaErrorInvalidValue;
    if (flags & PER_THREAD_STREAM) return cudaErrorNotSupported;
    if (!strcmp(name, "cuStreamGetCtx") && version >= FIRST_WITH_GREEN_STREAMS) name = "cuStreamGetCtx_v2";
    *function = NULL;
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        if (!strcmp(name, calls[i].name)) *function = calls[i].function;
    if (status) *status = *function ? FOUND : NOT_FOUND;
    return cudaSuccess;
}
