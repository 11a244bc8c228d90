#include "scale.h"

__device__ int scale(int value) { return value * FACTOR; }
