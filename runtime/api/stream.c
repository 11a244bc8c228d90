// Streams, and host functions that run in them.
#include "runtime/core/core.h"

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
    REQUIRE(stream && flags <= cudaStreamNonBlocking);
    return ON_DEVICE(minicc_backend.stream_create(stream, flags, priority));
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return ON_DEVICE(minicc_backend.stream_destroy(stream));
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return ON_DEVICE(minicc_backend.stream_synchronize(stream));
}

cudaError_t cudaStreamQuery(cudaStream_t stream) { return ON_DEVICE(minicc_backend.stream_query(stream)); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    REQUIRE(flags <= cudaEventWaitExternal);
    return ON_DEVICE(minicc_backend.stream_wait(stream, event, flags));
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
    REQUIRE(flags);
    return ON_DEVICE(minicc_backend.stream_flags(stream, flags));
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
    REQUIRE(priority);
    return ON_DEVICE(minicc_backend.stream_priority(stream, priority));
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) {
    REQUIRE(id);
    return OFFER(stream_id, stream, id);
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) {
    REQUIRE(device);
    return ON_DEVICE(minicc_backend.stream_device(stream, device));
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID id,
                                   cudaLaunchAttributeValue *value) {
    REQUIRE(value);
    return OFFER(get_stream_attribute, stream, id, value);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID id,
                                   const cudaLaunchAttributeValue *value) {
    REQUIRE(value);
    return ON_DEVICE(minicc_backend.set_stream_attribute(stream, id, value));
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
    return OFFER(copy_stream_attributes, to, from);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    int unwanted;
    return ON_DEVICE(
        minicc_backend.priority_range(least ? least : &unwanted, greatest ? greatest : &unwanted));
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    REQUIRE(function);
    Command command = {.kind = COMMAND_HOST, .host = {function, data}};
    return ON_DEVICE(minicc_backend.submit(&command, stream));
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) {
    REQUIRE(callback && flags == 0);
    return ON_DEVICE(minicc_backend.stream_callback(stream, callback, data, flags));
}
