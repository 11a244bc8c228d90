#pragma once

#ifdef __CUDACC__
__device__ int scale(int value);
#endif
void launch(int *values, int count);
