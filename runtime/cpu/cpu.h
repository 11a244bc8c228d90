// The CPU back end. Each stream is a queue that runs beside the host. As on a GPU, a kernel's output and its
// failure show when the host has waited.
#ifndef MINICC_RUNTIME_CPU_CPU_H
#define MINICC_RUNTIME_CPU_CPU_H

#include "runtime/core/core.h"
#include "runtime/cpu/threads.h"
#include "runtime/include/minicc/opencl_image.h"

// The limits of a multiprocessor, which are those of a recent GPU.
enum {
    DEFAULT_SHARED_SIZE = 48 << 10,
    MAX_SHARED_SIZE = 227 << 10,
    RESERVED_SHARED_SIZE = 1 << 10,
    MAX_RESIDENT_THREADS = 2048,
    MAX_RESIDENT_BLOCKS = 32,
    PORTABLE_CLUSTER_SIZE = 8,
    MAX_CLUSTER_SIZE = 16,
};

// device.c
unsigned minicc_cpu_cores(void);
unsigned minicc_cpu_multiprocessors(void);
size_t minicc_cpu_total_memory(void);
size_t minicc_cpu_limit(enum cudaLimit limit);
void minicc_cpu_fail(cudaError_t error);
bool minicc_cpu_has_failed(void);
// What follows a wait: lets kernels' output out, and gives their first failure.
cudaError_t minicc_cpu_outcome(void);

// stream/queue.c
// Waits for all the work that has been given.
cudaError_t minicc_cpu_drain(void);
void minicc_cpu_settle(void);
// Frees a block of malloc's once the work that has been given is done.
void minicc_cpu_free_later(void *block);
// These surround a host function, which is not called if the first gives false.
bool minicc_cpu_enter_host_function(void);
void minicc_cpu_leave_host_function(void);

// graph/capture.c: the kinds of call that a capture forbids though they don't name its stream.
typedef enum CallKind { CALL_UNSAFE, CALL_IN_LEGACY_STREAM, CALL_ON_ALL_STREAMS } CallKind;
// Fails if any capture forbids the call, and spoils those that do.
cudaError_t minicc_cpu_check_call(CallKind kind);

// objects.c: everything that the program holds a pointer or handle to, so that a bad one is an error code.
typedef enum ObjectKind {
    OBJECT_NONE,
    OBJECT_DEVICE_MEMORY,
    OBJECT_MANAGED_MEMORY,
    OBJECT_PINNED_MEMORY,
    OBJECT_REGISTERED_MEMORY,
    OBJECT_EVENT,
    OBJECT_GRAPH,
    OBJECT_EXECUTABLE,
    OBJECT_ARRAY,
    OBJECT_MIPMAP,
    OBJECT_POOL,
    OBJECT_CONDITION,
    OBJECT_TEXTURE,
} ObjectKind;

typedef struct Object {
    char *start;
    size_t size;
    ObjectKind kind;
    void (*destroy)(void *start); // may be null
} Object;

// If this fails, because the range overlaps another or memory is short, the object is destroyed.
cudaError_t minicc_cpu_track(Object object);
Object minicc_cpu_object_at(const void *address);
bool minicc_cpu_is(const void *handle, ObjectKind kind);
// Returns false if no object of that kind starts there.
bool minicc_cpu_destroy(void *start, ObjectKind kind);
void minicc_cpu_destroy_all(void);
// Memory that a stream is to free lasts until then, and nothing else may free it.
bool minicc_cpu_condemn(void *start, ObjectKind kind);
void minicc_cpu_destroy_condemned(void *start, ObjectKind kind);
bool minicc_cpu_has_condemned(void);

// memory.c
typedef struct Lease Lease;

// How an allocation came to be.
typedef struct Provenance {
    unsigned flags;     // of cudaHostAlloc
    cudaMemPool_t pool; // or null
    Lease *lease;       // or null
} Provenance;

Provenance *minicc_cpu_provenance(const void *address); // null if no allocation holds it
void minicc_cpu_provide_memory(Backend *backend);
void *minicc_cpu_allocate(size_t size);
void minicc_cpu_release(void *pointer);
cudaError_t minicc_cpu_allocate_object(void **pointer, size_t size, ObjectKind kind);
// What a call that frees does first: waits for the device, and so also reports a kernel's failure.
cudaError_t minicc_cpu_prepare_release(void);
// The allocation or device variable that holds an address.
Object minicc_cpu_memory_at(const void *address);
// Whether `size` bytes lie within what they start in, and that is visible to the device if it must be.
bool minicc_cpu_reaches(const void *start, size_t size, bool on_device);

// pools.c
typedef struct Usage {
    atomic_ullong now, peak;
} Usage;

void minicc_cpu_provide_pools(Backend *backend);
void minicc_cpu_count_use(Usage *usage, size_t size);
cudaError_t minicc_cpu_allocate_from(void **pointer, size_t size, cudaMemPool_t pool); // which may be null
void minicc_cpu_return_to(cudaMemPool_t pool, size_t size);

