// Events on the CPU device. Each call acts on the record that is the latest when it is made.
#include "runtime/cpu/stream/stream.h"

#include <stdlib.h>

typedef struct Stamp {
    Work work;
    Event *event;
    unsigned long long record;
} Stamp;

static cudaError_t check_event(cudaEvent_t event) {
    return minicc_cpu_is(event, OBJECT_EVENT) ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static void let_go(Event *event) {
    if (--event->holders == 0) free(event);
}

static void free_event(void *data) {
    Event *event = data;
    minicc_cpu_leave_capture(&event->point);
    let_go(event);
}

static cudaError_t event_create(cudaEvent_t *handle, unsigned flags) {
    Event *event = malloc(sizeof *event);
    if (!event) return cudaErrorMemoryAllocation;
    *event = (Event){.flags = flags, .holders = 1, .lock = PTHREAD_MUTEX_INITIALIZER};
    *handle = event;
    return minicc_cpu_track((Object){(char *)event, sizeof *event, OBJECT_EVENT, free_event});
}

static cudaError_t event_destroy(cudaEvent_t event) {
    return minicc_cpu_destroy(event, OBJECT_EVENT) ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static Record latest(Event *event) {
    pthread_mutex_lock(&event->lock);
    Record record = event->latest;
    pthread_mutex_unlock(&event->lock);
    return record;
}

// The parts of a record become known one by one, and those of an earlier record count for nothing.
static void note(Event *event, Record part) {
    pthread_mutex_lock(&event->lock);
    Record *record = &event->latest;
    if (part.number > record->number) *record = part;
    if (part.number == record->number && part.time) record->time = part.time;
    if (part.number == record->number && part.mark.queue) record->mark = part.mark;
    pthread_mutex_unlock(&event->lock);
}

static void stamp_time(Work *work) {
    const Stamp *stamp = (Stamp *)work;
    note(stamp->event, (Record){.number = stamp->record, .time = __minicc_cpu_clock()});
    let_go(stamp->event);
}

static cudaError_t give_stamp(Event *event, Queue *queue, Record *record) {
    Stamp *stamp = malloc(sizeof *stamp);
    if (!stamp) return cudaErrorMemoryAllocation;
    *stamp = (Stamp){{.run = stamp_time}, event, record->number};
    event->holders++;
    cudaError_t error = minicc_queue_give(queue, &stamp->work, &record->mark);
    if (error != cudaSuccess) event->holders--;
    return error;
}

static cudaError_t capture_as_node(Stream *stream, CommandKind kind, Event *event) {
    return stream->point.capture ? minicc_cpu_capture(stream, &(Command){kind, .event = event})
                                 : cudaErrorIllegalState;
}

static cudaError_t event_record(cudaEvent_t event, cudaStream_t handle, unsigned flags) {
    Stream *stream;
    TRY(check_event(event));
    TRY(minicc_cpu_use_stream(&stream, handle));
    if (flags == cudaEventRecordExternal) return capture_as_node(stream, COMMAND_RECORD, event);
    Record record = {.number = ++event->records};
    minicc_cpu_leave_capture(&event->point);
    if (stream->point.capture)
        TRY(minicc_cpu_capture_record(event, stream));
    else if (minicc_queue_is_clear(stream->queue))
        record.time = __minicc_cpu_clock();
    else
        TRY(give_stamp(event, stream->queue, &record));
    note(event, record);
    return cudaSuccess;
}

static bool was_queued(Record record) { return record.time || record.mark.queue; }

static cudaError_t stream_wait(cudaStream_t handle, cudaEvent_t event, unsigned flags) {
    Stream *stream;
    TRY(check_event(event));
    TRY(minicc_cpu_use_stream(&stream, handle));
    if (flags == cudaEventWaitExternal) return capture_as_node(stream, COMMAND_WAIT, event);
    if (event->point.capture)
        return minicc_cpu_is_legacy(stream)
                   ? minicc_cpu_forbid_capture(&event->point, cudaErrorStreamCaptureImplicit)
                   : minicc_cpu_capture_wait(stream, event);
    Record record = latest(event);
    if (was_queued(record)) TRY(minicc_cpu_forbid_capture(&stream->point, cudaErrorStreamCaptureIsolation));
    return minicc_queue_follow(stream->queue, record.mark);
}

static cudaError_t check_uncaptured(cudaEvent_t event) {
    TRY(check_event(event));
    return minicc_cpu_forbid_capture(&event->point, cudaErrorCapturedEvent);
}

static cudaError_t event_synchronize(cudaEvent_t event) {
    TRY(check_uncaptured(event));
    TRY(minicc_cpu_check_call(CALL_UNSAFE));
    TRY(minicc_mark_wait(latest(event).mark));
    return minicc_cpu_outcome();
}

static cudaError_t event_query(cudaEvent_t event) {
    TRY(check_uncaptured(event));
    TRY(minicc_cpu_check_call(CALL_UNSAFE));
    return minicc_mark_query(latest(event).mark) ? minicc_cpu_outcome() : cudaErrorNotReady;
}

static cudaError_t read_timed(Record *record, cudaEvent_t event) {
    TRY(check_uncaptured(event));
    *record = latest(event);
    return was_queued(*record) && !(event->flags & cudaEventDisableTiming) ? cudaSuccess
                                                                           : cudaErrorInvalidResourceHandle;
}

static cudaError_t event_elapsed(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    Record first, second;
    TRY(read_timed(&first, start));
    TRY(read_timed(&second, end));
    if (!first.time || !second.time) return cudaErrorNotReady;
    *milliseconds = (float)((double)(long long)(second.time - first.time) / 1e6);
    return cudaSuccess;
}

void minicc_cpu_provide_events(Backend *backend) {
    backend->stream_wait = stream_wait;
    backend->event_create = event_create;
    backend->event_destroy = event_destroy;
    backend->event_record = event_record;
    backend->event_synchronize = event_synchronize;
    backend->event_query = event_query;
    backend->event_elapsed = event_elapsed;
}
