// What OpenCL's calls share: its objects, the devices behind them, and the way of a command to a stream.
#pragma once

#include "opencl/compiler/compiler.h"
#include "opencl/loader/loader.h"
#include "runtime/core/core.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// Ends a call with that error code unless the condition holds.
#define DEMAND(condition, error)          \
    do {                                  \
        if (!(condition)) return (error); \
    } while (0)

// Passes an error code on to the caller.
#define CHECK(work)                                \
    do {                                           \
        cl_int refusal = (work);                   \
        if (refusal != CL_SUCCESS) return refusal; \
    } while (0)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Guards all that changes in any object. It is never held during a call of a back end, of the compiler or of
// the program.
extern pthread_mutex_t driver_lock;
static inline void lock_driver(void) { pthread_mutex_lock(&driver_lock); }
static inline void unlock_driver(void) { pthread_mutex_unlock(&driver_lock); }

// ---- handle.c ----

typedef enum HandleKind {
    HANDLE_CONTEXT,
    HANDLE_QUEUE,
    HANDLE_EVENT,
    HANDLE_MEMORY,
    HANDLE_SAMPLER,
    HANDLE_PROGRAM,
    HANDLE_KERNEL,
    HANDLE_EXECUTABLE,
    HANDLE_KIND_COUNT
} HandleKind;

typedef void CL_CALLBACK Farewell(void *object, void *data);

// Every counted object starts with this.
typedef struct Handle {
    const cl_icd_dispatch *dispatch;
    HandleKind kind;
    atomic_uint references; // the program's
    atomic_uint holds;      // those and the driver's own
    cl_context context;     // which it holds; null for a context
    void (*destroy)(void *object);
    struct FarewellNote *farewells;
    struct Handle *next_spare;
} Handle;

extern const cl_icd_dispatch driver_dispatch;

// Zeroed but for the handle, with one reference; null if memory is short. A kind has one size.
void *handle_create(HandleKind kind, size_t size, cl_context context, void (*destroy)(void *object));
// Whether it is a living object of that kind. It may be any pointer.
bool handle_is(const void *object, HandleKind kind);
void *handle_hold(void *object);
void handle_drop(void *object); // which may be null
// These are the program's calls, and give the kind's error code for what isn't one.
cl_int handle_check(const void *object, HandleKind kind);
cl_int handle_retain(void *object, HandleKind kind);
cl_int handle_release(void *object, HandleKind kind);
cl_int handle_add_farewell(void *object, HandleKind kind, Farewell *call, void *data);
// The end of a call that creates: gives the object, or after a failure lets it go. It may be null.
void *handle_deliver(void *object, cl_int status, cl_int *status_result);

// A list of properties that ends with 0, as the program gave it.
typedef struct Properties {
    cl_properties items[8];
    size_t size; // in bytes; 0 if there was no list
} Properties;

// False if it names a property twice, or more than any object has.
bool properties_copy(Properties *copy, const cl_properties *list);

// Where the answer of a clGet...Info goes.
typedef struct Reply {
    size_t room;
    void *value;
    size_t *size;
} Reply;

