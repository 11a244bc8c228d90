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
    return minicc_cpu_destroy(array, OBJECT_ARRAY) ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static cudaError_t array_shape(ArrayShape *shape, cudaArray_t array) {
    if (!minicc_cpu_is(array, OBJECT_ARRAY)) return cudaErrorInvalidResourceHandle;
    *shape = array->shape;
    return cudaSuccess;
}

static Texture over_array(const struct cudaArray *array) {
    struct cudaExtent size = array->size;
    return (Texture){.data = array->data,
                     .format = array->shape.format,
                     .size = {(int)array->shape.extent.width, (int)size.height, (int)size.depth},
                     .step = {texel_size(array->shape.format), size.width, size.width * size.height}};
}

static cudaError_t over_memory(Texture *texture, const void *data, struct cudaChannelFormatDesc format,
                               size_t width, size_t height, size_t pitch) {
    size_t texel = texel_size(format);
    if (!width || width > INT_MAX || !height || height > INT_MAX || pitch > INT_MAX)
        return cudaErrorInvalidValue;
    if (height > 1 && pitch < width * texel) return cudaErrorInvalidValue;
    if (!minicc_cpu_reaches(data, (height - 1) * pitch + width * texel, true)) return cudaErrorInvalidValue;
    *texture = (Texture){
        .data = data, .format = format, .size = {(int)width, (int)height, 1}, .step = {texel, pitch, 0}};
    return cudaSuccess;
}

static cudaError_t over_resource(Texture *texture, const struct cudaResourceDesc *resource) {
    // Linear and pitched memory begin alike.
    const void *data = resource->res.linear.devPtr;
    struct cudaChannelFormatDesc format = resource->res.linear.desc;
    switch (resource->resType) {
    case cudaResourceTypeLinear:
        return over_memory(texture, data, format, resource->res.linear.sizeInBytes / texel_size(format), 1,
                           0);
    case cudaResourceTypePitch2D:
        return over_memory(texture, data, format, resource->res.pitch2D.width, resource->res.pitch2D.height,
                           resource->res.pitch2D.pitchInBytes);
    default: *texture = over_array(resource->res.array.array); return cudaSuccess;
    }
}

static cudaError_t texture_create(cudaTextureObject_t *handle, const struct cudaResourceDesc *resource,
                                  const struct cudaTextureDesc *sampling) {
    Texture described;
    if (sampling->sRGB || sampling->seamlessCubemap) return cudaErrorNotSupported;
    TRY(over_resource(&described, resource));
    described.sampling = *sampling;
    // Wrapping and mirroring are defined only for normalised coordinates.
    for (int axis = 0; axis < 3 && !sampling->normalizedCoords; axis++)
        if (sampling->addressMode[axis] != cudaAddressModeBorder)
            described.sampling.addressMode[axis] = cudaAddressModeClamp;
    Texture *texture = malloc(sizeof *texture);
    if (!texture) return cudaErrorMemoryAllocation;
    *texture = described;
    *handle = (uintptr_t)texture;
    return minicc_cpu_track((Object){(char *)texture, sizeof *texture, OBJECT_TEXTURE, free});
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
