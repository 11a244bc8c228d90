// What a device must provide. Unless a call takes a device's number, it acts on the thread's active device.
// It is the API's only way down.
#ifndef MINICC_RUNTIME_CORE_BACKEND_H
#define MINICC_RUNTIME_CORE_BACKEND_H

#include "runtime/core/command.h"
#include "runtime/core/registry.h"

typedef enum MemoryKind { MEMORY_DEVICE, MEMORY_MANAGED, MEMORY_PINNED } MemoryKind;

typedef struct GraphBackend {
    cudaError_t (*begin_capture)(cudaStream_t stream, enum cudaStreamCaptureMode mode);
    cudaError_t (*end_capture)(cudaStream_t stream, cudaGraph_t *graph);
    cudaError_t (*capture_status)(cudaStream_t stream, enum cudaStreamCaptureStatus *status);
    cudaError_t (*exchange_capture_mode)(enum cudaStreamCaptureMode *mode);
    cudaError_t (*create)(cudaGraph_t *graph, unsigned flags);
    cudaError_t (*clone)(cudaGraph_t *copy, cudaGraph_t graph);
    cudaError_t (*destroy)(cudaGraph_t graph);
    cudaError_t (*nodes)(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
    cudaError_t (*node_type)(cudaGraphNode_t node, enum cudaGraphNodeType *type);
    cudaError_t (*add)(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count,
                       const Command *command);
    cudaError_t (*add_edges)(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                             size_t count);
    // Changes the node in `executable`, or in its own graph if that is null.
    cudaError_t (*set_launch)(cudaGraphExec_t executable, cudaGraphNode_t node, const Launch *launch);
    cudaError_t (*instantiate)(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags);
    cudaError_t (*update)(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphNode_t *culprit,
                          enum cudaGraphExecUpdateResult *result);
    cudaError_t (*upload)(cudaGraphExec_t executable, cudaStream_t stream);
    cudaError_t (*launch)(cudaGraphExec_t executable, cudaStream_t stream);
    cudaError_t (*destroy_executable)(cudaGraphExec_t executable);
} GraphBackend;

typedef struct ArrayShape {
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent; // in texels; 0 for a dimension that it lacks. Layers and faces are its depth.
    unsigned flags;
} ArrayShape;

typedef struct TextureBackend {
    cudaError_t (*array_create)(cudaArray_t *array, const ArrayShape *shape);
    cudaError_t (*array_destroy)(cudaArray_t array);
    cudaError_t (*array_shape)(ArrayShape *shape, cudaArray_t array);
    cudaError_t (*texture_create)(cudaTextureObject_t *texture, const struct cudaResourceDesc *resource,
                                  const struct cudaTextureDesc *sampling);
    cudaError_t (*texture_destroy)(cudaTextureObject_t texture);
    cudaError_t (*surface_create)(cudaSurfaceObject_t *surface, cudaArray_t array);
    cudaError_t (*surface_destroy)(cudaSurfaceObject_t surface);
} TextureBackend;

// Calls that change speed and never results. A device that has no use for one leaves it null. Where a device
// is named, cudaCpuDeviceId is the host.
typedef struct HintBackend {
    cudaError_t (*advise)(const void *pointer, size_t size, enum cudaMemoryAdvise advice, int device);
    cudaError_t (*prefetch)(const void *pointer, size_t size, int device, cudaStream_t stream);
    cudaError_t (*attach)(cudaStream_t stream, void *pointer, size_t size, unsigned flags);
    cudaError_t (*set_stream_attribute)(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                        const cudaLaunchAttributeValue *value);
    cudaError_t (*reset_persisting_cache)(void);
    cudaError_t (*default_pool)(cudaMemPool_t *pool, int device);
    cudaError_t (*set_pool_attribute)(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value);
    cudaError_t (*set_pool_access)(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses,
                                   size_t count);
    cudaError_t (*trim_pool)(cudaMemPool_t pool, size_t size);
    cudaError_t (*set_kernel_cache)(void *code, enum cudaFuncCache choice);
    cudaError_t (*set_device_cache)(enum cudaFuncCache choice);
    cudaError_t (*start_profiler)(void);
    cudaError_t (*stop_profiler)(void);
} HintBackend;

// Calls that reach other devices, other processes or the driver API. One that is null is not supported.
typedef struct SharingBackend {
    cudaError_t (*can_access_peer)(int *can, int device, int peer);
    cudaError_t (*peer_attribute)(int *value, enum cudaDeviceP2PAttr attribute, int device, int peer);
    cudaError_t (*set_peer_access)(int peer, bool enabled);
    cudaError_t (*copy_between)(const Command *copy, int to_device, int from_device, cudaStream_t stream);
    cudaError_t (*export_memory)(cudaIpcMemHandle_t *handle, void *pointer);
    cudaError_t (*import_memory)(void **pointer, cudaIpcMemHandle_t handle, unsigned flags);
    cudaError_t (*close_memory)(void *pointer);
    cudaError_t (*export_event)(cudaIpcEventHandle_t *handle, cudaEvent_t event);
    cudaError_t (*import_event)(cudaEvent_t *event, cudaIpcEventHandle_t handle);
    cudaError_t (*export_kernel)(cudaFunction_t *function, void *code);
} SharingBackend;

typedef struct Backend {
    int device_count;
    int driver_version;

    cudaError_t (*identify)(int device, cudaDeviceProp *properties); // the name, UUID and memory size
    cudaError_t (*attribute)(int device, cudaDeviceAttr attribute, int *value);
    cudaError_t (*get_flags)(int device, unsigned *flags);
    cudaError_t (*set_flags)(int device, unsigned flags);
    // Makes the device's primary context the thread's current one.
    cudaError_t (*activate)(int device);
    // Finds the thread's current context, which another library may have changed. If there is none, it
    // activates `device`. `*context` comes in as the thread's last one, or null.
    cudaError_t (*enter)(int device, DeviceContext **context);
    // The device of the thread's current context, or `otherwise`.
    int (*current_device)(int otherwise);
    cudaError_t (*reset)(int device); // its primary context
    cudaError_t (*synchronize)(void);
    cudaError_t (*get_limit)(size_t *value, enum cudaLimit limit);
    cudaError_t (*set_limit)(enum cudaLimit limit, size_t value);

    cudaError_t (*allocate)(void **pointer, size_t size, MemoryKind kind, unsigned flags);
    cudaError_t (*release)(void *pointer); // device or managed
    cudaError_t (*release_pinned)(void *pointer);
    cudaError_t (*allocate_in_stream)(void **pointer, size_t size, cudaStream_t stream);
    cudaError_t (*release_in_stream)(void *pointer, cudaStream_t stream);
    cudaError_t (*pin)(void *pointer, size_t size, unsigned flags);
    cudaError_t (*unpin)(void *pointer);
    cudaError_t (*describe_pointer)(struct cudaPointerAttributes *attributes, const void *pointer);
    cudaError_t (*memory_info)(size_t *available, size_t *total);
    cudaError_t (*bytes_from)(size_t *size, const void *pointer); // to the end of its allocation

    // The best of the image's sides for the device, or null.
    const MiniccSide *(*choose_side)(const MiniccImage *image, int device);
    void (*explain_missing_side)(const MiniccImage *image, int device);
    // Finds a kernel or variable in the binding's context, loading its image if need be.
    cudaError_t (*bind)(const Symbol *symbol, Binding *binding);
    // Precedes the going of an image's code, at exit too. It may be null.
    void (*settle)(void);
    void (*unload)(Image *image); // when its library is closed
    // The same for a kernel or a function of the driver's. It is null if there are none.
    cudaError_t (*bind_foreign)(const void *handle, Binding *binding);
    cudaError_t (*describe_kernel)(struct cudaFuncAttributes *attributes, const Symbol *kernel,
                                   const Binding *binding);
    cudaError_t (*set_kernel_attribute)(const Symbol *kernel, void *code, enum cudaFuncAttribute attribute,
                                        int value);
    cudaError_t (*resident_blocks)(int *blocks, void *code, int threads, size_t shared_size);
    // These launches have only their shape, their attributes and their kernel.
    cudaError_t (*resident_clusters)(int *clusters, const Launch *launch);
    cudaError_t (*largest_cluster)(int *blocks, const Launch *launch);

    cudaError_t (*submit)(const Command *command, cudaStream_t stream);

    cudaError_t (*stream_create)(cudaStream_t *stream, unsigned flags, int priority);
    cudaError_t (*stream_destroy)(cudaStream_t stream);
    cudaError_t (*stream_synchronize)(cudaStream_t stream);
    cudaError_t (*stream_query)(cudaStream_t stream);
    cudaError_t (*stream_wait)(cudaStream_t stream, cudaEvent_t event, unsigned flags);
    cudaError_t (*stream_callback)(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                   unsigned flags);
    cudaError_t (*stream_flags)(cudaStream_t stream, unsigned *flags);
    cudaError_t (*stream_priority)(cudaStream_t stream, int *priority);
    cudaError_t (*priority_range)(int *least, int *greatest);

    cudaError_t (*event_create)(cudaEvent_t *event, unsigned flags);
    cudaError_t (*event_destroy)(cudaEvent_t event);
    cudaError_t (*event_record)(cudaEvent_t event, cudaStream_t stream);
    cudaError_t (*event_synchronize)(cudaEvent_t event);
    cudaError_t (*event_query)(cudaEvent_t event);
    cudaError_t (*event_elapsed)(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

    GraphBackend graphs;
    TextureBackend textures;
    HintBackend hints;
    SharingBackend sharing;
} Backend;

static inline size_t texel_size(struct cudaChannelFormatDesc format) {
    return (size_t)(format.x + format.y + format.z + format.w) / 8;
}

// On failure, `reason` says what is wrong in words.
cudaError_t minicc_gpu_open(Backend *backend, char *reason, size_t reason_size);
cudaError_t minicc_cpu_open(Backend *backend);

#endif
