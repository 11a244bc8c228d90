// A command is one piece of work for a stream or a graph. The API checks its arguments and reduces its many
// calls to these few, so a back end has little to implement.
#ifndef MINICC_RUNTIME_CORE_COMMAND_H
#define MINICC_RUNTIME_CORE_COMMAND_H

#include "runtime/include/cuda_runtime_api.h"
#include "runtime/include/minicc/cpu_kernel.h"
#include "runtime/include/minicc/image.h"
#include <stdbool.h>

enum {
    MAX_PARAMETER_BYTES = 32764,
    PARAMETER_ALIGNMENT = 128,
    MAX_BLOCK_THREADS = 1024,
    MAX_GRID_HEIGHT = 65535, // and depth
    WARP_SIZE = 32,
};

// Gives this thread's __minicc_cpu as the kernels of one executable or library see it.
typedef MiniccCpuState *CpuStateFinder(void);

// A kernel's cudaFuncAttributes that can be set, in their order.
typedef struct KernelSettings {
    int max_shared_size, carveout; // the size is of dynamic shared memory
    int needs_cluster, required_cluster[3], allows_large_cluster, cluster_policy;
} KernelSettings;

typedef struct Launch {
    const void *handle;
    const MiniccKernel *kernel;
    void *code; // the back end's own: a CUfunction or a MiniccCpuKernel
    CpuStateFinder *find_cpu_state;
    KernelSettings settings;
    dim3 grid, block;
    dim3 cluster;       // zeros unless the launch gives one
    size_t shared_size; // dynamic
    char *parameters;   // laid out by the kernel's table
    size_t parameters_size;
    void **arguments;                      // as given; a kernel that has no table has only these
    const cudaLaunchAttribute *attributes; // which last only as long as the call
    unsigned attribute_count;
    MiniccRange range;
    const MiniccWholeRange *whole_range; // or null; it outlasts the launch
    bool cooperative;
} Launch;

typedef struct ParameterBuffer {
    _Alignas(PARAMETER_ALIGNMENT) char bytes[MAX_PARAMETER_BYTES];
} ParameterBuffer;

// One end of a copy: memory, or a place in an array.
typedef struct CopyEnd {
    char *pointer;      // the first byte copied
    size_t pitch, rows; // bytes in a row, and rows in a slice
    cudaArray_t array;
    struct cudaPos position; // in the array, x in bytes
} CopyEnd;

typedef struct Copy {
    CopyEnd to, from;
    struct cudaExtent extent; // the width in bytes
    enum cudaMemcpyKind kind;
} Copy;

// A command has the number of its type of node. Those from COMMAND_GRAPH on are only nodes of graphs.
typedef enum CommandKind {
    COMMAND_LAUNCH = cudaGraphNodeTypeKernel,
    COMMAND_COPY = cudaGraphNodeTypeMemcpy,
    COMMAND_FILL = cudaGraphNodeTypeMemset,
    COMMAND_HOST = cudaGraphNodeTypeHost,
    COMMAND_GRAPH = cudaGraphNodeTypeGraph,
    COMMAND_EMPTY = cudaGraphNodeTypeEmpty,
    COMMAND_WAIT = cudaGraphNodeTypeWaitEvent,
    COMMAND_RECORD = cudaGraphNodeTypeEventRecord,
    COMMAND_ALLOCATE = cudaGraphNodeTypeMemAlloc,
    COMMAND_FREE = cudaGraphNodeTypeMemFree,
    COMMAND_CONDITION = cudaGraphNodeTypeConditional,
} CommandKind;

typedef struct Command { // NOLINT(bugprone-tagged-union-member-count): kinds share members
    CommandKind kind;
    bool blocking; // from a call without Async, which uses the default stream
    union {
        Launch launch;
        Copy copy;
        struct cudaMemsetParams fill;
        struct cudaHostNodeParams host;
        struct cudaChildGraphNodeParams child;
        cudaEvent_t event;
        struct cudaMemAllocNodeParams allocation; // the back end sets its address
        void *freed;
        struct cudaConditionalNodeParams condition; // and the bodies of this
    };
} Command;

static inline size_t volume(dim3 size) { return (size_t)size.x * size.y * size.z; }

// The kernel's MiniccSlice among the launch's parameters, or null if it takes none.
static inline MiniccSlice *slice_of(const Launch *launch) {
    const MiniccKernel *kernel = launch->kernel;
    const MiniccParameter *last =
        kernel->parameter_count ? &kernel->parameters[kernel->parameter_count - 1] : NULL;
    return last && last->kind == MINICC_PARAMETER_SLICE ? (MiniccSlice *)(launch->parameters + last->offset)
                                                        : NULL;
}

// The event that the attribute has a launch record, or null.
static inline cudaEvent_t event_of_attribute(const cudaLaunchAttribute *attribute) {
    if (attribute->id == cudaLaunchAttributeProgrammaticEvent) return attribute->val.programmaticEvent.event;
    return attribute->id == cudaLaunchAttributeLaunchCompletionEvent
               ? attribute->val.launchCompletionEvent.event
               : NULL;
}

static inline bool copy_reads_device(const Copy *copy) {
    return copy->kind == cudaMemcpyDeviceToHost || copy->kind == cudaMemcpyDeviceToDevice;
}

static inline bool copy_writes_device(const Copy *copy) {
    return copy->kind == cudaMemcpyHostToDevice || copy->kind == cudaMemcpyDeviceToDevice;
}

static inline Copy copy_linear(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) {
    return (Copy){.to = {.pointer = to, .pitch = size, .rows = 1},
                  .from = {.pointer = (char *)from, .pitch = size, .rows = 1},
                  .extent = {size, 1, 1},
                  .kind = kind};
}

// Completes a launch that has its shape, or says why the device would refuse it. Its parameters go to
// `buffer`.
cudaError_t minicc_prepare_launch(Launch *launch, const void *handle, void **arguments,
                                  ParameterBuffer *buffer);

// The shape and the attributes that the configuration gives.
cudaError_t minicc_configure_launch(Launch *launch, const cudaLaunchConfig_t *config);
cudaError_t minicc_apply_attribute(Launch *launch, cudaLaunchAttributeID id,
                                   const cudaLaunchAttributeValue *value);

cudaError_t minicc_check_copy(const Copy *copy);
cudaError_t minicc_submit_copy(Copy copy, cudaStream_t stream, bool blocking);
cudaError_t minicc_describe_copy(Copy *copy, const struct cudaMemcpy3DParms *given);
cudaError_t minicc_copy_parameters(struct cudaMemcpy3DParms *result, const Copy *copy); // the inverse
// Each gives a linear copy its missing end, at that offset in a device variable.
cudaError_t minicc_aim_at_symbol(Copy *copy, const void *symbol, size_t offset);
cudaError_t minicc_draw_from_symbol(Copy *copy, const void *symbol, size_t offset);

#endif
