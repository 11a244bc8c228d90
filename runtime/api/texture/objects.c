// Texture and surface objects.
#include "runtime/api/texture/texture.h"

static cudaError_t find_format(struct cudaChannelFormatDesc *format, const TextureFacts *facts) {
    const struct cudaResourceDesc *resource = &facts->resource;
    cudaArray_t array = resource->res.array.array;
    ArrayShape shape;
    switch (resource->resType) {
    case cudaResourceTypeLinear: *format = resource->res.linear.desc; return minicc_check_format(*format);
    case cudaResourceTypePitch2D: *format = resource->res.pitch2D.desc; return minicc_check_format(*format);
    case cudaResourceTypeMipmappedArray:
        TRY(IF_OFFERED(textures.mipmap_level, &array, resource->res.mipmap.mipmap, 0));
        break;
    case cudaResourceTypeArray: break;
    default: return cudaErrorInvalidValue;
    }
    TRY(minicc_array_shape(&shape, array));
    *format = facts->has_view ? format_of_view(facts->view.format, shape.format) : shape.format;
    return cudaSuccess;
}

static cudaError_t create_texture(cudaTextureObject_t *texture, TextureFacts facts) {
    struct cudaChannelFormatDesc format;
    struct cudaTextureDesc *sampling = &facts.sampling;
    TRY(find_format(&format, &facts));
    // From here on, cudaReadModeElementType means that fetches give integers.
    if (format.f == cudaChannelFormatKindFloat)
        sampling->readMode = cudaReadModeNormalizedFloat;
    else if (sampling->readMode == cudaReadModeNormalizedFloat && format.x == 32)
        return cudaErrorInvalidNormSetting;
    if (facts.resource.resType == cudaResourceTypeLinear) sampling->filterMode = cudaFilterModePoint;
    if (sampling->filterMode == cudaFilterModeLinear && sampling->readMode == cudaReadModeElementType)
        return cudaErrorInvalidFilterSetting;
    return minicc_backend.textures.texture_create(texture, &facts);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view) {
    REQUIRE(texture && resource && sampling &&
            (!view || resource->resType <= cudaResourceTypeMipmappedArray));
    TextureFacts facts = {*resource, *sampling, view ? *view : (struct cudaResourceViewDesc){0},
                          view != NULL};
    return ON_DEVICE(create_texture(texture, facts));
}

cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource, cudaTextureObject_t texture) {
    TextureFacts facts = {0};
    REQUIRE(resource);
    TRY(OFFER(textures.texture_describe, &facts, texture));
    *resource = facts.resource;
    return cudaSuccess;
}

cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling, cudaTextureObject_t texture) {
    TextureFacts facts = {0};
    struct cudaChannelFormatDesc format;
    REQUIRE(sampling);
    TRY(OFFER(textures.texture_describe, &facts, texture));
    TRY(minicc_record(find_format(&format, &facts)));
    *sampling = facts.sampling;
    if (format.f == cudaChannelFormatKindFloat) sampling->readMode = cudaReadModeElementType;
    return cudaSuccess;
}

cudaError_t cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc *view,
                                                 cudaTextureObject_t texture) {
    TextureFacts facts = {0};
    TRY(OFFER(textures.texture_describe, &facts, texture));
    REQUIRE(view && facts.has_view);
    *view = facts.view;
    return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return ON_DEVICE(texture ? minicc_backend.textures.texture_destroy(texture) : cudaSuccess);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface, const struct cudaResourceDesc *resource) {
    REQUIRE(surface && resource && resource->resType == cudaResourceTypeArray);
    return ON_DEVICE(minicc_backend.textures.surface_create(surface, resource->res.array.array));
}

cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resource, cudaSurfaceObject_t surface) {
    REQUIRE(resource);
    *resource = (struct cudaResourceDesc){.resType = cudaResourceTypeArray};
    return OFFER(textures.surface_array, &resource->res.array.array, surface);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
    return ON_DEVICE(surface ? minicc_backend.textures.surface_destroy(surface) : cudaSuccess);
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t *width, const struct cudaChannelFormatDesc *format,
                                                 int device) {
    int texels;
    REQUIRE(width && format);
    TRY(minicc_record(minicc_check_format(*format)));
    TRY(cudaDeviceGetAttribute(&texels, cudaDevAttrMaxTexture1DLinearWidth, device));
    *width = (size_t)texels;
    return cudaSuccess;
}
