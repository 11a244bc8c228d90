// An event's status only falls: to CL_COMPLETE, or to an error code. It starts as CL_SUBMITTED, since
// a command needs no flush.
#include "opencl/core/core.h"

#include <time.h>

typedef struct EventWatch {
    struct EventWatch *next;
    cl_int status;
    EventCall *call;
    void *data;
} EventWatch;

pthread_cond_t driver_progress = PTHREAD_COND_INITIALIZER;

cl_ulong driver_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (cl_ulong)now.tv_sec * 1000000000 + (cl_ulong)now.tv_nsec;
}

static void destroy_event(void *object) {
    cl_event event = object;
    for (EventWatch *watch; (watch = event->watches); free(watch)) event->watches = watch->next;
    handle_drop(event->queue);
}

cl_event event_create(cl_context context, cl_command_type type) {
    cl_event event = handle_create(HANDLE_EVENT, sizeof *event, context, destroy_event);
    if (!event) return NULL;
    event->type = type;
    event->status = CL_SUBMITTED;
    event->times[CL_QUEUED] = event->times[CL_SUBMITTED] = driver_clock();
    return event;
}

// The lock must be held.
static EventWatch *take_due_watches(cl_event event) {
    EventWatch *due = NULL;
    for (EventWatch **link = &event->watches, *watch; (watch = *link);) {
        if (watch->status < event->status) {
            link = &watch->next;
            continue;
        }
        *link = watch->next;
        watch->next = due;
        due = watch;
    }
    return due;
}

// Lets go of the lock. A watch may release the program's last reference.
static void call_due_watches(cl_event event) {
    EventWatch *due = take_due_watches(event);
    cl_int status = event->status;
    handle_hold(event);
    unlock_driver();
    for (EventWatch *watch; (watch = due); free(watch)) {
        due = watch->next;
        watch->call(event, status < CL_COMPLETE ? status : watch->status, watch->data);
    }
    handle_drop(event);
}

bool event_set_status(cl_event event, cl_int status) {
    cl_ulong now = driver_clock();
    lock_driver();
    bool is_open = event->status > CL_COMPLETE;
    for (cl_int passed = event->status - 1; passed >= status && passed >= CL_COMPLETE; passed--)
        event->times[passed] = now;
    if (is_open) event->status = status;
    if (status <= CL_COMPLETE) pthread_cond_broadcast(&driver_progress);
    call_due_watches(event);
    return is_open;
}

cl_int event_watch(cl_event event, cl_int status, EventCall *call, void *data) {
    EventWatch *watch = malloc(sizeof *watch);
    DEMAND(watch, CL_OUT_OF_HOST_MEMORY);
    lock_driver();
    *watch = (EventWatch){event->watches, status, call, data};
    event->watches = watch;
    call_due_watches(event);
    return CL_SUCCESS;
}
