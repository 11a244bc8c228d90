// What the rest of codegen calls for OpenCL.
#pragma once

#include "codegen/lower/operation/operation.h"

// Whether a kernel's last parameter on the GPU is a whole MiniccSlice. Relocatable code keeps to the range,
// since it may be linked with stored objects, whose functions know no more.
static inline bool opencl_takes_slices(const Codegen *g) {
    return !g->dialect->relocatable_device_code || g->dialect->is_for_opencl_driver;
}
