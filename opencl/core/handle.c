// The life of objects. Their memory is used again but never freed, since the ICD loader reads the dispatch
// table of a released one before the driver can refuse it.
#include "opencl/core/core.h"

#include <search.h>

typedef struct FarewellNote {
    struct FarewellNote *earlier;
    Farewell *call;
    void *data;
} FarewellNote;

pthread_mutex_t driver_lock = PTHREAD_MUTEX_INITIALIZER;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *known; // a tree of every Handle's address

// The oldest is used first, so that a stale handle stays invalid for long.
static struct {
    Handle *first, *last;
} spares[HANDLE_KIND_COUNT];

static int compare_addresses(const void *left, const void *right) {
    return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}

// The lock must be held.
static Handle *find_room(HandleKind kind, size_t size) {
    Handle *handle = spares[kind].first;
    if (handle) {
        spares[kind].first = handle->next_spare;
        return memset(handle, 0, size);
    }
    handle = calloc(1, size);
    if (!handle || tsearch(handle, &known, compare_addresses)) return handle;
    free(handle);
    return NULL;
}

void *handle_create(HandleKind kind, size_t size, cl_context context, void (*destroy)(void *object)) {
    pthread_mutex_lock(&lock);
    Handle *handle = find_room(kind, size);
    if (handle) *handle = (Handle){&driver_dispatch, kind, 1, 1, context, .destroy = destroy};
    pthread_mutex_unlock(&lock);
    if (handle && context) handle_hold(context);
    return handle;
}

bool handle_is(const void *object, HandleKind kind) {
    const Handle *handle = object;
    pthread_mutex_lock(&lock);
    bool is_one = tfind(object, &known, compare_addresses) && handle->kind == kind && handle->holds;
    pthread_mutex_unlock(&lock);
    return is_one;
}

void *handle_hold(void *object) {
    ((Handle *)object)->holds++;
    return object;
}

void handle_drop(void *object) {
    Handle *handle = object;
    if (!handle || --handle->holds) return;
    cl_context context = handle->context;
    for (FarewellNote *note; (note = handle->farewells); free(note)) {
        handle->farewells = note->earlier;
        note->call(object, note->data);
    }
    if (handle->destroy) handle->destroy(object);
    pthread_mutex_lock(&lock);
    *(spares[handle->kind].first ? &spares[handle->kind].last->next_spare : &spares[handle->kind].first) =
        handle;
    spares[handle->kind].last = handle;
    pthread_mutex_unlock(&lock);
    handle_drop(context);
}

static cl_int error_for(HandleKind kind) {
    static const cl_int errors[HANDLE_KIND_COUNT] = {
        [HANDLE_CONTEXT] = CL_INVALID_CONTEXT, [HANDLE_QUEUE] = CL_INVALID_COMMAND_QUEUE,
        [HANDLE_EVENT] = CL_INVALID_EVENT,     [HANDLE_MEMORY] = CL_INVALID_MEM_OBJECT,
        [HANDLE_SAMPLER] = CL_INVALID_SAMPLER, [HANDLE_PROGRAM] = CL_INVALID_PROGRAM,
        [HANDLE_KERNEL] = CL_INVALID_KERNEL};
    return errors[kind];
}

cl_int handle_check(const void *object, HandleKind kind) {
    return handle_is(object, kind) ? CL_SUCCESS : error_for(kind);
}

cl_int handle_retain(void *object, HandleKind kind) {
    CHECK(handle_check(object, kind));
    ((Handle *)handle_hold(object))->references++;
    return CL_SUCCESS;
}

cl_int handle_release(void *object, HandleKind kind) {
    Handle *handle = object;
    CHECK(handle_check(object, kind));
    unsigned count = handle->references;
    while (count && !atomic_compare_exchange_weak(&handle->references, &count, count - 1)) continue;
    DEMAND(count, error_for(kind));
    handle_drop(object);
    return CL_SUCCESS;
}

cl_int handle_add_farewell(void *object, HandleKind kind, Farewell *call, void *data) {
    Handle *handle = object;
    CHECK(handle_check(object, kind));
    DEMAND(call, CL_INVALID_VALUE);
    FarewellNote *note = malloc(sizeof *note);
    DEMAND(note, CL_OUT_OF_HOST_MEMORY);
    lock_driver();
    *note = (FarewellNote){handle->farewells, call, data};
    handle->farewells = note;
    unlock_driver();
    return CL_SUCCESS;
}

void *handle_deliver(void *object, cl_int status, cl_int *status_result) {
    if (status_result) *status_result = status;
    if (status == CL_SUCCESS) return object;
    handle_drop(object);
    return NULL;
}

bool properties_copy(Properties *copy, const cl_properties *list) {
    size_t count = 0;
    for (; list && list[count]; count += 2) {
        if (count + 2 >= COUNT_OF(copy->items)) return false;
        for (size_t earlier = 0; earlier < count; earlier += 2)
            if (list[earlier] == list[count]) return false;
    }
    *copy = (Properties){.size = list ? (count + 1) * sizeof *list : 0};
    if (list) memcpy(copy->items, list, copy->size);
    return true;
}

cl_int reply_bytes(Reply reply, const void *bytes, size_t size) {
    DEMAND(!reply.value || reply.room >= size, CL_INVALID_VALUE);
    if (reply.value && size) memcpy(reply.value, bytes, size);
    if (reply.size) *reply.size = size;
    return CL_SUCCESS;
}
