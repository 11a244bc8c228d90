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

static cudaError_t read_format(struct cudaChannelFormatDesc *result, unsigned format, unsigned channels) {
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        if (formats[i].format != format) continue;
        int bits = formats[i].bits, second = channels > 1 ? bits : 0, rest = channels > 2 ? bits : 0;
        *result = (struct cudaChannelFormatDesc){bits, second, rest, rest, formats[i].kind};
        return cudaSuccess;
    }
    return cudaErrorInvalidChannelDescriptor;
}

static DriverArrayShape describe_shape(const ArrayShape *shape) {
    return (DriverArrayShape){shape->extent, driver_format(shape->format), channel_count(shape->format),
                              shape->flags};
}

static cudaError_t array_create(cudaArray_t *array, const ArrayShape *shape) {
    DriverArrayShape wanted = describe_shape(shape);
    return minicc_driver.cuArray3DCreate(array, &wanted);
}

static cudaError_t mipmap_create(cudaMipmappedArray_t *mipmap, const ArrayShape *shape, unsigned levels) {
    DriverArrayShape wanted = describe_shape(shape);
    return CALL_IF_THERE(cuMipmappedArrayCreate, mipmap, &wanted, levels);
}

static cudaError_t array_shape(ArrayShape *shape, cudaArray_t array) {
    DriverArrayShape found;
    TRY(minicc_driver.cuArray3DGetDescriptor(&found, array));
    *shape = (ArrayShape){.extent = found.extent, .flags = found.flags};
    return read_format(&shape->format, found.format, found.channels);
}

static cudaError_t array_needs(struct cudaArrayMemoryRequirements *needs, cudaArray_t array, int device) {
    return CALL_IF_THERE(cuArrayGetMemoryRequirements, needs, array, minicc_gpu_handle(device));
}

static cudaError_t mipmap_needs(struct cudaArrayMemoryRequirements *needs, cudaMipmappedArray_t mipmap,
                                int device) {
    return CALL_IF_THERE(cuMipmappedArrayGetMemoryRequirements, needs, mipmap, minicc_gpu_handle(device));
}

static DriverResource describe_resource(const struct cudaResourceDesc *given) {
    DriverResource resource = {.type = given->resType, .reserved = {0}};
    if (given->resType <= cudaResourceTypeMipmappedArray) { // either is a handle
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

static cudaError_t texture_create(cudaTextureObject_t *texture, const TextureFacts *facts) {
    DriverResource resource = describe_resource(&facts->resource);
    DriverSampling sampling = describe_sampling(&facts->sampling);
    return minicc_driver.cuTexObjectCreate(texture, &resource, &sampling,
                                           facts->has_view ? &facts->view : NULL);
}

static cudaError_t read_resource(struct cudaResourceDesc *result, const DriverResource *resource) {
    *result = (struct cudaResourceDesc){.resType = resource->type, .res.array.array = resource->array};
    if (resource->type <= cudaResourceTypeMipmappedArray) return cudaSuccess;
    result->res.linear.devPtr = pointer_at(resource->memory.address);
    result->res.linear.sizeInBytes = resource->memory.width;
    if (resource->type == cudaResourceTypePitch2D) {
        result->res.pitch2D.height = resource->memory.height;
        result->res.pitch2D.pitchInBytes = resource->memory.pitch;
    }
    return read_format(&result->res.linear.desc, resource->memory.format, resource->memory.channels);
}

static struct cudaTextureDesc read_sampling(const DriverSampling *given) {
    struct cudaTextureDesc sampling = {
        .addressMode = {given->address_modes[0], given->address_modes[1], given->address_modes[2]},
        .filterMode = given->filter_mode,
        .readMode =
            given->flags & DRIVER_READ_AS_INTEGER ? cudaReadModeElementType : cudaReadModeNormalizedFloat,
        .sRGB = (given->flags & DRIVER_SRGB) != 0,
        .normalizedCoords = (given->flags & DRIVER_NORMALIZED_COORDINATES) != 0,
        .maxAnisotropy = given->max_anisotropy,
        .mipmapFilterMode = given->mipmap_filter_mode,
        .mipmapLevelBias = given->level_bias,
        .minMipmapLevelClamp = given->min_level,
        .maxMipmapLevelClamp = given->max_level,
        .disableTrilinearOptimization = (given->flags & DRIVER_EXACT_TRILINEAR) != 0,
        .seamlessCubemap = (given->flags & DRIVER_SEAMLESS_CUBEMAP) != 0,
    };
    memcpy(sampling.borderColor, given->border_color, sizeof sampling.borderColor);
    return sampling;
}

static cudaError_t texture_describe(TextureFacts *facts, cudaTextureObject_t texture) {
    DriverResource resource;
    DriverSampling sampling;
    TRY(CALL_IF_THERE(cuTexObjectGetResourceDesc, &resource, texture));
    TRY(CALL_IF_THERE(cuTexObjectGetTextureDesc, &sampling, texture));
    facts->sampling = read_sampling(&sampling);
    facts->has_view = CALL_IF_THERE(cuTexObjectGetResourceViewDesc, &facts->view, texture) == cudaSuccess;
    return read_resource(&facts->resource, &resource);
}

static cudaError_t surface_array(cudaArray_t *array, cudaSurfaceObject_t surface) {
    DriverResource resource;
    TRY(CALL_IF_THERE(cuSurfObjectGetResourceDesc, &resource, surface));
    *array = resource.array;
    return cudaSuccess;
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
        .mipmap_create = mipmap_create,
        .mipmap_destroy = minicc_driver.cuMipmappedArrayDestroy,
        .mipmap_level = minicc_driver.cuMipmappedArrayGetLevel,
        .texture_describe = texture_describe,
        .surface_array = surface_array,
        .array_plane = minicc_driver.cuArrayGetPlane,
        .array_tiles = minicc_driver.cuArrayGetSparseProperties,
        .mipmap_tiles = minicc_driver.cuMipmappedArrayGetSparseProperties,
        .array_needs = array_needs,
        .mipmap_needs = mipmap_needs,
    };
}
