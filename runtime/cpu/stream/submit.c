// Giving work to a stream, and when the host then waits (CUDA Runtime API, "API synchronization behavior").
#include "runtime/cpu/stream/stream.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STAGED_BYTES = 64 << 20 };

typedef struct CommandWork {
    Work work;
    Command command;
    size_t staged_size;
    char data[]; // a launch's parameters, or the staged source of a copy
} CommandWork;

static atomic_size_t staged_bytes;

static void run_command(Work *work) {
    const CommandWork *given = (CommandWork *)work;
    minicc_cpu_execute(&given->command);
    if (given->staged_size) staged_bytes -= given->staged_size;
}

static CommandWork *wrap(const Command *command, size_t data_size) {
    CommandWork *work = malloc(sizeof *work + data_size);
    if (work)
        *work = (CommandWork){{.run = run_command, .calls_host = command->kind == COMMAND_HOST}, *command, 0};
    return work;
}

static cudaError_t give(Queue *queue, const Command *command, bool waits) {
    Mark end;
    CommandWork *work = wrap(command, 0);
    if (!work) return cudaErrorMemoryAllocation;
    work->work.is_awaited = waits;
    TRY(minicc_queue_give(queue, &work->work, &end));
    return waits ? minicc_mark_wait(end) : cudaSuccess;
}

static cudaError_t give_and_wait(Queue *queue, const Command *command) {
    // Once given, the work would use the caller's memory even if the wait were refused.
    TRY(minicc_mark_wait((Mark){0}));
    TRY(give(queue, command, true));
    return minicc_cpu_outcome();
}

static cudaError_t give_launch(Queue *queue, const Command *command) {
    size_t size = command->launch.parameters_size;
    CommandWork *work = wrap(command, PARAMETER_ALIGNMENT + size);
    if (!work) return cudaErrorMemoryAllocation;
    char *parameters = work->data + (-(uintptr_t)work->data & (PARAMETER_ALIGNMENT - 1));
    work->command.launch.parameters = memcpy(parameters, command->launch.parameters, size);
    return minicc_queue_give(queue, &work->work, NULL);
}

// The caller may change pageable memory as soon as the call returns. A copy that needn't wait its turn, or
// that is too large to set aside, is made at once.
static cudaError_t give_staged(Queue *queue, const Command *command) {
    struct cudaExtent box = command->copy.extent;
    size_t size = box.width * box.height * box.depth;
    bool is_staged = !minicc_queue_is_clear(queue) && staged_bytes + size <= MAX_STAGED_BYTES;
    CommandWork *work = is_staged ? wrap(command, size) : NULL;
    if (!work) return give_and_wait(queue, command);
    CopyEnd stage = {.pointer = work->data, .pitch = box.width, .rows = box.height};
    minicc_cpu_copy(&(Copy){.to = stage, .from = command->copy.from, .extent = box});
    work->command.copy.from = stage;
    staged_bytes += work->staged_size = size;
    cudaError_t error = minicc_queue_give(queue, &work->work, NULL);
    if (error != cudaSuccess) staged_bytes -= size;
    return error;
}

// OBJECT_NONE is pageable memory.
static ObjectKind kind_of(const CopyEnd *end) {
    return end->array ? OBJECT_DEVICE_MEMORY : minicc_cpu_memory_at(end->pointer).kind;
}

static bool is_on_device(ObjectKind kind) {
    return kind == OBJECT_DEVICE_MEMORY || kind == OBJECT_MANAGED_MEMORY;
}

static cudaError_t give_copy(Queue *queue, const Command *command) {
    ObjectKind to = kind_of(&command->copy.to), from = kind_of(&command->copy.from);
    bool waits = command->blocking ? to != OBJECT_DEVICE_MEMORY || from != OBJECT_DEVICE_MEMORY
                                   : to == OBJECT_NONE || (!is_on_device(to) && !is_on_device(from));
    if (waits) return give_and_wait(queue, command);
    return from == OBJECT_NONE ? give_staged(queue, command) : give(queue, command, false);
}

static cudaError_t capture(Stream *stream, Command command) { return minicc_cpu_capture(stream, &command); }

// A grid's dependents may start before it ends, but needn't. So the events that stand for that follow it.
static cudaError_t submit_launch(const Command *command, Stream *stream, cudaStream_t handle) {
    const Launch *launch = &command->launch;
    const cudaLaunchAttribute *attributes = launch->attributes;
    for (unsigned i = 0; i < launch->attribute_count; i++)
        if (attributes[i].id == cudaLaunchAttributeDeviceUpdatableKernelNode &&
            attributes[i].val.deviceUpdatableKernelNode.deviceUpdatable)
            return cudaErrorNotSupported;
    TRY(stream->point.capture ? capture(stream, *command) : give_launch(stream->queue, command));
    for (unsigned i = 0; i < launch->attribute_count; i++)
        if (event_of_attribute(&attributes[i]))
            TRY(minicc_backend.event_record(event_of_attribute(&attributes[i]), handle, 0));
    return cudaSuccess;
}

