// Texture references. Binding one makes a texture object, and stores it in the reference's device variable.
#include "runtime/core/core.h"

#include <stdint.h>

enum { TEXTURE_ALIGNMENT = 512 };

static cudaError_t exchange_object(const struct textureReference *reference, cudaTextureObject_t object) {
    const size_t offset = offsetof(struct textureReference, __object);
    cudaTextureObject_t previous = 0;
    // Kernels that are still running may be reading the previous one.
    TRY(cudaDeviceSynchronize());
    TRY(cudaMemcpyFromSymbol(&previous, reference, sizeof previous, offset, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpyToSymbol(reference, &object, sizeof object, offset, cudaMemcpyHostToDevice));
    return cudaDestroyTextureObject(previous);
}

static cudaError_t bind(const struct textureReference *reference, struct cudaResourceDesc resource) {
    REQUIRE(reference);
    const enum cudaTextureAddressMode *modes = reference->addressMode;
    struct cudaTextureDesc sampling = {.addressMode = {modes[0], modes[1], modes[2]},
                                       .filterMode = reference->filterMode,
                                       .readMode = reference->__read_mode,
                                       .sRGB = reference->sRGB,
                                       .normalizedCoords = reference->normalized};
    cudaTextureObject_t object;
    TRY(cudaCreateTextureObject(&object, &resource, &sampling, NULL));
    return exchange_object(reference, object);
}

// A texture starts at an aligned address, and the caller must add what lies before its own to each fetch.
static cudaError_t align_start(const void **memory, size_t *offset) {
    size_t excess = (uintptr_t)*memory % TEXTURE_ALIGNMENT;
    REQUIRE(*memory && (offset || !excess));
    if (offset) *offset = excess;
    *memory = (const char *)*memory - excess;
    return cudaSuccess;
}

// The size may be any that is too large, and by default it is.
cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *reference, const void *memory,
                            const struct cudaChannelFormatDesc *format, size_t size) {
    const void *start = memory;
    size_t rest = 0;
    REQUIRE(format);
    TRY(align_start(&start, offset));
    TRY(ON_DEVICE(minicc_backend.bytes_from(&rest, memory)));
    size = (size < rest ? size : rest) + (offset ? *offset : 0);
    return bind(reference, (struct cudaResourceDesc){.resType = cudaResourceTypeLinear,
                                                     .res.linear = {(void *)start, *format, size}});
}

cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *reference, const void *memory,
                              const struct cudaChannelFormatDesc *format, size_t width, size_t height,
                              size_t pitch) {
    REQUIRE(format && texel_size(*format));
    TRY(align_start(&memory, offset));
    if (offset) width += *offset / texel_size(*format);
    return bind(reference,
                (struct cudaResourceDesc){.resType = cudaResourceTypePitch2D,
                                          .res.pitch2D = {(void *)memory, *format, width, height, pitch}});
}

// An array knows its own format.
cudaError_t cudaBindTextureToArray(const struct textureReference *reference, cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *format) {
    (void)format;
    return bind(reference, (struct cudaResourceDesc){.res.array.array = (cudaArray_t)array});
}

cudaError_t cudaUnbindTexture(const struct textureReference *reference) {
    return exchange_object(reference, 0);
}
