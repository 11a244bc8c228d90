// What a device must provide. Unless a call takes a device's number, it acts on the thread's active device.
// It is the API's only way down.
#ifndef MINICC_RUNTIME_CORE_BACKEND_H
#define MINICC_RUNTIME_CORE_BACKEND_H

#include "runtime/core/command.h"
#include "runtime/core/registry.h"

typedef enum MemoryKind { MEMORY_DEVICE, MEMORY_MANAGED, MEMORY_PINNED } MemoryKind;

// Where a node goes.
typedef struct GraphPlace {
    cudaGraph_t graph;
    const cudaGraphNode_t *after;
    const cudaGraphEdgeData *edges; // may be null
    size_t count;
} GraphPlace;

static inline bool is_plain_edge(cudaGraphEdgeData edge) {
    return !edge.from_port && !edge.to_port && !edge.type;
}

typedef cudaError_t EdgeChange(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                               const cudaGraphEdgeData *edges, size_t count);
typedef cudaError_t NeighbourQuery(cudaGraphNode_t node, cudaGraphNode_t *nodes, cudaGraphEdgeData *edges,
                                   size_t *count);

typedef struct CaptureBackend {
    cudaError_t (*begin)(cudaStream_t stream, GraphPlace place,
                         enum cudaStreamCaptureMode mode); // a null graph for a new one
    cudaError_t (*end)(cudaStream_t stream, cudaGraph_t *graph);
    cudaError_t (*status)(cudaStream_t stream, enum cudaStreamCaptureStatus *status);
    // Only for a stream that is being captured. The place's edges are set if `wants_edges`.
    cudaError_t (*describe)(cudaStream_t stream, unsigned long long *id, GraphPlace *place, bool wants_edges);
    cudaError_t (*redirect)(cudaStream_t stream, GraphPlace place, unsigned flags);
    cudaError_t (*exchange_mode)(enum cudaStreamCaptureMode *mode);
} CaptureBackend;

