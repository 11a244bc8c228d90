// Making textures and surfaces on the CPU device.
#include "runtime/cpu/cpu.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

enum { CUBE_FACES = 6 };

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

// A view may read the texels as others of their size, and may leave out layers.
static cudaError_t over_array(Texture *texture, const struct cudaArray *array,
                              const struct cudaResourceViewDesc *view) {
    struct cudaExtent extent = {array->shape.extent.width, array->size.height, array->size.depth};
    struct cudaChannelFormatDesc format = format_of_view(view->format, array->shape.format);
    size_t first = 0, faces = array->shape.flags & cudaArrayCubemap ? CUBE_FACES : 1;
    if (view->format > cudaResViewFormatFloat4) return cudaErrorNotSupported;
    if (texel_size(format) != texel_size(array->shape.format)) return cudaErrorInvalidValue;
    if (view->width && array->shape.flags & cudaArrayLayered) {
        if (view->firstLayer > view->lastLayer || view->lastLayer >= extent.depth / faces)
            return cudaErrorInvalidValue;
        first = view->firstLayer * faces;
        extent.depth = (view->lastLayer + 1) * faces - first;
    }
    describe(texture, array->data + first * array->size.width * array->size.height, format, extent,
             array->size.width);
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

static cudaError_t over_resource(Texture *texture, const TextureFacts *facts, unsigned level) {
    const struct cudaResourceDesc *resource = &facts->resource;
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
    case cudaResourceTypeMipmappedArray:
        return over_array(texture, resource->res.mipmap.mipmap->levels[facts->view.firstMipmapLevel + level],
                          &facts->view);
    default: return over_array(texture, resource->res.array.array, &facts->view);
    }
}

// 0 if the view has none.
static unsigned count_levels(const TextureFacts *facts) {
    if (facts->resource.resType != cudaResourceTypeMipmappedArray) return 1;
    unsigned all = facts->resource.res.mipmap.mipmap->level_count, first = facts->view.firstMipmapLevel,
             last = facts->view.lastMipmapLevel;
    if (!facts->has_view) return all;
    return first <= last && last < all ? last - first + 1 : 0;
}

// Wrapping and mirroring are defined only for normalised coordinates.
static struct cudaTextureDesc settle_addressing(struct cudaTextureDesc sampling) {
    for (int axis = 0; axis < 3; axis++) {
        enum cudaTextureAddressMode mode = sampling.addressMode[axis];
        bool repeats =
            sampling.normalizedCoords && (mode == cudaAddressModeWrap || mode == cudaAddressModeMirror);
        if (!repeats && mode != cudaAddressModeBorder) sampling.addressMode[axis] = cudaAddressModeClamp;
    }
    return sampling;
}

// They follow the last level.
static TextureFacts *facts_of(Texture *texture) { return (TextureFacts *)(texture + texture->level_count); }

static cudaError_t texture_create(cudaTextureObject_t *handle, const TextureFacts *facts) {
    unsigned count = count_levels(facts);
    if (facts->sampling.sRGB || facts->sampling.seamlessCubemap) return cudaErrorNotSupported;
    if (!count) return cudaErrorInvalidValue;
    Texture *texture = malloc(count * sizeof *texture + sizeof *facts);
    cudaError_t error = texture ? cudaSuccess : cudaErrorMemoryAllocation;
    for (unsigned i = 0; i < count && error == cudaSuccess; i++) {
        texture[i] = (Texture){.sampling = settle_addressing(facts->sampling), .level_count = count - i};
        error = over_resource(&texture[i], facts, i);
    }
    if (error != cudaSuccess) {
        free(texture);
        return error;
    }
    *facts_of(texture) = *facts;
    *handle = (uintptr_t)texture;
    return minicc_cpu_track(
        (Object){(char *)texture, sizeof *texture, OBJECT_TEXTURE, minicc_cpu_free_later});
}

static cudaError_t texture_describe(TextureFacts *facts, cudaTextureObject_t handle) {
    Texture *texture = (Texture *)(uintptr_t)handle;
    if (!minicc_cpu_is(texture, OBJECT_TEXTURE)) return cudaErrorInvalidValue;
    *facts = *facts_of(texture);
    return cudaSuccess;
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

static cudaError_t surface_array(cudaArray_t *array, cudaSurfaceObject_t surface) {
    *array = (cudaArray_t)(uintptr_t)surface;
    return minicc_cpu_is(*array, OBJECT_ARRAY) ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t surface_destroy(cudaSurfaceObject_t surface) {
    (void)surface;
    return cudaSuccess;
}

void minicc_cpu_provide_textures(Backend *backend) {
    backend->textures.texture_create = texture_create;
    backend->textures.texture_describe = texture_describe;
    backend->textures.texture_destroy = texture_destroy;
    backend->textures.surface_create = surface_create;
    backend->textures.surface_array = surface_array;
    backend->textures.surface_destroy = surface_destroy;
}
