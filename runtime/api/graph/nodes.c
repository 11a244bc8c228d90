// Nodes. Most kinds have three calls, which add one, change it, and change it in an executable graph. They
// differ only in where the command goes.
#include "runtime/core/core.h"

#include <string.h>

typedef struct Destination {
    bool adds, is_in_executable;
    cudaGraphNode_t *result;
    GraphPlace place;
    cudaGraphExec_t executable;
    cudaGraphNode_t node;
} Destination;

static cudaError_t deliver(Destination to, Command *command) {
    if (to.adds) {
        REQUIRE(to.result && to.place.graph && (to.place.after || !to.place.count));
        return ON_DEVICE(minicc_backend.graphs.add(to.result, to.place, command));
    }
    REQUIRE(to.node && (to.executable || !to.is_in_executable) && command->kind < COMMAND_ALLOCATE);
    return ON_DEVICE(minicc_backend.graphs.set(to.executable, to.node, command));
}

// ---- The commands ----

static cudaError_t put_launch(Destination to, const struct cudaKernelNodeParams *given) {
    ParameterBuffer buffer;
    REQUIRE(given);
    Command command = {
        .kind = COMMAND_LAUNCH,
        .launch = {.grid = given->gridDim, .block = given->blockDim, .shared_size = given->sharedMemBytes}};
    TRY(ON_DEVICE(given->extra
                      ? cudaErrorNotSupported
                      : minicc_prepare_launch(&command.launch, given->func, given->kernelParams, &buffer)));
    return deliver(to, &command);
}

static cudaError_t put_copy(Destination to, Copy copy) {
    TRY(minicc_record(minicc_check_copy(&copy)));
    return deliver(to, &(Command){.kind = COMMAND_COPY, .copy = copy});
}

static cudaError_t put_3d_copy(Destination to, const struct cudaMemcpy3DParms *given) {
    Copy copy = {0};
    TRY(ON_DEVICE(minicc_describe_copy(&copy, given)));
    return put_copy(to, copy);
}

static cudaError_t put_symbol_copy(Destination to, Copy copy,
                                   cudaError_t (*complete)(Copy *, const void *, size_t), const void *symbol,
                                   size_t offset) {
    TRY(ON_DEVICE(complete(&copy, symbol, offset)));
    return put_copy(to, copy);
}

static cudaError_t put_fill(Destination to, const struct cudaMemsetParams *fill) {
    REQUIRE(fill && fill->width && fill->height &&
            (fill->elementSize == 1 || fill->elementSize == 2 || fill->elementSize == 4));
    return deliver(to, &(Command){.kind = COMMAND_FILL, .fill = *fill});
}

static cudaError_t put_host(Destination to, const struct cudaHostNodeParams *host) {
    REQUIRE(host && host->fn);
    return deliver(to, &(Command){.kind = COMMAND_HOST, .host = *host});
}

static cudaError_t put_event(Destination to, CommandKind kind, cudaEvent_t event) {
    REQUIRE(event);
    return deliver(to, &(Command){.kind = kind, .event = event});
}

static cudaError_t put_child(Destination to, struct cudaChildGraphNodeParams child) {
    REQUIRE(child.graph && child.graph != to.place.graph &&
            child.ownership <= cudaGraphChildGraphOwnershipMove);
    return deliver(to, &(Command){.kind = COMMAND_GRAPH, .child = child});
}

static cudaError_t put_allocation(Destination to, const struct cudaMemAllocNodeParams *given,
                                  void **address) {
    REQUIRE(given && given->bytesize && given->poolProps.allocType == cudaMemAllocationTypePinned &&
            !given->poolProps.handleTypes && (given->accessDescs || !given->accessDescCount));
    TRY(WITH_BACKEND(check_location(given->poolProps.location)));
    Command command = {.kind = COMMAND_ALLOCATE, .allocation = *given};
    TRY(deliver(to, &command));
    *address = command.allocation.dptr;
    return cudaSuccess;
}

static cudaError_t put_condition(Destination to, struct cudaConditionalNodeParams *given) {
    REQUIRE(given->type <= cudaGraphCondTypeSwitch && given->size &&
            (given->type == cudaGraphCondTypeSwitch ||
             given->size <= (given->type == cudaGraphCondTypeIf ? 2U : 1U)));
    Command command = {.kind = COMMAND_CONDITION, .condition = *given};
    TRY(deliver(to, &command));
    given->phGraph_out = command.condition.phGraph_out;
    return cudaSuccess;
}

