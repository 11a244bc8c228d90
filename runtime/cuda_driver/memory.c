// Memory on a GPU.
#include "runtime/cuda_driver/cuda_driver.h"

static cudaError_t allocate(void **pointer, size_t size, MemoryKind kind, unsigned flags) {
    DriverAddress address;
    if (kind == MEMORY_PINNED) return minicc_driver.cuMemHostAlloc(pointer, size, flags);
    TRY(kind == MEMORY_MANAGED ? minicc_driver.cuMemAllocManaged(&address, size, flags)
                               : minicc_driver.cuMemAlloc(&address, size));
    *pointer = pointer_at(address);
    return cudaSuccess;
}

static cudaError_t release(void *pointer) { return minicc_driver.cuMemFree(address_of(pointer)); }

static cudaError_t allocate_in_stream(void **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
    DriverAddress address;
    TRY(pool ? CALL_IF_THERE(cuMemAllocFromPoolAsync, &address, size, pool, stream)
             : minicc_driver.cuMemAllocAsync(&address, size, stream));
    *pointer = pointer_at(address);
    return cudaSuccess;
}

static cudaError_t release_in_stream(void *pointer, cudaStream_t stream) {
    return minicc_driver.cuMemFreeAsync(address_of(pointer), stream);
}

static cudaError_t describe_pointer(struct cudaPointerAttributes *attributes, const void *pointer) {
    unsigned type = 0, managed = 0;
    struct cudaPointerAttributes found = {0};
    unsigned questions[] = {DRIVER_POINTER_TYPE, DRIVER_POINTER_IS_MANAGED, DRIVER_POINTER_DEVICE,
                            DRIVER_POINTER_ON_DEVICE, DRIVER_POINTER_ON_HOST};
    void *answers[] = {&type, &managed, &found.device, (void *)&found.devicePointer,
                       (void *)&found.hostPointer};
    TRY(minicc_driver.cuPointerGetAttributes(sizeof questions / sizeof *questions, questions, answers,
                                             address_of(pointer)));
    if (!type) return cudaSuccess;
    found.type = type == DRIVER_HOST ? cudaMemoryTypeHost : cudaMemoryTypeDevice;
    if (managed) found.type = cudaMemoryTypeManaged;
    *attributes = found;
    return cudaSuccess;
}

static cudaError_t bytes_from(size_t *size, const void *pointer) {
    DriverAddress start;
    TRY(minicc_driver.cuMemGetAddressRange(&start, size, address_of(pointer)));
    *size -= address_of(pointer) - start;
    return cudaSuccess;
}

static cudaError_t describe_range(void *value, size_t value_size, enum cudaMemRangeAttribute attribute,
                                  const void *pointer, size_t size) {
    return CALL_IF_THERE(cuMemRangeGetAttribute, value, value_size, attribute, address_of(pointer), size);
}

void minicc_gpu_provide_memory(Backend *backend) {
    backend->bytes_from = bytes_from;
    backend->pinned_flags = minicc_driver.cuMemHostGetFlags;
    backend->describe_range = describe_range;
    backend->allocate = allocate;
    backend->release = release;
    backend->release_pinned = minicc_driver.cuMemFreeHost;
    backend->allocate_in_stream = allocate_in_stream;
    backend->release_in_stream = release_in_stream;
    backend->pin = minicc_driver.cuMemHostRegister;
    backend->unpin = minicc_driver.cuMemHostUnregister;
    backend->describe_pointer = describe_pointer;
    backend->memory_info = minicc_driver.cuMemGetInfo;
}
