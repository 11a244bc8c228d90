// Making arrays, textures and surfaces on the CPU device.
#include "runtime/cpu/cpu.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

static void free_array(void *handle) {
    struct cudaArray *array = handle;
    minicc_cpu_release(array->data);
    free(array);
}

static size_t at_least_one(size_t size) { return size ? size : 1; }

static cudaError_t array_create(cudaArray_t *handle, const ArrayShape *shape) {
    enum { MAX_SIDE = 1 << 17 };
    struct cudaExtent extent = shape->extent;
    if (extent.width > MAX_SIDE || extent.height > MAX_SIDE || extent.depth > MAX_SIDE)
        return cudaErrorInvalidValue;
    TRY(minicc_cpu_check_call(CALL_UNSAFE));
    struct cudaExtent size = {extent.width * texel_size(shape->format), at_least_one(extent.height),
                              at_least_one(extent.depth)};
    struct cudaArray *array = malloc(sizeof *array);
    char *data = array ? minicc_cpu_allocate(size.width * size.height * size.depth) : NULL;
    if (!data) {
        free(array);
        return cudaErrorMemoryAllocation;
    }
    *array = (struct cudaArray){*shape, size, data};
    *handle = array;
    return minicc_cpu_track((Object){(char *)array, sizeof *array, OBJECT_ARRAY, free_array});
}

static cudaError_t array_destroy(cudaArray_t array) {
    TRY(minicc_cpu_prepare_release());
    return minicc_cpu_destroy(array, OBJECT_ARRAY) ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static cudaError_t array_shape(ArrayShape *shape, cudaArray_t array) {
    if (!minicc_cpu_is(array, OBJECT_ARRAY)) return cudaErrorInvalidResourceHandle;
    *shape = array->shape;
    return cudaSuccess;
}

static unsigned encoding_of(struct cudaChannelFormatDesc format, enum cudaTextureReadMode mode) {
    bool is_normalized = mode == cudaReadModeNormalizedFloat;
    switch (format.f) {
    case cudaChannelFormatKindFloat: return format.x == 16 ? MINICC_CHANNEL_HALF : MINICC_CHANNEL_FLOAT;
    case cudaChannelFormatKindSigned:
        return is_normalized ? MINICC_CHANNEL_SIGNED_NORMALIZED : MINICC_CHANNEL_SIGNED;
    default: return is_normalized ? MINICC_CHANNEL_UNSIGNED_NORMALIZED : MINICC_CHANNEL_UNSIGNED;
    }
}

// `extent` is in texels, and `pitch` in bytes.
static void describe(Texture *texture, void *texels, struct cudaChannelFormatDesc format,
                     struct cudaExtent extent, size_t pitch) {
    unsigned bits = (unsigned)format.x;
    texture->image = (MiniccImageDescriptor){
        .first_bit = {0, bits, 2 * bits, 3 * bits},
        .bits_read = {bits, (unsigned)format.y, (unsigned)format.z, (unsigned)format.w},
        .texels = texels,
        .row_pitch = pitch,
        .slice_pitch = pitch * extent.height,
        .width = (unsigned)extent.width,
        .height = (unsigned)extent.height,
        .depth = (unsigned)extent.depth,
        .texel_size = (unsigned)texel_size(format),
        .encoding = encoding_of(format, texture->sampling.readMode),
    };
}

static cudaError_t over_array(Texture *texture, const struct cudaArray *array) {
    struct cudaExtent extent = {array->shape.extent.width, array->size.height, array->size.depth};
    describe(texture, array->data, array->shape.format, extent, array->size.width);
    return cudaSuccess;
}

static cudaError_t over_memory(Texture *texture, void *data, struct cudaChannelFormatDesc format,
                               size_t width, size_t height, size_t pitch) {
    size_t texel = texel_size(format);
    if (!width || width > INT_MAX || !height || height > INT_MAX || pitch > INT_MAX)
        return cudaErrorInvalidValue;
    if ((height > 1 && pitch < width * texel) || ((uintptr_t)data | pitch) % texel)
        return cudaErrorInvalidValue;
    if (!minicc_cpu_reaches(data, (height - 1) * pitch + width * texel, true)) return cudaErrorInvalidValue;
    describe(texture, data, format, (struct cudaExtent){width, height, 1}, pitch);
    return cudaSuccess;
}

static cudaError_t over_resource(Texture *texture, const struct cudaResourceDesc *resource) {
    // Linear and pitched memory begin alike.
    void *data = resource->res.linear.devPtr;
    struct cudaChannelFormatDesc format = resource->res.linear.desc;
    switch (resource->resType) {
    case cudaResourceTypeLinear:
        return over_memory(texture, data, format, resource->res.linear.sizeInBytes / texel_size(format), 1,
                           0);
    case cudaResourceTypePitch2D:
        return over_memory(texture, data, format, resource->res.pitch2D.width, resource->res.pitch2D.height,
                           resource->res.pitch2D.pitchInBytes);
    default: return over_array(texture, resource->res.array.array);
    }
}

static cudaError_t texture_create(cudaTextureObject_t *handle, const struct cudaResourceDesc *resource,
                                  const struct cudaTextureDesc *sampling) {
    Texture described = {.sampling = *sampling};
    if (sampling->sRGB || sampling->seamlessCubemap) return cudaErrorNotSupported;
    TRY(over_resource(&described, resource));
    for (int axis = 0; axis < 3; axis++) {
        enum cudaTextureAddressMode mode = sampling->addressMode[axis];
        // Wrapping and mirroring are defined only for normalised coordinates.
        bool repeats =
            sampling->normalizedCoords && (mode == cudaAddressModeWrap || mode == cudaAddressModeMirror);
        if (!repeats && mode != cudaAddressModeBorder)
            described.sampling.addressMode[axis] = cudaAddressModeClamp;
    }
    Texture *texture = malloc(sizeof *texture);
    if (!texture) return cudaErrorMemoryAllocation;
    *texture = described;
    *handle = (uintptr_t)texture;
    return minicc_cpu_track(
        (Object){(char *)texture, sizeof *texture, OBJECT_TEXTURE, minicc_cpu_free_later});
}

static cudaError_t texture_destroy(cudaTextureObject_t texture) {
    return minicc_cpu_destroy((void *)(uintptr_t)texture, OBJECT_TEXTURE) ? cudaSuccess
                                                                          : cudaErrorInvalidValue;
}

static cudaError_t surface_create(cudaSurfaceObject_t *surface, cudaArray_t array) {
    if (!minicc_cpu_is(array, OBJECT_ARRAY)) return cudaErrorInvalidResourceHandle;
    *surface = (uintptr_t)array;
    return cudaSuccess;
}

static cudaError_t surface_destroy(cudaSurfaceObject_t surface) {
    (void)surface;
    return cudaSuccess;
}

void minicc_cpu_provide_textures(Backend *backend) {
    backend->textures = (TextureBackend){
        .array_create = array_create,
        .array_destroy = array_destroy,
        .array_shape = array_shape,
        .texture_create = texture_create,
        .texture_destroy = texture_destroy,
        .surface_create = surface_create,
        .surface_destroy = surface_destroy,
    };
}
