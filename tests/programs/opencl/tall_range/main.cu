// A range may have more groups in any dimension than a GPU's grid.
// nvcc: it lacks <minicc/opencl.h>
#include <cstdio>
#include <minicc/opencl.h>

extern "C" __global__ void mark(unsigned *, int);

int main() {
    const unsigned groups = 65600;
    unsigned *marks;
    cudaMallocManaged(&marks, 2 * groups * sizeof *marks);
    for (int axis = 1; axis < 3; axis++) {
        miniccRange range = {};
        range.dimensions = axis + 1;
        for (int i = 0; i <= axis; i++) range.global[i] = range.local[i] = 1;
        range.global[axis] = 2 * groups;
        range.local[axis] = 2;
        range.offset[axis] = 9;
        void *arguments[] = {&marks, &axis};
        cudaError_t error = miniccLaunchRange((void *)mark, &range, arguments, 0);
        cudaDeviceSynchronize();
        unsigned right = 0;
        for (unsigned i = 0; i < 2 * groups; i++) right += marks[i] == i / 2 + 3 * groups + axis + 1;
        printf("%s %u\n", cudaGetErrorName(error), right);
    }
}
