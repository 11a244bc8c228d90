// The GPU back end: NVIDIA's driver, opened at run time. Its result codes are numerically the runtime's, so
// many of its calls serve in the Backend table as they are.
#ifndef MINICC_RUNTIME_GPU_GPU_H
#define MINICC_RUNTIME_GPU_GPU_H

#include "runtime/gpu/driver_types.h"
#include "runtime/state.h"

#include <stdint.h>

typedef struct Driver {
#define DRIVER(name, version, ...) cudaError_t (*name)(__VA_ARGS__);
#include "runtime/gpu/driver.def"
#undef DRIVER
} Driver;

extern Driver minicc_driver;

static inline DriverAddress address_of(const void *pointer) { return (uintptr_t)pointer; }
static inline void *pointer_at(DriverAddress address) { return (void *)(uintptr_t)address; }

// driver.c
cudaError_t minicc_gpu_load_driver(char *reason, size_t reason_size);

// device.c
int minicc_gpu_handle(int device);
cudaError_t minicc_gpu_context(int device, DriverContext *context);
void minicc_gpu_expect_output(int device);

// Each adds its file's calls to the table.
void minicc_gpu_provide_memory(Backend *backend);
void minicc_gpu_provide_kernels(Backend *backend);
void minicc_gpu_provide_streams(Backend *backend);

// stream.c
DriverCopy minicc_gpu_describe_copy(const Copy *copy);
// `pointers` needs room for one more than the kernel has parameters.
DriverKernelNode minicc_gpu_describe_launch(const Launch *launch, void **pointers);

#endif
