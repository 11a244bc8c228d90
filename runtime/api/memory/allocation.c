// Allocating and freeing. An empty allocation is a null pointer, and freeing that does nothing.
#include "runtime/core/core.h"

#include <stdint.h>

// Enough for a pitched allocation to be a texture on any GPU.
enum { PITCH_ALIGNMENT = 512 };

static cudaError_t allocate(void **pointer, size_t size, MemoryKind kind, unsigned flags) {
    REQUIRE(pointer);
    *pointer = NULL;
    return ON_DEVICE(size ? minicc_backend.allocate(pointer, size, kind, flags) : cudaSuccess);
}

cudaError_t cudaMalloc(void **pointer, size_t size) { return allocate(pointer, size, MEMORY_DEVICE, 0); }

cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned flags) {
    REQUIRE(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
    return allocate(pointer, size, MEMORY_MANAGED, flags);
}

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags) {
    REQUIRE(!(flags & ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined)));
    return allocate(pointer, size, MEMORY_PINNED, flags);
}

cudaError_t cudaMallocHost(void **pointer, size_t size) { return cudaHostAlloc(pointer, size, 0); }

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *result, struct cudaExtent extent) {
    REQUIRE(result);
    size_t pitch = round_up(extent.width, PITCH_ALIGNMENT), size;
    *result = (struct cudaPitchedPtr){NULL, pitch, extent.width, extent.height};
    if (pitch < extent.width || __builtin_mul_overflow(pitch, extent.height, &size) ||
        __builtin_mul_overflow(size, extent.depth, &size))
        return minicc_record(cudaErrorMemoryAllocation);
    return cudaMalloc(&result->ptr, size);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
    REQUIRE(pointer && pitch);
    struct cudaPitchedPtr result;
    cudaError_t error = cudaMalloc3D(&result, (struct cudaExtent){width, height, 1});
    *pointer = result.ptr;
    *pitch = result.pitch;
    return error;
}

cudaError_t cudaFree(void *pointer) {
    return ON_DEVICE(pointer ? minicc_backend.release(pointer) : cudaSuccess);
}

cudaError_t cudaFreeHost(void *pointer) {
    return ON_DEVICE(pointer ? minicc_backend.release_pinned(pointer) : cudaSuccess);
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags) {
    REQUIRE(pointer && size && size <= UINTPTR_MAX - (uintptr_t)pointer &&
            flags < 2 * cudaHostRegisterReadOnly);
    return ON_DEVICE(minicc_backend.pin(pointer, size, flags));
}

cudaError_t cudaHostUnregister(void *pointer) { return ON_DEVICE(minicc_backend.unpin(pointer)); }

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer) {
    REQUIRE(attributes);
    *attributes =
        (struct cudaPointerAttributes){.device = cudaInvalidDeviceId, .hostPointer = (void *)pointer};
    return ON_DEVICE(minicc_backend.describe_pointer(attributes, pointer));
}

cudaError_t cudaHostGetDevicePointer(void **result, void *pointer, unsigned flags) {
    struct cudaPointerAttributes attributes;
    REQUIRE(result && flags == 0);
    TRY(cudaPointerGetAttributes(&attributes, pointer));
    REQUIRE(attributes.hostPointer && attributes.devicePointer);
    *result = attributes.devicePointer;
    return cudaSuccess;
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *pointer) {
    REQUIRE(flags);
    return OFFER(pinned_flags, flags, pointer);
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
    size_t unwanted;
    return ON_DEVICE(
        minicc_backend.memory_info(available ? available : &unwanted, total ? total : &unwanted));
}
