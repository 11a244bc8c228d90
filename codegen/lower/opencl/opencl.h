// What the rest of codegen calls for OpenCL.
#pragma once

#include "codegen/lower/lower.h"

// On the GPU, once the program is lowered. If the runtime will launch the kernels, each gets a MiniccRange as
// its last parameter. Otherwise their parameters stay as written, and a launch has no offset.
void opencl_bind_range(Codegen *g, bool is_for_runtime);

// Whether that parameter is a whole MiniccSlice. Relocatable code keeps to the range, since it may be linked
// with stored objects, whose functions know no more.
static inline bool opencl_takes_slices(const Codegen *g) { return !g->dialect->relocatable_device_code; }
