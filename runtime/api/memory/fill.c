// cudaMemset in one, two and three dimensions.
#include "runtime/core/core.h"

static cudaError_t fill(struct cudaPitchedPtr target, int value, struct cudaExtent extent,
                        cudaStream_t stream, bool blocking) {
    if (!extent.width || !extent.height || !extent.depth) return cudaSuccess;
    if (!target.ptr || (extent.height > 1 && target.pitch < extent.width) ||
        (extent.depth > 1 && target.ysize < extent.height))
        return cudaErrorInvalidValue;
    for (size_t slice = 0; slice < extent.depth; slice++) {
        Command command = {.kind = COMMAND_FILL, .blocking = blocking};
        command.fill =
            (struct cudaMemsetParams){.dst = (char *)target.ptr + slice * target.ysize * target.pitch,
                                      .pitch = target.pitch,
                                      .value = (unsigned char)value,
                                      .elementSize = 1,
                                      .width = extent.width,
                                      .height = extent.height};
        TRY(minicc_backend.submit(&command, stream));
    }
    return cudaSuccess;
}

static cudaError_t fill_2d(void *target, size_t pitch, int value, size_t width, size_t height,
                           cudaStream_t stream, bool blocking) {
    return fill((struct cudaPitchedPtr){target, pitch, width, height}, value,
                (struct cudaExtent){width, height, 1}, stream, blocking);
}

cudaError_t cudaMemset(void *target, int value, size_t size) {
    return ON_DEVICE(fill_2d(target, size, value, size, 1, NULL, true));
}

cudaError_t cudaMemsetAsync(void *target, int value, size_t size, cudaStream_t stream) {
    return ON_DEVICE(fill_2d(target, size, value, size, 1, stream, false));
}

cudaError_t cudaMemset2D(void *target, size_t pitch, int value, size_t width, size_t height) {
    return ON_DEVICE(fill_2d(target, pitch, value, width, height, NULL, true));
}

cudaError_t cudaMemset2DAsync(void *target, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return ON_DEVICE(fill_2d(target, pitch, value, width, height, stream, false));
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr target, int value, struct cudaExtent extent) {
    return ON_DEVICE(fill(target, value, extent, NULL, true));
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr target, int value, struct cudaExtent extent,
                              cudaStream_t stream) {
    return ON_DEVICE(fill(target, value, extent, stream, false));
}
