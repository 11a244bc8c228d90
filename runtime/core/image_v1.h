// Version 1 of the device image, which stored objects hold. It has one side, and leaves to the PTX's text
// what later versions state.
#ifndef MINICC_RUNTIME_CORE_IMAGE_V1_H
#define MINICC_RUNTIME_CORE_IMAGE_V1_H

#include "runtime/include/minicc/image.h"

// Each kernel's record is a MiniccCpuKernel that ends before run_warps.
typedef struct CpuImageV1 {
    const char *kernels;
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
