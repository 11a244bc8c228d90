// Advice on managed memory, which changes speed and never results.
#include "runtime/api/memory/memory.h"

// The host is a device too.
static cudaError_t find_location(struct cudaMemLocation location, int *device) {
    *device = location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
    if (location.type == cudaMemLocationTypeInvalid) return cudaErrorInvalidValue;
    return *device == cudaCpuDeviceId ? cudaSuccess : check_device_number(*device);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location) {
    int device = cudaCpuDeviceId;
    REQUIRE(pointer && advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy);
    if (advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy)
        TRY(WITH_BACKEND(find_location(location, &device)));
    return HINT(advise, pointer, size, advice, device);
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
    int device = cudaCpuDeviceId;
    REQUIRE(pointer && flags == 0);
    TRY(WITH_BACKEND(find_location(location, &device)));
    return HINT(prefetch, pointer, size, device, stream);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size, unsigned flags) {
    return HINT(attach, stream, pointer, size, flags);
}

cudaError_t cudaMemDiscardBatchAsync(void **pointers, size_t *sizes, size_t count, unsigned long long flags,
                                     cudaStream_t stream) {
    REQUIRE(pointers && sizes && count && flags == 0);
    for (size_t i = 0; i < count; i++) TRY(HINT(discard, pointers[i], sizes[i], stream));
    return cudaSuccess;
}

cudaError_t cudaMemPrefetchBatchAsync(void **pointers, size_t *sizes, size_t count,
                                      struct cudaMemLocation *locations, size_t *firsts,
                                      size_t location_count, unsigned long long flags, cudaStream_t stream) {
    REQUIRE(pointers && sizes && locations && flags == 0 && divides_batch(firsts, location_count, count));
    for (size_t i = 0, run = 0; i < count; i++) {
        run += run + 1 < location_count && firsts[run + 1] == i;
        TRY(cudaMemPrefetchAsync(pointers[i], sizes[i], locations[run], 0, stream));
    }
    return cudaSuccess;
}

cudaError_t cudaMemDiscardAndPrefetchBatchAsync(void **pointers, size_t *sizes, size_t count,
                                                struct cudaMemLocation *locations, size_t *firsts,
                                                size_t location_count, unsigned long long flags,
                                                cudaStream_t stream) {
    REQUIRE(locations && divides_batch(firsts, location_count, count));
    TRY(cudaMemDiscardBatchAsync(pointers, sizes, count, flags, stream));
    return cudaMemPrefetchBatchAsync(pointers, sizes, count, locations, firsts, location_count, flags,
                                     stream);
}

cudaError_t cudaMemRangeGetAttribute(void *value, size_t value_size, enum cudaMemRangeAttribute attribute,
                                     const void *pointer, size_t size) {
    REQUIRE(value && size && attribute >= cudaMemRangeAttributeReadMostly &&
            attribute <= cudaMemRangeAttributeLastPrefetchLocationId);
    REQUIRE(attribute == cudaMemRangeAttributeAccessedBy ? value_size && value_size % sizeof(int) == 0
                                                         : value_size == sizeof(int));
    return OFFER(describe_range, value, value_size, attribute, pointer, size);
}

cudaError_t cudaMemRangeGetAttributes(void **values, size_t *value_sizes,
                                      enum cudaMemRangeAttribute *attributes, size_t count,
                                      const void *pointer, size_t size) {
    REQUIRE(values && value_sizes && attributes);
    for (size_t i = 0; i < count; i++)
        TRY(cudaMemRangeGetAttribute(values[i], value_sizes[i], attributes[i], pointer, size));
    return cudaSuccess;
}
