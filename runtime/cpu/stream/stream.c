// Streams on the CPU device: their handles, and the calls that wait for them.
#include "runtime/cpu/stream/stream.h"

#include <stdint.h>
#include <stdlib.h>

// A stream has the number of its queue. As they never move, a handle is checked with no lock.
static Stream *streams;
static pthread_key_t own_stream_key;
static atomic_ullong last_id;

static Stream *open_stream(unsigned flags) {
    Queue *queue = minicc_queue_open(!(flags & cudaStreamNonBlocking));
    if (!queue) return NULL;
    Stream *stream = &streams[minicc_queue_number(queue)];
    stream->queue = queue;
    stream->flags = flags;
    stream->id = ++last_id;
    stream->point.blocks_legacy = !(flags & cudaStreamNonBlocking);
    return stream;
}

static void close_stream(void *data) {
    Stream *stream = data;
    free(stream->attributes.values);
    stream->attributes.values = NULL;
    minicc_cpu_leave_capture(&stream->point);
    minicc_queue_close(stream->queue);
}

static Stream *own_stream(void) {
    Stream *stream = pthread_getspecific(own_stream_key);
    if (!stream && (stream = open_stream(cudaStreamDefault))) pthread_setspecific(own_stream_key, stream);
    return stream;
}

static bool was_created(cudaStream_t handle) {
    uintptr_t offset = (uintptr_t)handle - (uintptr_t)streams;
    return offset < MAX_QUEUES * sizeof *streams && offset % sizeof *streams == 0 && handle->has_handle;
}

cudaError_t minicc_cpu_find_stream(Stream **stream, cudaStream_t handle) {
    if (!handle || handle == cudaStreamLegacy)
        *stream = &streams[LEGACY_QUEUE];
    else if (handle == cudaStreamPerThread)
        *stream = own_stream();
    else
        *stream = was_created(handle) ? handle : NULL;
    return *stream ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

bool minicc_cpu_is_legacy(const Stream *stream) { return stream == &streams[LEGACY_QUEUE]; }

cudaError_t minicc_cpu_use_stream(Stream **stream, cudaStream_t handle) {
    TRY(minicc_cpu_find_stream(stream, handle));
    return minicc_cpu_is_legacy(*stream) ? minicc_cpu_check_call(CALL_IN_LEGACY_STREAM) : cudaSuccess;
}

cudaError_t minicc_cpu_use_uncaptured(Stream **stream, cudaStream_t handle) {
    TRY(minicc_cpu_use_stream(stream, handle));
    return minicc_cpu_forbid_capture(&(*stream)->point, cudaErrorStreamCaptureUnsupported);
}

static cudaError_t stream_create(cudaStream_t *handle, unsigned flags, int priority) {
    (void)priority;
    Stream *stream = open_stream(flags);
    if (!stream) return cudaErrorMemoryAllocation;
    stream->has_handle = true;
    *handle = stream;
    return cudaSuccess;
}

static cudaError_t stream_destroy(cudaStream_t handle) {
    if (!was_created(handle) || !atomic_exchange(&handle->has_handle, false))
        return cudaErrorInvalidResourceHandle;
    close_stream(handle);
    return cudaSuccess;
}

void minicc_cpu_destroy_streams(void) {
    for (size_t i = 0; i < minicc_queue_count(); i++) {
        minicc_cpu_leave_capture(&streams[i].point);
        stream_destroy(&streams[i]);
    }
}

static cudaError_t stream_synchronize(cudaStream_t handle) {
    Stream *stream;
    TRY(minicc_cpu_use_uncaptured(&stream, handle));
    TRY(minicc_cpu_check_call(CALL_UNSAFE));
    TRY(minicc_queue_wait(stream->queue));
    return minicc_cpu_outcome();
}

static cudaError_t stream_query(cudaStream_t handle) {
    Stream *stream;
    TRY(minicc_cpu_use_uncaptured(&stream, handle));
    TRY(minicc_cpu_check_call(CALL_UNSAFE));
    return minicc_queue_query(stream->queue) ? minicc_cpu_outcome() : cudaErrorNotReady;
}

static cudaError_t stream_flags(cudaStream_t handle, unsigned *flags) {
    Stream *stream;
    TRY(minicc_cpu_find_stream(&stream, handle));
    *flags = stream->flags;
    return cudaSuccess;
}

// A priority is clamped to the device's range, which has the one value 0.
static cudaError_t stream_priority(cudaStream_t handle, int *priority) {
    Stream *stream;
    *priority = 0;
    return minicc_cpu_find_stream(&stream, handle);
}

static cudaError_t stream_id(cudaStream_t handle, unsigned long long *id) {
    Stream *stream;
    TRY(minicc_cpu_find_stream(&stream, handle));
    *id = stream->id;
    return cudaSuccess;
}

static cudaError_t stream_device(cudaStream_t handle, int *device) {
    *device = 0;
    return minicc_cpu_find_stream(&(Stream *){0}, handle);
}

static cudaError_t find_for_attribute(Stream **stream, cudaStream_t handle, cudaLaunchAttributeID id) {
    TRY(minicc_cpu_find_stream(stream, handle));
    bool is_of_streams = id == cudaStreamAttributeAccessPolicyWindow ||
                         id == cudaStreamAttributeSynchronizationPolicy ||
                         (id >= cudaStreamAttributePriority && id <= cudaStreamAttributeMemSyncDomain);
    return is_of_streams ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t get_attribute(cudaStream_t handle, cudaLaunchAttributeID id,
                                 cudaLaunchAttributeValue *value) {
    Stream *stream;
    TRY(find_for_attribute(&stream, handle, id));
    *value = minicc_cpu_attribute(&stream->attributes, id);
    return cudaSuccess;
}

static cudaError_t set_attribute(cudaStream_t handle, cudaLaunchAttributeID id,
                                 const cudaLaunchAttributeValue *value) {
    Stream *stream;
    TRY(find_for_attribute(&stream, handle, id));
    return id == cudaStreamAttributePriority ? cudaSuccess
                                             : minicc_cpu_set_attribute(&stream->attributes, id, value);
}

static cudaError_t copy_attributes(cudaStream_t to_handle, cudaStream_t from_handle) {
    Stream *to, *from;
    TRY(minicc_cpu_find_stream(&to, to_handle));
    TRY(minicc_cpu_find_stream(&from, from_handle));
    return minicc_cpu_copy_attributes(&to->attributes, &from->attributes);
}

static cudaError_t priority_range(int *least, int *greatest) {
    *least = *greatest = 0;
    return cudaSuccess;
}

cudaError_t minicc_cpu_provide_streams(Backend *backend) {
    streams = calloc(MAX_QUEUES, sizeof *streams);
    if (!streams || !minicc_queue_start() || pthread_key_create(&own_stream_key, close_stream) != 0)
        return cudaErrorMemoryAllocation;
    streams[LEGACY_QUEUE].queue = minicc_queue_at(LEGACY_QUEUE);
    streams[LEGACY_QUEUE].id = ++last_id;
    backend->stream_create = stream_create;
    backend->stream_destroy = stream_destroy;
    backend->stream_synchronize = stream_synchronize;
    backend->stream_query = stream_query;
    backend->stream_flags = stream_flags;
    backend->stream_priority = stream_priority;
    backend->stream_id = stream_id;
    backend->stream_device = stream_device;
    backend->get_stream_attribute = get_attribute;
    backend->set_stream_attribute = set_attribute;
    backend->copy_stream_attributes = copy_attributes;
    backend->priority_range = priority_range;
    return cudaSuccess;
}
