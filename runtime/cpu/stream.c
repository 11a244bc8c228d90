// Streams and events on the CPU device. As work is done when it is given, they only keep time and captures.
#include "runtime/cpu/graph.h"

#include <stdlib.h>

Stream *minicc_cpu_stream(cudaStream_t handle) {
    static Stream legacy;
    static _Thread_local Stream per_thread;
    if (!handle || handle == cudaStreamLegacy) return &legacy;
    if (handle == cudaStreamPerThread) return &per_thread;
    return minicc_cpu_is(handle, OBJECT_STREAM) ? handle : NULL;
}

static cudaError_t find(Stream **stream, cudaStream_t handle) {
    *stream = minicc_cpu_stream(handle);
    return *stream ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static cudaError_t submit(const Command *command, cudaStream_t handle) {
    Stream *stream;
    TRY(find(&stream, handle));
    TRY(minicc_cpu_check(command));
    if (stream->point.capture) return minicc_cpu_capture(stream, command, NULL);
    minicc_cpu_execute(command);
    return command->blocking && command->kind == COMMAND_COPY ? minicc_cpu_synchronize() : cudaSuccess;
}

static cudaError_t allocate_in_stream(void **pointer, size_t size, cudaStream_t handle) {
    Stream *stream;
    TRY(find(&stream, handle));
    return minicc_backend.allocate(pointer, size, MEMORY_DEVICE, 0);
}

static cudaError_t release_in_stream(void *pointer, cudaStream_t handle) {
    Stream *stream;
    TRY(find(&stream, handle));
    if (!minicc_cpu_is(pointer, OBJECT_DEVICE_MEMORY)) return cudaErrorInvalidValue;
    if (stream->point.capture) return minicc_cpu_capture(stream, &(Command){.kind = COMMAND_EMPTY}, pointer);
    minicc_cpu_destroy(pointer, OBJECT_DEVICE_MEMORY);
    return cudaSuccess;
}

static void free_stream(void *handle) {
    minicc_cpu_leave_capture(&((Stream *)handle)->point);
    free(handle);
}

static cudaError_t stream_create(cudaStream_t *handle, unsigned flags, int priority) {
    (void)priority;
    Stream *stream = calloc(1, sizeof *stream);
    if (!stream) return cudaErrorMemoryAllocation;
    stream->flags = flags;
    *handle = stream;
    return minicc_cpu_track((Object){(char *)stream, sizeof *stream, OBJECT_STREAM, free_stream});
}

static cudaError_t stream_destroy(cudaStream_t handle) {
    return minicc_cpu_destroy(handle, OBJECT_STREAM) ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static cudaError_t stream_synchronize(cudaStream_t handle) {
    Stream *stream;
    TRY(find(&stream, handle));
    TRY(minicc_cpu_forbid_capture(&stream->point, cudaErrorStreamCaptureUnsupported));
    return minicc_cpu_synchronize();
}

static cudaError_t stream_callback(cudaStream_t handle, cudaStreamCallback_t callback, void *data,
                                   unsigned flags) {
    (void)flags;
    Stream *stream;
    TRY(find(&stream, handle));
    TRY(minicc_cpu_forbid_capture(&stream->point, cudaErrorStreamCaptureUnsupported));
    callback(handle, minicc_cpu_synchronize(), data);
    return cudaSuccess;
}

static cudaError_t check_event(cudaEvent_t event) {
    return minicc_cpu_is(event, OBJECT_EVENT) ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static cudaError_t stream_wait(cudaStream_t handle, cudaEvent_t event, unsigned flags) {
    (void)flags;
    Stream *stream;
    TRY(find(&stream, handle));
    TRY(check_event(event));
    if (event->point.capture && stream == minicc_cpu_stream(NULL))
        return minicc_cpu_forbid_capture(&event->point, cudaErrorStreamCaptureImplicit);
    return event->point.capture ? minicc_cpu_capture_wait(stream, event) : cudaSuccess;
}

static cudaError_t stream_flags(cudaStream_t handle, unsigned *flags) {
    Stream *stream;
    TRY(find(&stream, handle));
    *flags = stream->flags;
    return cudaSuccess;
}

// A priority is clamped to the device's range, which has the one value 0.
static cudaError_t stream_priority(cudaStream_t handle, int *priority) {
    Stream *stream;
    *priority = 0;
    return find(&stream, handle);
}

static cudaError_t priority_range(int *least, int *greatest) {
    *least = *greatest = 0;
    return cudaSuccess;
}

static void free_event(void *event) {
    minicc_cpu_leave_capture(&((Event *)event)->point);
    free(event);
}

static cudaError_t event_create(cudaEvent_t *handle, unsigned flags) {
    Event *event = calloc(1, sizeof *event);
    if (!event) return cudaErrorMemoryAllocation;
    event->flags = flags;
    *handle = event;
    return minicc_cpu_track((Object){(char *)event, sizeof *event, OBJECT_EVENT, free_event});
}

static cudaError_t event_destroy(cudaEvent_t event) {
    return minicc_cpu_destroy(event, OBJECT_EVENT) ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static cudaError_t event_record(cudaEvent_t event, cudaStream_t handle) {
    Stream *stream;
    TRY(find(&stream, handle));
    TRY(check_event(event));
    if (stream->point.capture) return minicc_cpu_capture_record(event, stream);
    minicc_cpu_leave_capture(&event->point);
    event->time = __minicc_cpu_clock();
    return cudaSuccess;
}

static cudaError_t event_synchronize(cudaEvent_t event) {
    TRY(check_event(event));
    TRY(minicc_cpu_forbid_capture(&event->point, cudaErrorCapturedEvent));
    return minicc_cpu_synchronize();
}

static cudaError_t check_timed(cudaEvent_t event) {
    TRY(check_event(event));
    return event->time && !(event->flags & cudaEventDisableTiming) ? cudaSuccess
                                                                   : cudaErrorInvalidResourceHandle;
}

static cudaError_t event_elapsed(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    TRY(check_timed(start));
    TRY(check_timed(end));
    *milliseconds = (float)((double)(long long)(end->time - start->time) / 1e6);
    return cudaSuccess;
}

void minicc_cpu_provide_streams(Backend *backend) {
    backend->submit = submit;
    backend->allocate_in_stream = allocate_in_stream;
    backend->release_in_stream = release_in_stream;
    backend->stream_create = stream_create;
    backend->stream_destroy = stream_destroy;
    backend->stream_synchronize = backend->stream_query = stream_synchronize;
    backend->stream_wait = stream_wait;
    backend->stream_callback = stream_callback;
    backend->stream_flags = stream_flags;
    backend->stream_priority = stream_priority;
    backend->priority_range = priority_range;
    backend->event_create = event_create;
    backend->event_destroy = event_destroy;
    backend->event_record = event_record;
    backend->event_synchronize = backend->event_query = event_synchronize;
    backend->event_elapsed = event_elapsed;
}