typedef struct GraphBackend {
    cudaError_t (*create)(cudaGraph_t *graph, unsigned flags);
    cudaError_t (*clone)(cudaGraph_t *copy, cudaGraph_t graph);
    cudaError_t (*find_in_clone)(cudaGraphNode_t *copy, cudaGraphNode_t node, cudaGraph_t clone);
    cudaError_t (*destroy)(cudaGraph_t graph);
    cudaError_t (*print)(cudaGraph_t graph, const char *path, unsigned flags);
    cudaError_t (*nodes)(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
    cudaError_t (*roots)(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
    cudaError_t (*edges)(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                         cudaGraphEdgeData *edges, size_t *count);
    NeighbourQuery *dependencies, *dependents;
    EdgeChange *add_edges, *remove_edges;

    cudaError_t (*add)(cudaGraphNode_t *node, GraphPlace place, Command *command);
    cudaError_t (*remove)(cudaGraphNode_t node);
    cudaError_t (*node_type)(cudaGraphNode_t node, enum cudaGraphNodeType *type);
    // The node must be of the command's kind. A launch gets only its handle, its shape and its arguments.
    cudaError_t (*get)(cudaGraphNode_t node, Command *command);
    // Changes the node in `executable`, or in its own graph if that is null.
    cudaError_t (*set)(cudaGraphExec_t executable, cudaGraphNode_t node, const Command *command);
    cudaError_t (*get_attribute)(cudaGraphNode_t node, cudaLaunchAttributeID id,
                                 cudaLaunchAttributeValue *value);
    cudaError_t (*set_attribute)(cudaGraphNode_t node, cudaLaunchAttributeID id,
                                 const cudaLaunchAttributeValue *value);
    cudaError_t (*copy_attributes)(cudaGraphNode_t to, cudaGraphNode_t from);

    cudaError_t (*instantiate)(cudaGraphExec_t *executable, cudaGraph_t graph,
                               cudaGraphInstantiateParams *parameters);
    cudaError_t (*flags)(cudaGraphExec_t executable, unsigned long *flags);
    cudaError_t (*update)(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphNode_t *culprit,
                          enum cudaGraphExecUpdateResult *result);
    cudaError_t (*is_enabled)(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned *is_enabled);
    cudaError_t (*enable)(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned is_enabled);
    cudaError_t (*upload)(cudaGraphExec_t executable, cudaStream_t stream);
    cudaError_t (*launch)(cudaGraphExec_t executable, cudaStream_t stream);
    cudaError_t (*destroy_executable)(cudaGraphExec_t executable);

    // What graphs own.
    cudaError_t (*create_condition)(cudaGraphConditionalHandle *handle, cudaGraph_t graph, unsigned value,
                                    unsigned flags);
    cudaError_t (*create_object)(cudaUserObject_t *object, void *data, cudaHostFn_t destroy, unsigned count,
                                 unsigned flags);
    cudaError_t (*retain_object)(cudaUserObject_t object, unsigned count);
    cudaError_t (*release_object)(cudaUserObject_t object, unsigned count);
    cudaError_t (*give_object)(cudaGraph_t graph, cudaUserObject_t object, unsigned count, unsigned flags);
    cudaError_t (*take_object)(cudaGraph_t graph, cudaUserObject_t object, unsigned count);
    cudaError_t (*get_memory_use)(int device, enum cudaGraphMemAttributeType attribute, void *value);
    cudaError_t (*set_memory_use)(int device, enum cudaGraphMemAttributeType attribute, void *value);
    cudaError_t (*trim_memory)(int device);
} GraphBackend;

typedef struct PoolBackend {
    cudaError_t (*create)(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties);
    cudaError_t (*destroy)(cudaMemPool_t pool);
    // The pool that serves the location, or else the one that did at first.
    cudaError_t (*find)(cudaMemPool_t *pool, struct cudaMemLocation location, enum cudaMemAllocationType type,
                        bool is_default);
    cudaError_t (*choose)(struct cudaMemLocation location, enum cudaMemAllocationType type,
                          cudaMemPool_t pool);
    cudaError_t (*get_attribute)(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value);
    cudaError_t (*set_attribute)(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value);
    cudaError_t (*get_access)(enum cudaMemAccessFlags *flags, cudaMemPool_t pool,
                              struct cudaMemLocation *location);
    cudaError_t (*set_access)(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses, size_t count);
    cudaError_t (*trim)(cudaMemPool_t pool, size_t size);
} PoolBackend;

typedef struct ArrayShape {
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent; // in texels; 0 for a dimension that it lacks. Layers and faces are its depth.
    unsigned flags;
} ArrayShape;

static inline bool has_layers(const ArrayShape *shape) {
    return shape->flags & (cudaArrayLayered | cudaArrayCubemap);
}

typedef struct TextureFacts {
    struct cudaResourceDesc resource;
    struct cudaTextureDesc sampling;
    struct cudaResourceViewDesc view;
    bool has_view;
} TextureFacts;

typedef struct TextureBackend {
    cudaError_t (*array_create)(cudaArray_t *array, const ArrayShape *shape);
    cudaError_t (*array_destroy)(cudaArray_t array);
    cudaError_t (*array_shape)(ArrayShape *shape, cudaArray_t array);
    cudaError_t (*mipmap_create)(cudaMipmappedArray_t *mipmap, const ArrayShape *shape, unsigned levels);
    cudaError_t (*mipmap_destroy)(cudaMipmappedArray_t mipmap);
    cudaError_t (*mipmap_level)(cudaArray_t *level, cudaMipmappedArray_t mipmap, unsigned number);
    cudaError_t (*texture_create)(cudaTextureObject_t *texture, const TextureFacts *facts);
    cudaError_t (*texture_describe)(TextureFacts *facts, cudaTextureObject_t texture);
    cudaError_t (*texture_destroy)(cudaTextureObject_t texture);
    cudaError_t (*surface_create)(cudaSurfaceObject_t *surface, cudaArray_t array);
    cudaError_t (*surface_array)(cudaArray_t *array, cudaSurfaceObject_t surface);
    cudaError_t (*surface_destroy)(cudaSurfaceObject_t surface);

    // For arrays that are planar, sparse, or mapped later. A device that has none leaves these null.
    cudaError_t (*array_plane)(cudaArray_t *plane, cudaArray_t array, unsigned number);
    cudaError_t (*array_tiles)(struct cudaArraySparseProperties *tiles, cudaArray_t array);
    cudaError_t (*mipmap_tiles)(struct cudaArraySparseProperties *tiles, cudaMipmappedArray_t mipmap);
    cudaError_t (*array_needs)(struct cudaArrayMemoryRequirements *needs, cudaArray_t array, int device);
    cudaError_t (*mipmap_needs)(struct cudaArrayMemoryRequirements *needs, cudaMipmappedArray_t mipmap,
                                int device);
} TextureBackend;

// Calls that change speed and never results. A device that has no use for one leaves it null. Where a device
// is named, cudaCpuDeviceId is the host.
typedef struct HintBackend {
    cudaError_t (*advise)(const void *pointer, size_t size, enum cudaMemoryAdvise advice, int device);
    cudaError_t (*prefetch)(const void *pointer, size_t size, int device, cudaStream_t stream);
    cudaError_t (*attach)(cudaStream_t stream, void *pointer, size_t size, unsigned flags);
    cudaError_t (*discard)(void *pointer, size_t size, cudaStream_t stream);
    cudaError_t (*reset_persisting_cache)(void);
    cudaError_t (*set_kernel_cache)(void *code, enum cudaFuncCache choice);
    cudaError_t (*set_device_cache)(enum cudaFuncCache choice);
    cudaError_t (*start_profiler)(void);
    cudaError_t (*stop_profiler)(void);
} HintBackend;

// Calls that reach other devices, other processes or the driver API.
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
    cudaError_t (*peer_atomics)(unsigned *capabilities, const enum cudaAtomicOperation *operations,
                                unsigned count, int device, int peer);
    cudaError_t (*export_pool)(void *handle, cudaMemPool_t pool, enum cudaMemAllocationHandleType type,
                               unsigned long long flags);
    cudaError_t (*import_pool)(cudaMemPool_t *pool, void *handle, enum cudaMemAllocationHandleType type,
                               unsigned long long flags);
    cudaError_t (*export_from_pool)(struct cudaMemPoolPtrExportData *handle, void *pointer);
    cudaError_t (*import_from_pool)(void **pointer, cudaMemPool_t pool,
                                    struct cudaMemPoolPtrExportData *handle);
} SharingBackend;

// What only NVIDIA's driver has: its own entry points, its notices, and code that is loaded at run time.
typedef struct DriverBackend {
    cudaError_t (*find_call)(const char *name, void **call, int version, unsigned long flags,
                             enum cudaDriverEntryPointQueryResult *result);
    cudaError_t (*find_table)(const void **table, const cudaUUID_t *id);
    cudaError_t (*flush_remote_writes)(enum cudaFlushGPUDirectRDMAWritesTarget target,
                                       enum cudaFlushGPUDirectRDMAWritesScope scope);
    cudaError_t (*watch_device)(int device, cudaAsyncCallback callback, void *data,
                                cudaAsyncCallbackHandle_t *handle);
    cudaError_t (*unwatch_device)(int device, cudaAsyncCallbackHandle_t handle);
    cudaError_t (*watch_log)(cudaLogsCallback_t callback, void *data, cudaLogsCallbackHandle *handle);
    cudaError_t (*unwatch_log)(cudaLogsCallbackHandle handle);
    cudaError_t (*end_of_log)(cudaLogIterator *position, unsigned flags);
    cudaError_t (*write_log)(cudaLogIterator *position, const char *path, unsigned flags);
    cudaError_t (*read_log)(cudaLogIterator *position, char *buffer, size_t *size, unsigned flags);

    cudaError_t (*load_library)(cudaLibrary_t *library, const void *code, enum cudaJitOption *options,
                                void **values, unsigned count, enum cudaLibraryOption *own_options,
                                void **own_values, unsigned own_count);
    cudaError_t (*load_library_file)(cudaLibrary_t *library, const char *path, enum cudaJitOption *options,
                                     void **values, unsigned count, enum cudaLibraryOption *own_options,
                                     void **own_values, unsigned own_count);
    cudaError_t (*unload_library)(cudaLibrary_t library);
    cudaError_t (*library_kernel)(cudaKernel_t *kernel, cudaLibrary_t library, const char *name);
    cudaError_t (*count_kernels)(unsigned *count, cudaLibrary_t library);
    cudaError_t (*list_kernels)(cudaKernel_t *kernels, unsigned count, cudaLibrary_t library);
    cudaError_t (*library_variable)(void **address, size_t *size, cudaLibrary_t library, const char *name,
                                    bool is_managed);
    cudaError_t (*library_function)(void **address, cudaLibrary_t library, const char *name);
    cudaError_t (*kernel_of)(cudaKernel_t *kernel, const Symbol *symbol, void *code);
    // These are for kernels that came from the driver.
    cudaError_t (*kernel_name)(const char **name, cudaFunction_t function);
    cudaError_t (*kernel_parameter)(cudaFunction_t function, size_t number, size_t *offset, size_t *size);
    cudaError_t (*set_kernel_attribute)(cudaKernel_t kernel, enum cudaFuncAttribute attribute, int value,
                                        int device);
} DriverBackend;

typedef struct Backend {
    int device_count;
    int driver_version;
    cudaError_t lack; // what a call gives that the back end has left null

    cudaError_t (*identify)(int device, cudaDeviceProp *properties); // the name, UUID and memory size
    cudaError_t (*attribute)(int device, cudaDeviceAttr attribute, int *value);
    cudaError_t (*get_flags)(int device, unsigned *flags);
    cudaError_t (*set_flags)(int device, unsigned flags);
    cudaError_t (*host_atomics)(unsigned *capabilities, const enum cudaAtomicOperation *operations,
                                unsigned count, int device);
    cudaError_t (*prepare)(int device); // starts its primary context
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
    cudaError_t (*allocate_in_stream)(void **pointer, size_t size, cudaMemPool_t pool,
                                      cudaStream_t stream); // a null pool is the device's
    cudaError_t (*release_in_stream)(void *pointer, cudaStream_t stream);
    cudaError_t (*pin)(void *pointer, size_t size, unsigned flags);
    cudaError_t (*unpin)(void *pointer);
    cudaError_t (*describe_pointer)(struct cudaPointerAttributes *attributes, const void *pointer);
    cudaError_t (*memory_info)(size_t *available, size_t *total);
    cudaError_t (*bytes_from)(size_t *size, const void *pointer); // to the end of its allocation
    cudaError_t (*pinned_flags)(unsigned *flags, void *pointer);
    cudaError_t (*describe_range)(void *value, size_t value_size, enum cudaMemRangeAttribute attribute,
                                  const void *pointer, size_t size);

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
    cudaError_t (*stream_id)(cudaStream_t stream, unsigned long long *id);
    cudaError_t (*stream_device)(cudaStream_t stream, int *device);
    cudaError_t (*get_stream_attribute)(cudaStream_t stream, cudaLaunchAttributeID id,
                                        cudaLaunchAttributeValue *value);
    cudaError_t (*set_stream_attribute)(cudaStream_t stream, cudaLaunchAttributeID id,
                                        const cudaLaunchAttributeValue *value);
    cudaError_t (*copy_stream_attributes)(cudaStream_t to, cudaStream_t from);
    cudaError_t (*priority_range)(int *least, int *greatest);

    cudaError_t (*event_create)(cudaEvent_t *event, unsigned flags);
    cudaError_t (*event_destroy)(cudaEvent_t event);
    cudaError_t (*event_record)(cudaEvent_t event, cudaStream_t stream, unsigned flags);
    cudaError_t (*event_synchronize)(cudaEvent_t event);
    cudaError_t (*event_query)(cudaEvent_t event);
    cudaError_t (*event_elapsed)(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

    CaptureBackend captures;
    GraphBackend graphs;
    PoolBackend pools;
    DriverBackend driver;
    TextureBackend textures;
    HintBackend hints;
    SharingBackend sharing;
} Backend;

static inline size_t texel_size(struct cudaChannelFormatDesc format) {
    return (size_t)(format.x + format.y + format.z + format.w) / 8;
}

// The views come in threes, for one, two and four channels. Compressed ones give normalised bytes or floats.
static inline struct cudaChannelFormatDesc format_of_view(enum cudaResourceViewFormat view,
                                                          struct cudaChannelFormatDesc otherwise) {
    if (view == cudaResViewFormatNone) return otherwise;
    if (view > cudaResViewFormatFloat4)
        return (struct cudaChannelFormatDesc){32, 32, 32, 32, cudaChannelFormatKindFloat};
    int type = (int)(view - 1) / 3, channels = (int)(view - 1) % 3;
    int bits = view >= cudaResViewFormatHalf1 ? 16 << type % 2 : 8 << type / 2,
        rest = channels == 2 ? bits : 0;
    return (struct cudaChannelFormatDesc){bits, channels ? bits : 0, rest, rest,
                                          view >= cudaResViewFormatHalf1 ? cudaChannelFormatKindFloat
                                          : type % 2                     ? cudaChannelFormatKindSigned
                                                                         : cudaChannelFormatKindUnsigned};
}

// On failure, `reason` says what is wrong in words.
cudaError_t minicc_gpu_open(Backend *backend, char *reason, size_t reason_size);
cudaError_t minicc_cpu_open(Backend *backend);

#endif
