/* Launches the OpenCL kernels that are linked into a program, from C, C++ or CUDA. Memory, streams and errors
 * are those of the CUDA runtime. */
#ifndef MINICC_OPENCL_H
#define MINICC_OPENCL_H

#include "../cuda_runtime_api.h"
#include "opencl_constants.h"

/* Declares a kernel, whose name is then what miniccLaunchRange takes. CUDA code that also launches it with
 * `<<<>>>` declares it `extern "C" __global__` instead. */
#ifdef __cplusplus
#define MINICC_KERNEL(name) extern "C" void name()
extern "C" {
#else
#define MINICC_KERNEL(name) extern void name(void)
#endif

/* Sizes count work-items. Entries beyond `dimensions` are ignored. */
typedef struct miniccRange {
    unsigned dimensions; /* 1, 2 or 3 */
    size_t global[3];    /* a multiple of `local` */
    size_t local[3];     /* with a first entry of 0, the runtime chooses */
    size_t offset[3];
} miniccRange;

/* As for cudaLaunchKernel, each argument is given by its address. For a `local` pointer that is the address
 * of a size_t, the number of bytes to set aside. */
cudaError_t miniccLaunchRange(const void *kernel, const miniccRange *range, void **arguments,
                              cudaStream_t stream);

/* The argument for a sampler_t: CLK_ constants joined by `|`. */
typedef unsigned miniccSampler_t;

/* The argument for any of the image types. */
typedef struct MiniccImageDescriptor *miniccImage_t;

typedef struct miniccImageLayout {
    int channelOrder; /* such as CLK_RGBA */
    int channelType;  /* such as CLK_UNORM_INT8 */
    size_t width;
    size_t height;     /* 0 for an image of one dimension */
    size_t depth;      /* or the length of an array; otherwise 0 */
    size_t rowPitch;   /* in bytes; 0 if rows have no gaps */
    size_t slicePitch; /* likewise for slices, or the layers of an array */
} miniccImageLayout;

/* Makes an image of device memory, which stays the caller's to fill, to read and to free. The address and the
 * pitches must be multiples of the texel's size. */
cudaError_t miniccCreateImage(miniccImage_t *image, const miniccImageLayout *layout, void *texels);
cudaError_t miniccDestroyImage(miniccImage_t image);

#ifdef __cplusplus
}
#endif

#endif
