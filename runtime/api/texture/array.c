// Arrays, with one level of detail or several.
#include "runtime/api/texture/texture.h"

enum { CUBE_FACES = 6 };

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind) {
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

// A texel has one, two or four channels of the same size.
cudaError_t minicc_check_format(struct cudaChannelFormatDesc format) {
    int bits = format.x;
    bool sized = bits == 16 || bits == 32 || (bits == 8 && format.f != cudaChannelFormatKindFloat);
    bool even = (format.y == 0 || format.y == bits) && format.z == format.w &&
                (format.z == 0 || format.z == format.y);
    return sized && even && format.f < cudaChannelFormatKindNone ? cudaSuccess
                                                                 : cudaErrorInvalidChannelDescriptor;
}

cudaError_t minicc_array_shape(ArrayShape *shape, cudaArray_const_t array) {
    return array ? minicc_backend.textures.array_shape(shape, (cudaArray_t)array)
                 : cudaErrorInvalidResourceHandle;
}

static bool extent_suits(struct cudaExtent extent, unsigned flags) {
    bool layered = flags & cudaArrayLayered;
    if (!extent.width || (layered && !extent.depth) || (!layered && extent.depth && !extent.height))
        return false;
    if (!(flags & cudaArrayCubemap)) return true;
    return extent.width == extent.height &&
           (layered ? extent.depth % CUBE_FACES == 0 : extent.depth == CUBE_FACES);
}

static cudaError_t check_shape(ArrayShape *shape, const struct cudaChannelFormatDesc *format,
                               struct cudaExtent extent, unsigned flags) {
    REQUIRE(format && flags < 2 * cudaArrayDeferredMapping && extent_suits(extent, flags));
    *shape = (ArrayShape){*format, extent, flags};
    return minicc_record(minicc_check_format(*format));
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags) {
    ArrayShape shape;
    REQUIRE(array);
    TRY(check_shape(&shape, format, extent, flags));
    return ON_DEVICE(minicc_backend.textures.array_create(array, &shape));
}

// The last level that there can be has one texel. Layers and faces don't shrink.
cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap, const struct cudaChannelFormatDesc *format,
                                     struct cudaExtent extent, unsigned levels, unsigned flags) {
    ArrayShape shape;
    REQUIRE(mipmap);
    TRY(check_shape(&shape, format, extent, flags));
    size_t sides = extent.width | extent.height | (has_layers(&shape) ? 0 : extent.depth);
    unsigned most = 64 - (unsigned)__builtin_clzl(sides);
    return OFFER(textures.mipmap_create, mipmap, &shape, levels < 1 ? 1 : levels < most ? levels : most);
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *level, cudaMipmappedArray_const_t mipmap,
                                       unsigned number) {
    REQUIRE(level);
    return OFFER(textures.mipmap_level, level, (cudaMipmappedArray_t)mipmap, number);
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
    return ON_DEVICE(mipmap ? IF_OFFERED(textures.mipmap_destroy, mipmap) : cudaSuccess);
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format, size_t width,
                            size_t height, unsigned flags) {
    return cudaMalloc3DArray(array, format, (struct cudaExtent){width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    return ON_DEVICE(array ? minicc_backend.textures.array_destroy(array) : cudaSuccess);
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent, unsigned *flags,
                             cudaArray_t array) {
    ArrayShape shape = {0};
    TRY(ON_DEVICE(minicc_array_shape(&shape, array)));
    if (format) *format = shape.format;
    if (extent) *extent = shape.extent;
    if (flags) *flags = shape.flags;
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array) {
    REQUIRE(format);
    return cudaArrayGetInfo(format, NULL, NULL, (cudaArray_t)array);
}

// It is an invalid value to ask this of an array of another kind, and some devices have no others.
#define OF_SPECIAL_ARRAY(call, ...)                                                    \
    ON_DEVICE(minicc_backend.textures.call ? minicc_backend.textures.call(__VA_ARGS__) \
                                           : cudaErrorInvalidValue)

cudaError_t cudaArrayGetPlane(cudaArray_t *plane, cudaArray_t array, unsigned number) {
    REQUIRE(plane);
    return OF_SPECIAL_ARRAY(array_plane, plane, array, number);
}

cudaError_t cudaArrayGetSparseProperties(struct cudaArraySparseProperties *tiles, cudaArray_t array) {
    REQUIRE(tiles);
    return OF_SPECIAL_ARRAY(array_tiles, tiles, array);
}

cudaError_t cudaMipmappedArrayGetSparseProperties(struct cudaArraySparseProperties *tiles,
                                                  cudaMipmappedArray_t mipmap) {
    REQUIRE(tiles);
    return OF_SPECIAL_ARRAY(mipmap_tiles, tiles, mipmap);
}

cudaError_t cudaArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements *needs, cudaArray_t array,
                                           int device) {
    REQUIRE(needs);
    TRY(WITH_BACKEND(check_device_number(device)));
    return OF_SPECIAL_ARRAY(array_needs, needs, array, device);
}

cudaError_t cudaMipmappedArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements *needs,
                                                    cudaMipmappedArray_t mipmap, int device) {
    REQUIRE(needs);
    TRY(WITH_BACKEND(check_device_number(device)));
    return OF_SPECIAL_ARRAY(mipmap_needs, needs, mipmap, device);
}
