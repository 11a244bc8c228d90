// Arrays, textures and surfaces on a GPU.
#include "runtime/cuda_driver/cuda_driver.h"

#include <string.h>

static const struct {
    enum DriverFormat format;
    enum cudaChannelFormatKind kind;
    int bits;
} formats[] = {
    {DRIVER_UINT8, cudaChannelFormatKindUnsigned, 8},   {DRIVER_UINT16, cudaChannelFormatKindUnsigned, 16},
    {DRIVER_UINT32, cudaChannelFormatKindUnsigned, 32}, {DRIVER_INT8, cudaChannelFormatKindSigned, 8},
    {DRIVER_INT16, cudaChannelFormatKindSigned, 16},    {DRIVER_INT32, cudaChannelFormatKindSigned, 32},
    {DRIVER_HALF, cudaChannelFormatKindFloat, 16},      {DRIVER_FLOAT, cudaChannelFormatKindFloat, 32},
};

enum { FORMAT_COUNT = sizeof formats / sizeof *formats };

static unsigned driver_format(struct cudaChannelFormatDesc format) {
    for (size_t i = 0; i < FORMAT_COUNT; i++)
        if (formats[i].kind == format.f && formats[i].bits == format.x) return formats[i].format;
    return 0;
}

static unsigned channel_count(struct cudaChannelFormatDesc format) {
    return (unsigned)(texel_size(format) * 8 / (size_t)format.x);
}

static cudaError_t array_create(cudaArray_t *array, const ArrayShape *shape) {
    DriverArrayShape wanted = {shape->extent, driver_format(shape->format), channel_count(shape->format),
                               shape->flags};
    return minicc_driver.cuArray3DCreate(array, &wanted);
}

static cudaError_t array_shape(ArrayShape *shape, cudaArray_t array) {
    DriverArrayShape found;
    TRY(minicc_driver.cuArray3DGetDescriptor(&found, array));
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        if (formats[i].format != found.format) continue;
        int bits = formats[i].bits, second = found.channels > 1 ? bits : 0,
            rest = found.channels > 2 ? bits : 0;
        *shape = (ArrayShape){{bits, second, rest, rest, formats[i].kind}, found.extent, found.flags};
        return cudaSuccess;
    }
    return cudaErrorInvalidChannelDescriptor;
}

static DriverResource describe_resource(const struct cudaResourceDesc *given) {
    DriverResource resource = {.type = given->resType, .reserved = {0}};
    if (given->resType == cudaResourceTypeArray) {
        resource.array = given->res.array.array;
        return resource;
    }
    // Linear and pitched memory begin alike.
    resource.memory.address = address_of(given->res.linear.devPtr);
    resource.memory.format = driver_format(given->res.linear.desc);
    resource.memory.channels = channel_count(given->res.linear.desc);
    resource.memory.width = given->res.linear.sizeInBytes;
    if (given->resType == cudaResourceTypePitch2D) {
        resource.memory.height = given->res.pitch2D.height;
        resource.memory.pitch = given->res.pitch2D.pitchInBytes;
    }
    return resource;
}

static DriverSampling describe_sampling(const struct cudaTextureDesc *given) {
    DriverSampling sampling = {
        .address_modes = {given->addressMode[0], given->addressMode[1], given->addressMode[2]},
        .filter_mode = given->filterMode,
        .max_anisotropy = given->maxAnisotropy,
        .mipmap_filter_mode = given->mipmapFilterMode,
        .level_bias = given->mipmapLevelBias,
        .min_level = given->minMipmapLevelClamp,
        .max_level = given->maxMipmapLevelClamp,
    };
    memcpy(sampling.border_color, given->borderColor, sizeof sampling.border_color);
    if (given->readMode == cudaReadModeElementType) sampling.flags |= DRIVER_READ_AS_INTEGER;
    if (given->normalizedCoords) sampling.flags |= DRIVER_NORMALIZED_COORDINATES;
    if (given->sRGB) sampling.flags |= DRIVER_SRGB;
    if (given->disableTrilinearOptimization) sampling.flags |= DRIVER_EXACT_TRILINEAR;
    if (given->seamlessCubemap) sampling.flags |= DRIVER_SEAMLESS_CUBEMAP;
    return sampling;
}

static cudaError_t texture_create(cudaTextureObject_t *texture, const struct cudaResourceDesc *given_resource,
                                  const struct cudaTextureDesc *given_sampling) {
    DriverResource resource = describe_resource(given_resource);
    DriverSampling sampling = describe_sampling(given_sampling);
    return minicc_driver.cuTexObjectCreate(texture, &resource, &sampling, NULL);
}

static cudaError_t surface_create(cudaSurfaceObject_t *surface, cudaArray_t array) {
    DriverResource resource = describe_resource(&(struct cudaResourceDesc){.res.array.array = array});
    return minicc_driver.cuSurfObjectCreate(surface, &resource);
}

void minicc_gpu_provide_textures(Backend *backend) {
    backend->textures = (TextureBackend){
        .array_create = array_create,
        .array_destroy = minicc_driver.cuArrayDestroy,
        .array_shape = array_shape,
        .texture_create = texture_create,
        .texture_destroy = minicc_driver.cuTexObjectDestroy,
        .surface_create = surface_create,
        .surface_destroy = minicc_driver.cuSurfObjectDestroy,
    };
}
