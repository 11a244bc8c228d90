// OpenCL's images, for the CPU device.
#include <stdbool.h>

#define PUBLIC
#define PRIVATE static inline
#define NAME(name) __minicc_math_##name

#include "runtime/sampler/images.h"
