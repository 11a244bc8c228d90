// Texture and surface objects.
#include "runtime/api/array.h"

static cudaError_t find_format(struct cudaChannelFormatDesc *format,
                               const struct cudaResourceDesc *resource) {
    ArrayShape shape;
    switch (resource->resType) {
    case cudaResourceTypeArray:
        TRY(minicc_array_shape(&shape, resource->res.array.array));
        *format = shape.format;
        return cudaSuccess;
    case cudaResourceTypeLinear: *format = resource->res.linear.desc; return minicc_check_format(*format);
    case cudaResourceTypePitch2D: *format = resource->res.pitch2D.desc; return minicc_check_format(*format);
    default: return cudaErrorInvalidValue;
    }
}

static cudaError_t create_texture(cudaTextureObject_t *texture, const struct cudaResourceDesc *resource,
                                  struct cudaTextureDesc sampling) {
    struct cudaChannelFormatDesc format;
    TRY(find_format(&format, resource));
    // From here on, cudaReadModeElementType means that fetches give integers.
    if (format.f == cudaChannelFormatKindFloat)
        sampling.readMode = cudaReadModeNormalizedFloat;
    else if (sampling.readMode == cudaReadModeNormalizedFloat && format.x == 32)
        return cudaErrorInvalidNormSetting;
    if (resource->resType == cudaResourceTypeLinear) sampling.filterMode = cudaFilterModePoint;
    if (sampling.filterMode == cudaFilterModeLinear && sampling.readMode == cudaReadModeElementType)
        return cudaErrorInvalidFilterSetting;
    return minicc_backend.textures.texture_create(texture, resource, &sampling);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view) {
    REQUIRE(texture && resource && sampling);
    return ON_DEVICE(view ? cudaErrorNotSupported : create_texture(texture, resource, *sampling));
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return ON_DEVICE(texture ? minicc_backend.textures.texture_destroy(texture) : cudaSuccess);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface, const struct cudaResourceDesc *resource) {
    REQUIRE(surface && resource && resource->resType == cudaResourceTypeArray);
    return ON_DEVICE(minicc_backend.textures.surface_create(surface, resource->res.array.array));
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
    return ON_DEVICE(surface ? minicc_backend.textures.surface_destroy(surface) : cudaSuccess);
}
