// A queue holds its commands back until the events that they wait for have ended, and then gives them to its
// stream. A stream can't do that waiting: a user event that is never set would block every release of memory.
// The work is done by a thread that waits for one of the commands, or else by the queue's own.
#include "opencl/core/core.h"
#include "runtime/cpu/cpu.h"

#include <errno.h>
#include <time.h>

enum { LONGEST_BATCH = 256, IDLE_SECONDS = 1 };

void *task_create(size_t size, cudaError_t (*submit)(Task *task, cl_command_queue queue), size_t most_held) {
    size = round_up(size, sizeof(void *));
    Task *task = calloc(1, size + most_held * sizeof(void *));
    if (task) *task = (Task){submit, (void **)((char *)task + size), 0};
    return task;
}

void task_destroy(Task *task) {
    for (size_t i = 0; task && i < task->held_count; i++) handle_drop(task->held[i]);
    free(task);
}

static bool is_in_order(cl_command_queue queue) {
    return !(queue->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

static bool is_ready(cl_event command) {
    for (cl_uint i = 0; i < command->awaited_count; i++)
        if (command->awaited[i]->status > CL_COMPLETE) return false;
    return true;
}

static bool follows_failure(cl_event command) {
    for (cl_uint i = 0; i < command->awaited_count; i++)
        if (command->awaited[i]->status < CL_COMPLETE) return true;
    return false;
}

// The lock must be held.
static cl_event take_ready(cl_command_queue queue) {
    for (cl_event *link = &queue->first, command; (command = *link); link = &command->next) {
        if ((command == queue->first || !command->follows_all) && is_ready(command)) {
            *link = command->next;
            if (!*link) queue->end = link;
            return command;
        }
        if (is_in_order(queue) || command->precedes_all) break;
    }
    return NULL;
}

static cudaError_t synchronize(cl_command_queue queue) {
    return queue->device->kind->backend->stream_synchronize(queue->stream);
}

// A timed command runs alone.
static cudaError_t submit(cl_event command, bool is_first) {
    cl_command_queue queue = command->queue;
    if (follows_failure(command)) return cudaSuccess;
    if (command->is_observed && queue->flags & CL_QUEUE_PROFILING_ENABLE && !is_first)
        TRY(synchronize(queue));
    if (command->is_observed) event_set_status(command, CL_RUNNING);
    return command->task ? command->task->submit(command->task, queue) : cudaSuccess;
}

static void forget_needs(cl_event command) {
    task_destroy(command->task);
    for (cl_uint i = 0; i < command->awaited_count; i++) handle_drop(command->awaited[i]);
    free((void *)command->awaited);
}

static void retire(cl_event command, cl_int status) {
    if (follows_failure(command)) status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    forget_needs(command);
    event_set_status(command, status);
    handle_drop(command);
}

static void run_commands(cl_command_queue queue, const cl_event *commands, size_t count) {
    cl_context context = queue->handle.context;
    cudaError_t error = queue->device->kind->enter(queue->device);
    for (size_t i = 0; i < count && error == cudaSuccess; i++) error = submit(commands[i], i == 0);
    cudaError_t outcome = synchronize(queue);
    if (error == cudaSuccess) error = outcome;
    if (error != cudaSuccess) queue->failure = CL_OUT_OF_RESOURCES;
    if (error != cudaSuccess && context->notify)
        context->notify(cudaGetErrorString(error), NULL, 0, context->notify_data);
    for (size_t i = 0; i < count; i++)
        retire(commands[i], error == cudaSuccess ? CL_COMPLETE : CL_OUT_OF_RESOURCES);
}

// Runs the commands that are ready, up to one whose end can be seen. Returns whether there were any. The lock
// must be held, and is let go meanwhile.
static bool run_batch(cl_command_queue queue) {
    cl_event commands[LONGEST_BATCH];
    size_t count = 0;
    while (!queue->is_busy && count < LONGEST_BATCH && (commands[count] = take_ready(queue)))
        if (commands[count++]->is_observed) break;
    if (!count) return false;
    queue->is_busy = true;
    unlock_driver();
    run_commands(queue, commands, count);
    lock_driver();
    queue->is_busy = false;
    pthread_cond_broadcast(&driver_progress);
    return true;
}

cl_int event_wait(cl_event event) {
    lock_driver();
    while (event->status > CL_COMPLETE)
        if (!event->queue || !run_batch(event->queue)) pthread_cond_wait(&driver_progress, &driver_lock);
    unlock_driver();
    return event->status;
}

// Returns false if no command has come for a while, or can come.
static bool rest(cl_command_queue queue) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += IDLE_SECONDS;
    return queue->handle.references &&
           (pthread_cond_timedwait(&queue->call, &driver_lock, &deadline) != ETIMEDOUT || queue->first);
}

static void *serve(void *data) {
    cl_command_queue queue = data;
    lock_driver();
    while (queue->first || rest(queue))
        if (queue->first && !run_batch(queue)) pthread_cond_wait(&driver_progress, &driver_lock);
    queue->has_thread = false;
    unlock_driver();
    handle_drop(queue);
    return NULL;
}

// The lock must be held.
static bool wake_thread(cl_command_queue queue) {
    if (queue->has_thread) return pthread_cond_signal(&queue->call) == 0;
    queue->has_thread = minicc_start_thread(serve, queue);
    if (queue->has_thread) handle_hold(queue);
    return queue->has_thread;
}

static bool append(cl_command_queue queue, cl_event command, bool is_blocking) {
    lock_driver();
    bool is_served = is_blocking || wake_thread(queue);
    if (is_served) {
        *queue->end = handle_hold(command);
        queue->end = &command->next;
    }
    if (!is_in_order(queue)) pthread_cond_broadcast(&driver_progress);
    unlock_driver();
    return is_served;
}

cl_int order_check(const Order *order) {
    CHECK(handle_check(order->queue, HANDLE_QUEUE));
    DEMAND(!order->awaited == !order->awaited_count, CL_INVALID_EVENT_WAIT_LIST);
    for (cl_uint i = 0; i < order->awaited_count; i++) {
        DEMAND(handle_is(order->awaited[i], HANDLE_EVENT), CL_INVALID_EVENT_WAIT_LIST);
        DEMAND(order->awaited[i]->handle.context == order->queue->handle.context, CL_INVALID_CONTEXT);
    }
    return CL_SUCCESS;
}

static bool fill_command(cl_event command, const Order *order) {
    command->queue = handle_hold(order->queue);
    command->is_observed = order->event || order->is_blocking;
    command->precedes_all = order->type == CL_COMMAND_BARRIER;
    command->follows_all =
        (command->precedes_all || order->type == CL_COMMAND_MARKER) && !order->awaited_count;
    if (!order->awaited_count) return true;
    command->awaited = (cl_event *)calloc(order->awaited_count, sizeof(cl_event));
    for (; command->awaited && command->awaited_count < order->awaited_count; command->awaited_count++)
        command->awaited[command->awaited_count] = handle_hold(order->awaited[command->awaited_count]);
    return command->awaited;
}

cl_int order_give(const Order *order, Task *task) {
    cl_event command = event_create(order->queue->handle.context, order->type);
    if (!command) task_destroy(task);
    DEMAND(command, CL_OUT_OF_HOST_MEMORY);
    command->task = task;
    cl_int status = CL_OUT_OF_HOST_MEMORY;
    if (fill_command(command, order) && append(order->queue, command, order->is_blocking))
        status = order->is_blocking ? event_wait(command) : CL_SUCCESS;
    else
        forget_needs(command);
    if (order->event && status == CL_SUCCESS)
        *order->event = command;
    else
        handle_drop(command);
    return status;
}

cl_int queue_finish(cl_command_queue queue) {
    lock_driver();
    bool is_idle = !queue->first && !queue->is_busy;
    unlock_driver();
    if (!is_idle) CHECK(order_give(&(Order){queue, CL_COMMAND_MARKER, .is_blocking = true}, NULL));
    return queue->failure;
}