cl_int reply_bytes(Reply reply, const void *bytes, size_t size);
static inline cl_int reply_text(Reply reply, const char *text) {
    return reply_bytes(reply, text ? text : "", (text ? strlen(text) : 0) + 1);
}
#define REPLY(type, ...) \
    reply_bytes(reply, (const void *)(type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

// ---- devices.c, cpu.c and gpu.c ----

enum { MOST_DEVICES = MAX_DEVICES + 1 };

typedef struct Executable Executable;

typedef struct DeviceKind {
    cl_device_type type;
    Backend *backend;
    cudaError_t (*enter)(cl_device_id device); // precedes a thread's calls of the back end
    void *(*allocate)(size_t size, MemoryKind kind);
    void (*release)(void *memory, MemoryKind kind);
    // Gives the executable's functions their code and their limits.
    cudaError_t (*bind)(Executable *executable);
    void (*unbind)(Executable *executable);
} DeviceKind;

struct _cl_platform_id {
    const cl_icd_dispatch *dispatch;
};

struct _cl_device_id {
    const cl_icd_dispatch *dispatch;
    const DeviceKind *kind;
    int number;       // among its back end's
    int architecture; // 0 for the CPU
    char name[256];
    size_t memory_size;
    cl_uint compute_units;
};

typedef struct DeviceList {
    cl_device_id items[MOST_DEVICES];
    cl_uint count;
} DeviceList;

extern struct _cl_platform_id driver_platform;

const DeviceList *all_devices(void);                              // the GPUs come first
int device_position(const DeviceList *list, cl_device_id device); // or -1
static inline bool is_device(cl_device_id device) { return device_position(all_devices(), device) >= 0; }
cl_int devices_of_type(DeviceList *list, cl_device_type type);
cl_uint device_attribute(cl_device_id device, cudaDeviceAttr attribute);
static inline bool is_gpu(cl_device_id device) { return device->kind->type == CL_DEVICE_TYPE_GPU; }
static inline size_t largest_allocation(cl_device_id device) { return device->memory_size / 4; }

// Each gives null if there is no such device.
const DeviceKind *open_cpu_kind(void);
const DeviceKind *open_gpu_kind(void);
ThreadStorage cpu_thread_storage(void);
MiniccCpuState *cpu_thread_state(void);
unsigned cpu_core_count(void);

// The limits that all devices report.
enum {
    DRIVER_LOCAL_SIZE = 48 << 10,
    DRIVER_GROUP_DEPTH = 64,
    DRIVER_BUFFER_ALIGNMENT = 128,
    DRIVER_IMAGE_SIDE = 16384,
    DRIVER_IMAGE_3D_SIDE = 2048,
    DRIVER_IMAGE_LAYERS = 2048,
    DRIVER_IMAGE_BUFFER_SIZE = 1 << 27,
};

typedef void CL_CALLBACK ContextNotice(const char *problem, const void *details, size_t size, void *data);

struct _cl_context {
    Handle handle;
    DeviceList devices;
    Properties properties;
    ContextNotice *notify;
    void *notify_data;
    // Who allocates its memory, and how. What several devices share is managed.
    cl_device_id allocator;
    MemoryKind memory_kind;
};

// ---- executable.c: a program's binary as one device has loaded it ----

typedef struct Function {
    const ModuleRecord *module;
    const KernelRecord *record;
    const MiniccImage *image;
    const MiniccKernel *kernel;
    void *code; // the back end's own
    size_t largest_group, local_size, private_size;
} Function;

struct Executable {
    Handle handle;
    cl_device_id device;
    Binary *binary;
    LoadedCode code;
    const void **images;
    Function *functions;
    size_t function_count;
    bool has_uneven_groups, is_bound;
};

// Null after a failure, which the log then explains.
Executable *executable_create(cl_device_id device, const Binary *binary, FILE *log);
const Function *executable_find(const Executable *executable, const char *name); // or null

// ---- event.c and queue.c: an event is also its command ----

// A command's work. It starts a block of malloc's.
typedef struct Task {
    cudaError_t (*submit)(struct Task *task, cl_command_queue queue);
    void **held; // the objects that it needs
    size_t held_count;
} Task;

// Zeroed, with room to hold that many objects; null if memory is short.
void *task_create(size_t size, cudaError_t (*submit)(Task *task, cl_command_queue queue), size_t most_held);
static inline void task_hold(Task *task, void *object) {
    task->held[task->held_count++] = handle_hold(object);
}
void task_destroy(Task *task); // which may be null

typedef void CL_CALLBACK EventCall(cl_event event, cl_int status, void *data);

struct _cl_event {
    Handle handle;
    cl_command_queue queue; // null for a user event
    cl_command_type type;
    _Atomic cl_int status;
    cl_ulong times[CL_QUEUED + 1]; // at which it reached each status
    struct EventWatch *watches;

    cl_event next; // in its queue
    Task *task;    // or null
    cl_event *awaited;
    cl_uint awaited_count;
    bool is_observed; // the program has it, or waits for it
    bool follows_all; // even in a queue that is out of order
    bool precedes_all;
};

struct _cl_command_queue {
    Handle handle;
    cl_device_id device;
    cl_command_queue_properties flags;
    Properties properties;
    cudaStream_t stream;

    cl_event first, *end; // the commands that the stream hasn't been given
    bool is_busy;         // a thread is running some
    bool has_thread;
    _Atomic cl_int failure; // of the device
    pthread_cond_t call;    // for its thread
};

// Is signalled when an event has ended, or a queue is free.
extern pthread_cond_t driver_progress;

cl_ulong driver_clock(void);
cl_event event_create(cl_context context, cl_command_type type);
// False if it had ended already.
bool event_set_status(cl_event event, cl_int status);
cl_int event_watch(cl_event event, cl_int status, EventCall *call, void *data);
// Returns once it has ended, with its status.
cl_int event_wait(cl_event event);

// What every clEnqueue call is given.
typedef struct Order {
    cl_command_queue queue;
    cl_command_type type;
    bool is_blocking;
    cl_uint awaited_count;
    const cl_event *awaited;
    cl_event *event;
} Order;

cl_int order_check(const Order *order);
// The order must have been checked. It takes over the task, which may be null.
cl_int order_give(const Order *order, Task *task);
cl_int queue_finish(cl_command_queue queue);

static inline cudaError_t queue_submit(cl_command_queue queue, const Command *command) {
    return queue->device->kind->backend->submit(command, queue->stream);
}