static cudaError_t submit(const Command *command, cudaStream_t handle) {
    if (minicc_cpu_is_in_kernel()) return minicc_cpu_submit_child(command, handle);
    Stream *stream;
    TRY(minicc_cpu_use_stream(&stream, handle));
    TRY(minicc_cpu_check(command));
    if (command->kind == COMMAND_LAUNCH) return submit_launch(command, stream, handle);
    if (stream->point.capture) return capture(stream, *command);
    if (command->kind == COMMAND_COPY) return give_copy(stream->queue, command);
    bool waits = command->kind == COMMAND_FILL && command->blocking &&
                 minicc_cpu_memory_at(command->fill.dst).kind != OBJECT_DEVICE_MEMORY;
    return waits ? give_and_wait(stream->queue, command) : give(stream->queue, command, false);
}

typedef struct Callback {
    Work work;
    cudaStreamCallback_t function;
    cudaStream_t stream;
    void *data;
} Callback;

// Unlike a host function, it is called after a failure too.
static void call_back(Work *work) {
    const Callback *callback = (Callback *)work;
    if (!minicc_cpu_enter_host_function()) return;
    callback->function(callback->stream, minicc_cpu_outcome(), callback->data);
    minicc_cpu_leave_host_function();
}

static cudaError_t stream_callback(cudaStream_t handle, cudaStreamCallback_t function, void *data,
                                   unsigned flags) {
    (void)flags;
    Stream *stream;
    TRY(minicc_cpu_use_uncaptured(&stream, handle));
    Callback *callback = malloc(sizeof *callback);
    if (!callback) return cudaErrorMemoryAllocation;
    *callback = (Callback){{.run = call_back, .calls_host = true}, function, handle, data};
    return minicc_queue_give(stream->queue, &callback->work, NULL);
}

static cudaError_t allocate_in_stream(void **pointer, size_t size, cudaMemPool_t pool, cudaStream_t handle) {
    Stream *stream;
    TRY(minicc_cpu_use_stream(&stream, handle));
    if (!stream->point.capture) return minicc_cpu_allocate_from(pointer, size, pool);
    Command command = {COMMAND_ALLOCATE, .allocation = {{cudaMemAllocationTypePinned,
                                                         .location.type = cudaMemLocationTypeDevice},
                                                        .bytesize = size}};
    TRY(minicc_cpu_capture(stream, &command));
    *pointer = command.allocation.dptr;
    return cudaSuccess;
}

typedef struct Release {
    Work work;
    void *memory;
    ObjectKind kind;
    Lease *lease; // if a graph allocated it
} Release;

static void run_release(Work *work) {
    const Release *release = (Release *)work;
    if (release->lease)
        minicc_lease_let_go(release->lease);
    else
        minicc_cpu_destroy_condemned(release->memory, release->kind);
}

static cudaError_t release_in_stream(void *pointer, cudaStream_t handle) {
    Stream *stream;
    TRY(minicc_cpu_use_stream(&stream, handle));
    const Provenance *provenance = minicc_cpu_provenance(pointer);
    if (!provenance) return cudaErrorInvalidValue;
    if (stream->point.capture) return capture(stream, (Command){COMMAND_FREE, .freed = pointer});
    Release wanted = {{.run = run_release},
                      pointer,
                      provenance->pool ? minicc_cpu_object_at(pointer).kind : OBJECT_DEVICE_MEMORY,
                      minicc_lease_at(pointer)};
    if (!(wanted.lease ? minicc_lease_end(wanted.lease) : minicc_cpu_condemn(pointer, wanted.kind)))
        return cudaErrorInvalidValue;
    if (minicc_queue_is_clear(stream->queue)) {
        run_release(&wanted.work);
        return cudaSuccess;
    }
    Release *release = malloc(sizeof *release);
    if (!release) return cudaErrorMemoryAllocation;
    *release = wanted;
    return minicc_queue_give(stream->queue, &release->work, NULL);
}

void minicc_cpu_provide_submission(Backend *backend) {
    backend->submit = submit;
    backend->stream_callback = stream_callback;
    backend->allocate_in_stream = allocate_in_stream;
    backend->release_in_stream = release_in_stream;
}
