// What the rest of codegen calls for OpenCL.
#pragma once

#include "codegen/lower/lower.h"

// A call of it gives an i64 of the MiniccSlice, by its number. The first three are the offsets.
#define OPENCL_RANGE_SYMBOL "range.field"
enum { RANGE_DIMENSIONS = 3, RANGE_FIRST_GROUP = 4, RANGE_GROUP_COUNT = 6, RANGE_SLICE_END = 8 };

// Whether a kernel's last parameter on the GPU is a whole MiniccSlice. Relocatable code keeps to the range,
// since it may be linked with stored objects, whose functions know no more.
static inline bool opencl_takes_slices(const Codegen *g) { return !g->dialect->relocatable_device_code; }
