// The record of calls; devices, contexts and memory.
#include "tests/runtime/stand_in/stand_in.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A device's handle differs from its number, so that taking one for the other shows.
enum { DEVICE_COUNT = 2, FIRST_HANDLE = 100, MEMORY_SIZE = 1 << 30, TRACE_SIZE = 4096 };

struct CUctx_st {
    int device;
    atomic_bool is_alive;
};

// Each retained context is a new one, so that whatever outlives a reset shows too.
static struct CUctx_st contexts[64];
static atomic_uint context_count;
static _Atomic DriverContext primary[DEVICE_COUNT];
static atomic_bool is_initialized;
static _Atomic cudaError_t kernel_failure;
static _Thread_local DriverContext current;
static _Thread_local char trace[TRACE_SIZE], answer[TRACE_SIZE];

void stand_in_note(const char *format, ...) {
    char call[TRACE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call, sizeof call, format, arguments);
    va_end(arguments);
    if (getenv("STAND_IN_TRACE")) fprintf(stderr, "%s\n", call);
    size_t used = strlen(trace);
    snprintf(trace + used, sizeof trace - used, "%s%.1024s", used ? "; " : "", call);
}

const char *stand_in_calls(void) {
    memcpy(answer, trace, sizeof trace);
    *trace = 0;
    return answer;
}

void stand_in_require(bool condition, const char *format, ...) {
    if (condition) return;
    va_list arguments;
    va_start(arguments, format);
    fputs("libcuda stand-in: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    abort();
}

DriverContext stand_in_context(const char *call) {
    stand_in_require(current && current->is_alive, "%s without a live context", call);
    return current;
}

void stand_in_fail_kernel(cudaError_t error) { kernel_failure = error; }

static int device_of(int handle) {
    stand_in_require(is_initialized, "a call before cuInit");
    stand_in_require(handle >= FIRST_HANDLE && handle < FIRST_HANDLE + DEVICE_COUNT, "%d is no device",
                     handle);
    return handle - FIRST_HANDLE;
}

static int device_count(void) {
    const char *wish = getenv("STAND_IN_DEVICES");
    return wish ? (int)strtol(wish, NULL, 10) : DEVICE_COUNT;
}

cudaError_t cuInit(unsigned flags) {
    stand_in_require(!flags && !atomic_exchange(&is_initialized, true), "cuInit twice, or with flags");
    stand_in_note("cuInit");
    return device_count() ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t cuDriverGetVersion(int *version) {
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cuDeviceGetCount(int *count) {
    *count = device_count();
    return cudaSuccess;
}

cudaError_t cuDeviceGet(int *handle, int device) {
    *handle = FIRST_HANDLE + device_of(FIRST_HANDLE + device);
    return cudaSuccess;
}

cudaError_t cuDeviceGetName(char *name, int size, int handle) {
    snprintf(name, (size_t)size, "stand-in %d", device_of(handle));
    return cudaSuccess;
}

cudaError_t cuDeviceGetUuid_v2(struct CUuuid_st *uuid, int handle) {
    memset(uuid, device_of(handle), sizeof *uuid);
    return cudaSuccess;
}

cudaError_t cuDeviceTotalMem_v2(size_t *size, int handle) {
    *size = (size_t)MEMORY_SIZE << device_of(handle);
    return cudaSuccess;
}

// The value says which attribute of which device was asked for.
cudaError_t cuDeviceGetAttribute(int *value, unsigned attribute, int handle) {
    *value = 1000 * device_of(handle) + (int)attribute;
    return cudaSuccess;
}

cudaError_t cuDeviceCanAccessPeer(int *can, int handle, int peer) {
    *can = device_of(handle) != device_of(peer);
    return cudaSuccess;
}

cudaError_t cuDevicePrimaryCtxRetain(DriverContext *context, int handle) {
    int device = device_of(handle);
    stand_in_require(!primary[device], "the context of device %d is retained twice", device);
    *context = &contexts[context_count++ % (sizeof contexts / sizeof *contexts)];
    (*context)->device = device;
    (*context)->is_alive = true;
    primary[device] = *context;
    stand_in_note("cuDevicePrimaryCtxRetain(%d)", device);
    return cudaSuccess;
}

cudaError_t cuDevicePrimaryCtxRelease_v2(int handle) {
    DriverContext context = atomic_exchange(&primary[device_of(handle)], NULL);
    stand_in_require(context, "a context is released that isn't retained");
    context->is_alive = false;
    stand_in_note("cuDevicePrimaryCtxRelease(%d)", context->device);
    return cudaSuccess;
}

cudaError_t cuDevicePrimaryCtxReset_v2(int handle) {
    stand_in_note("cuDevicePrimaryCtxReset(%d)", device_of(handle));
    return cudaSuccess;
}

cudaError_t cuCtxSetCurrent(DriverContext context) {
    current = context;
    stand_in_note("cuCtxSetCurrent(%d)", stand_in_context(__func__)->device);
    return cudaSuccess;
}

cudaError_t cuCtxSynchronize(void) {
    stand_in_note("cuCtxSynchronize(%d)", stand_in_context(__func__)->device);
    return atomic_exchange(&kernel_failure, cudaSuccess);
}

static void *pointer_at(DriverAddress address) { return (void *)(size_t)address; }

cudaError_t cuMemAlloc_v2(DriverAddress *address, size_t size) {
    stand_in_require(size, "cuMemAlloc of nothing");
    stand_in_note("cuMemAlloc(%zu) on %d", size, stand_in_context(__func__)->device);
    *address = size <= MEMORY_SIZE ? (size_t)calloc(1, size) : 0;
    return *address ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t cuMemAllocManaged(DriverAddress *address, size_t size, unsigned flags) {
    stand_in_require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost,
                     "bad flags for managed memory");
    return cuMemAlloc_v2(address, size);
}

cudaError_t cuMemFree_v2(DriverAddress address) {
    stand_in_context(__func__);
    stand_in_note("cuMemFree");
    free(pointer_at(address));
    return cudaSuccess;
}

static cudaError_t copy(const char *call, void *to, const void *from, size_t size) {
    stand_in_context(call);
    stand_in_note("%s(%zu)", call, size);
    memmove(to, from, size);
    return cudaSuccess;
}

cudaError_t cuMemcpyHtoD_v2(DriverAddress to, const void *from, size_t size) {
    return copy("cuMemcpyHtoD", pointer_at(to), from, size);
}

cudaError_t cuMemcpyDtoH_v2(void *to, DriverAddress from, size_t size) {
    return copy("cuMemcpyDtoH", to, pointer_at(from), size);
}

cudaError_t cuMemcpy3D_v2(const DriverCopy *box) {
    stand_in_context(__func__);
    stand_in_note("cuMemcpy3D(%zux%zux%zu, type %u pitch %zu to type %u pitch %zu)", box->extent.width,
                  box->extent.height, box->extent.depth, box->from.memory_type, box->from.pitch,
                  box->to.memory_type, box->to.pitch);
    return cudaSuccess;
}

cudaError_t cuMemcpyPeer(DriverAddress to, DriverContext to_context, DriverAddress from,
                         DriverContext from_context, size_t size) {
    stand_in_note("from %d to %d", from_context->device, to_context->device);
    return copy("cuMemcpyPeer", pointer_at(to), pointer_at(from), size);
}
