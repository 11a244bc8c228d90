// Version 1 of the device image, which stored objects hold. It has one side, and leaves to the PTX's text
// what later versions state.
#ifndef MINICC_RUNTIME_CORE_IMAGE_V1_H
#define MINICC_RUNTIME_CORE_IMAGE_V1_H

#include "runtime/include/minicc/image.h"

// A MiniccCpuKernel begins so.
typedef struct CpuKernelV1 {
    void (*run_block)(const void *parameters, void *scratch);
    void (*run_thread)(const void *parameters);
    const char *refusal;
    unsigned static_shared_size, scratch_per_thread, scratch_per_block, stack_size;
} CpuKernelV1;

typedef struct CpuImageV1 {
    const CpuKernelV1 *kernels;
    void *const *variables;
} CpuImageV1;

typedef struct ImageV1 {
    unsigned version;
    unsigned flags;
    const char *source_name;
    const char *ptx;       // or null
    const CpuImageV1 *cpu; // or null
    const MiniccKernel *kernels;
    const MiniccVariable *variables;
    unsigned kernel_count;
    unsigned variable_count;
    const void *reserved[2];
} ImageV1;

void __minicc_register_image_v1(const ImageV1 *source);
void __minicc_unregister_image_v1(const ImageV1 *source);

// The same in today's form, as one block from malloc; null if memory is short.
MiniccImage *minicc_migrate_image_v1(const ImageV1 *old);

#endif