static cudaError_t put_any(Destination to, struct cudaGraphNodeParams *given) {
    union {
        struct cudaKernelNodeParams launch;
        struct cudaMemsetParams fill;
        struct cudaHostNodeParams host;
        struct cudaMemAllocNodeParams allocation;
    } older; // each is laid out as its second version
    REQUIRE(given);
    memcpy(&older, given->reserved1, sizeof older);
    switch (given->type) {
    case cudaGraphNodeTypeKernel: return put_launch(to, &older.launch);
    case cudaGraphNodeTypeMemcpy: return put_3d_copy(to, &given->memcpy.copyParams);
    case cudaGraphNodeTypeMemset: return put_fill(to, &older.fill);
    case cudaGraphNodeTypeHost: return put_host(to, &older.host);
    case cudaGraphNodeTypeGraph: return put_child(to, given->graph);
    case cudaGraphNodeTypeEmpty: return deliver(to, &(Command){.kind = COMMAND_EMPTY});
    case cudaGraphNodeTypeWaitEvent: return put_event(to, COMMAND_WAIT, given->eventWait.event);
    case cudaGraphNodeTypeEventRecord: return put_event(to, COMMAND_RECORD, given->eventRecord.event);
    case cudaGraphNodeTypeMemAlloc: return put_allocation(to, &older.allocation, &given->alloc.dptr);
    case cudaGraphNodeTypeMemFree:
        return deliver(to, &(Command){.kind = COMMAND_FREE, .freed = given->free.dptr});
    case cudaGraphNodeTypeConditional: return put_condition(to, &given->conditional);
    case cudaGraphNodeTypeExtSemaphoreSignal: return cudaSignalExternalSemaphoresAsync(NULL, NULL, 0, NULL);
    case cudaGraphNodeTypeExtSemaphoreWait: return cudaWaitExternalSemaphoresAsync(NULL, NULL, 0, NULL);
    default: return minicc_record(cudaErrorInvalidValue);
    }
}

// ---- The calls. `work` finds its destination as `to`. ----

#define ADD(name, work, ...)                                                                               \
    cudaError_t name(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count, \
                     ##__VA_ARGS__) {                                                                      \
        Destination to = {.adds = true, .result = node, .place = {graph, after, NULL, count}};             \
        return work;                                                                                       \
    }

#define SET(name, work, ...)                              \
    cudaError_t name(cudaGraphNode_t node, __VA_ARGS__) { \
        Destination to = {.node = node};                  \
        return work;                                      \
    }

#define SET_IN_EXECUTABLE(name, work, ...)                                                   \
    cudaError_t name(cudaGraphExec_t executable, cudaGraphNode_t node, __VA_ARGS__) {        \
        Destination to = {.is_in_executable = true, .executable = executable, .node = node}; \
        return work;                                                                         \
    }

#define CALLS(Kind, form, Setting, ...)                       \
    ADD(cudaGraphAdd##Kind##Node##form, __VA_ARGS__)          \
    SET(cudaGraph##Kind##NodeSet##Setting##form, __VA_ARGS__) \
    SET_IN_EXECUTABLE(cudaGraphExec##Kind##NodeSet##Setting##form, __VA_ARGS__)

CALLS(Kernel, , Params, put_launch(to, given), const struct cudaKernelNodeParams *given)
CALLS(Memcpy, , Params, put_3d_copy(to, given), const struct cudaMemcpy3DParms *given)
CALLS(Memcpy, 1D, Params, put_copy(to, copy_linear(target, source, size, kind)), void *target,
      const void *source, size_t size, enum cudaMemcpyKind kind)
CALLS(Memcpy, ToSymbol, Params,
      put_symbol_copy(to, copy_linear(NULL, source, size, kind), minicc_aim_at_symbol, symbol, offset),
      const void *symbol, const void *source, size_t size, size_t offset, enum cudaMemcpyKind kind)
CALLS(Memcpy, FromSymbol, Params,
      put_symbol_copy(to, copy_linear(target, NULL, size, kind), minicc_draw_from_symbol, symbol, offset),
      void *target, const void *symbol, size_t size, size_t offset, enum cudaMemcpyKind kind)
CALLS(Memset, , Params, put_fill(to, given), const struct cudaMemsetParams *given)
CALLS(Host, , Params, put_host(to, given), const struct cudaHostNodeParams *given)
CALLS(EventRecord, , Event, put_event(to, COMMAND_RECORD, event), cudaEvent_t event)
CALLS(EventWait, , Event, put_event(to, COMMAND_WAIT, event), cudaEvent_t event)

ADD(cudaGraphAddEmptyNode, deliver(to, &(Command){.kind = COMMAND_EMPTY}))
ADD(cudaGraphAddChildGraphNode, put_child(to, (struct cudaChildGraphNodeParams){.graph = child}),
    cudaGraph_t child)
SET_IN_EXECUTABLE(cudaGraphExecChildGraphNodeSetParams,
                  put_child(to, (struct cudaChildGraphNodeParams){.graph = child}), cudaGraph_t child)
ADD(cudaGraphAddMemAllocNode, put_allocation(to, given, given ? &given->dptr : NULL),
    struct cudaMemAllocNodeParams *given)
ADD(cudaGraphAddMemFreeNode, deliver(to, &(Command){COMMAND_FREE, .freed = pointer}), void *pointer)
SET(cudaGraphNodeSetParams, put_any(to, given), struct cudaGraphNodeParams *given)
SET_IN_EXECUTABLE(cudaGraphExecNodeSetParams, put_any(to, given), struct cudaGraphNodeParams *given)

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                             const cudaGraphEdgeData *edges, size_t count,
                             struct cudaGraphNodeParams *given) {
    return put_any((Destination){.adds = true, .result = node, .place = {graph, after, edges, count}}, given);
}
