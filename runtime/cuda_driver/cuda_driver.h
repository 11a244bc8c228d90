// The GPU back end: NVIDIA's driver, opened at run time. Its result codes are numerically the runtime's, so
// many of its calls serve in the Backend table as they are.
#ifndef MINICC_RUNTIME_CUDA_DRIVER_CUDA_DRIVER_H
#define MINICC_RUNTIME_CUDA_DRIVER_CUDA_DRIVER_H

#include "runtime/core/core.h"
#include "runtime/cuda_driver/driver_types.h"

#include <stdint.h>

typedef struct Driver {
#define DRIVER(name, version, ...) cudaError_t (*name)(__VA_ARGS__);
#include "runtime/cuda_driver/driver.def"
#undef DRIVER
} Driver;

extern Driver minicc_driver;

// For a call that the driver may lack.
#define CALL_IF_THERE(name, ...) \
    (minicc_driver.name ? minicc_driver.name(__VA_ARGS__) : cudaErrorCallRequiresNewerDriver)

typedef struct GpuContext {
    DeviceContext common;
    struct GpuContext *next;
    DriverContext handle;
    atomic_ullong id; // the driver's, which tells it from an earlier context with that handle
    atomic_bool is_primary, is_retained, may_print;
} GpuContext;

static inline GpuContext *gpu_context(DeviceContext *context) { return (GpuContext *)context; }

static inline DriverAddress address_of(const void *pointer) { return (uintptr_t)pointer; }
static inline void *pointer_at(DriverAddress address) { return (void *)(uintptr_t)address; }

static inline bool is_linear(const Copy *copy) {
    return !copy->to.array && !copy->from.array && copy->extent.height <= 1 && copy->extent.depth <= 1;
}

// Only a driver of CUDA 12.3 knows of other edges than the plain ones.
static inline bool are_plain(const cudaGraphEdgeData *edges, size_t count) {
    for (size_t i = 0; edges && i < count; i++)
        if (!is_plain_edge(edges[i])) return false;
    return true;
}

// driver.c
cudaError_t minicc_gpu_load_driver(char *reason, size_t reason_size);

// device.c
int minicc_gpu_handle(int device);
unsigned minicc_gpu_architecture(int device);

// context.c
cudaError_t minicc_gpu_primary_context(int device, DriverContext *handle);
// Whether the binding was made in its context as that is now, and the program hasn't destroyed that.
bool minicc_gpu_is_alive(const Binding *binding);
void minicc_gpu_flush_output(void);
cudaError_t minicc_gpu_stream_device(cudaStream_t stream, int *device);

// sides.c
const MiniccSide *minicc_gpu_choose_side(const MiniccImage *image, int device);
void minicc_gpu_explain_missing_side(const MiniccImage *image, int device);
// The best of the side's cubins for the device, or null.
const MiniccBinary *minicc_gpu_choose_cubin(const MiniccSide *side, int device);

// module.c
cudaError_t minicc_gpu_load(Image *image, DeviceContext *context, DriverModule *module);
// Where the driver keeps the image's managed variables for all contexts, or null if its one module has them.
DriverLibrary minicc_gpu_library(const Image *image);
void minicc_gpu_unload(Image *image);

// Each adds its file's calls to the table.
void minicc_gpu_provide_contexts(Backend *backend);
void minicc_gpu_provide_memory(Backend *backend);
void minicc_gpu_provide_kernels(Backend *backend);
void minicc_gpu_provide_streams(Backend *backend);
void minicc_gpu_provide_graphs(Backend *backend);
void minicc_gpu_provide_nodes(Backend *backend);
void minicc_gpu_provide_captures(Backend *backend);
void minicc_gpu_provide_pools(Backend *backend);
void minicc_gpu_provide_services(Backend *backend);
void minicc_gpu_provide_textures(Backend *backend);
void minicc_gpu_provide_hints(Backend *backend);
void minicc_gpu_provide_sharing(Backend *backend);

// stream.c
DriverCopy minicc_gpu_describe_copy(const Copy *copy);
Copy minicc_gpu_read_copy(const DriverCopy *copy);
// `pointers` needs room for one more than the kernel has parameters.
DriverKernelNode minicc_gpu_describe_launch(const Launch *launch, void **pointers);
DriverLaunch minicc_gpu_configure_launch(const Launch *launch, cudaStream_t stream);

#endif
