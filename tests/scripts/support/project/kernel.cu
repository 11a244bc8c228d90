#include "scale.h"

__global__ void fill(int *values) { values[threadIdx.x] = scale(threadIdx.x); }

void launch(int *values, int count) { fill<<<1, count>>>(values); }