// leases.c: the memory of a graph's allocation node. It keeps its address while any node holds it, and while
// it is outstanding: from the launch of the node until the program frees it.
void minicc_cpu_provide_leases(Backend *backend);
cudaError_t minicc_lease_create(Lease **result, void **memory, size_t size);
Lease *minicc_lease_at(const void *start); // or null
void minicc_lease_hold(Lease *lease);
void minicc_lease_let_go(Lease *lease);
// Each gives false if it already was so. After the second, the caller has a hold to let go.
bool minicc_lease_begin(Lease *lease);
bool minicc_lease_end(Lease *lease);
void minicc_lease_forfeit(Lease *lease); // as a reset frees its memory

// advice.c
void minicc_cpu_provide_advice(Backend *backend);
void minicc_cpu_forget_advice(const void *start, size_t size);

// attributes.c: those of a stream or a kernel node, which the CPU only has to remember.
typedef struct Attributes {
    cudaLaunchAttributeValue *values; // from malloc; null until one is set
} Attributes;

cudaLaunchAttributeValue minicc_cpu_attribute(const Attributes *attributes, cudaLaunchAttributeID id);
cudaError_t minicc_cpu_set_attribute(Attributes *attributes, cudaLaunchAttributeID id,
                                     const cudaLaunchAttributeValue *value);
cudaError_t minicc_cpu_copy_attributes(Attributes *to, const Attributes *from);

// kernel.c
void minicc_cpu_provide_kernels(Backend *backend);
cudaError_t minicc_cpu_check_launch(const Launch *launch);
// The size that the launch or its kernel gives, or zeros.
dim3 minicc_cpu_cluster_of(const Launch *launch);

// variables.c
typedef struct CpuVariable {
    char *start; // null if there is none
    size_t size;
    unsigned kind; // a MiniccVariableKind
} CpuVariable;

CpuVariable minicc_cpu_variable_at(const void *address);
// Gives variables their initial values again after a reset. Both belong to Backend.bind and unload.
cudaError_t minicc_cpu_load_variables(DeviceContext *context);
void minicc_cpu_unload_variables(Image *image);

// check/: what a program whose kernels are checked needs from the rest of the device.
bool minicc_check_is_on(void);
// New device memory, which has whole pages of this size to itself.
size_t minicc_check_page_size(void);
void minicc_check_adopt(void *start, size_t size);
void minicc_check_forget(void *start);
// Forgets the memory, and frees `whole` now or later.
void minicc_check_release(void *whole, void *start, size_t size);
// These surround a launch, a copy or a fill.
void minicc_check_begin_command(void);
void minicc_check_end_command(void);
// Precedes each row of a copy, or with no source of a fill.
void minicc_check_transfer(void *to, const void *from, size_t size);

// command.c
cudaError_t minicc_cpu_check(const Command *command);
void minicc_cpu_execute(const Command *command);
void minicc_cpu_copy(const Copy *copy);

// What a kernel has given the device to do. It runs once that kernel has ended.
typedef struct Child {
    struct Child *next;
    Command command;
    _Alignas(PARAMETER_ALIGNMENT) char parameters[];
} Child;

// execute/pool.c. The kernel's children go to the front of `pending`, in the order in which they are to run.
cudaError_t minicc_cpu_run(const Launch *launch, Child **pending);

// execute/children.c
bool minicc_cpu_is_in_kernel(void);
cudaError_t minicc_cpu_submit_child(const Command *command, cudaStream_t stream);

// stream/, graph/, array.c and texture.c
cudaError_t minicc_cpu_provide_streams(Backend *backend);
void minicc_cpu_destroy_streams(void);
void minicc_cpu_provide_submission(Backend *backend);
void minicc_cpu_provide_events(Backend *backend);
void minicc_cpu_provide_graphs(Backend *backend);
void minicc_cpu_set_condition(cudaGraphConditionalHandle handle, unsigned value);
void minicc_cpu_provide_arrays(Backend *backend);
void minicc_cpu_provide_textures(Backend *backend);

// execute/print.c and execute/heap.c
void minicc_cpu_flush_output(void);
void minicc_cpu_clear_heap(void);

struct cudaArray {
    ArrayShape shape;
    struct cudaExtent size; // in bytes, rows and slices, each at least 1
    char *data;
    bool is_level; // of a mipmap
};

struct cudaMipmappedArray {
    unsigned level_count;
    cudaArray_t levels[];
};

// A texture object is the address of one of these, which its smaller levels follow. A surface object is its
// array's.
typedef struct Texture {
    MiniccImageDescriptor image; // its depth counts layers or faces, if there are any
    struct cudaTextureDesc sampling;
    unsigned level_count;
} Texture;

#endif
