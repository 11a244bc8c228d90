// Arrays, and the copies that may involve one.
#include "runtime/api/array.h"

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

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags) {
    REQUIRE(array && format && flags < 2 * cudaArrayTextureGather && extent_suits(extent, flags));
    TRY(minicc_record(minicc_check_format(*format)));
    ArrayShape shape = {*format, extent, flags};
    return ON_DEVICE(minicc_backend.textures.array_create(array, &shape));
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

// Positions in an array count texels, and so does the extent if either end is one: `unit` is their size.
static cudaError_t describe_end(CopyEnd *end, cudaArray_t array, struct cudaPitchedPtr memory,
                                struct cudaPos at, size_t *unit) {
    if (!array == !memory.ptr) return cudaErrorInvalidValue;
    if (!array) {
        char *first = (char *)memory.ptr + (at.z * memory.ysize + at.y) * memory.pitch + at.x;
        *end = (CopyEnd){.pointer = first, .pitch = memory.pitch, .rows = memory.ysize};
        return cudaSuccess;
    }
    ArrayShape shape;
    TRY(minicc_array_shape(&shape, array));
    if (*unit && *unit != texel_size(shape.format)) return cudaErrorInvalidValue;
    *unit = texel_size(shape.format);
    *end = (CopyEnd){.array = array, .position = {at.x * *unit, at.y, at.z}};
    return cudaSuccess;
}

cudaError_t minicc_describe_copy(Copy *copy, const struct cudaMemcpy3DParms *given) {
    size_t unit = 0;
    if (!given) return cudaErrorInvalidValue;
    *copy = (Copy){.extent = given->extent, .kind = given->kind};
    TRY(describe_end(&copy->to, given->dstArray, given->dstPtr, given->dstPos, &unit));
    TRY(describe_end(&copy->from, given->srcArray, given->srcPtr, given->srcPos, &unit));
    if (unit) copy->extent.width *= unit;
    return cudaSuccess;
}

static cudaError_t copy_3d(const struct cudaMemcpy3DParms *parameters, cudaStream_t stream, bool blocking) {
    Copy copy;
    TRY(minicc_describe_copy(&copy, parameters));
    return minicc_submit_copy(copy, stream, blocking);
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *parameters) {
    return ON_DEVICE(copy_3d(parameters, NULL, true));
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *parameters, cudaStream_t stream) {
    return ON_DEVICE(copy_3d(parameters, stream, false));
}

static CopyEnd in_array(cudaArray_const_t array, size_t x, size_t y) {
    return (CopyEnd){.array = (cudaArray_t)array, .position = {x, y, 0}};
}

static CopyEnd in_memory(const void *pointer, size_t pitch) {
    return (CopyEnd){.pointer = (char *)pointer, .pitch = pitch};
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind) {
    Copy copy = {in_array(to, x, y), in_memory(from, pitch), {width, height, 1}, kind};
    return ON_DEVICE(minicc_submit_copy(copy, NULL, true));
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                     size_t width, size_t height, enum cudaMemcpyKind kind,
                                     cudaStream_t stream) {
    Copy copy = {in_array(to, x, y), in_memory(from, pitch), {width, height, 1}, kind};
    return ON_DEVICE(minicc_submit_copy(copy, stream, false));
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                                  size_t width, size_t height, enum cudaMemcpyKind kind) {
    Copy copy = {in_memory(to, pitch), in_array(from, x, y), {width, height, 1}, kind};
    return ON_DEVICE(minicc_submit_copy(copy, NULL, true));
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                                       size_t width, size_t height, enum cudaMemcpyKind kind,
                                       cudaStream_t stream) {
    Copy copy = {in_memory(to, pitch), in_array(from, x, y), {width, height, 1}, kind};
    return ON_DEVICE(minicc_submit_copy(copy, stream, false));
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                     size_t from_x, size_t from_y, size_t width, size_t height,
                                     enum cudaMemcpyKind kind) {
    Copy copy = {in_array(to, to_x, to_y), in_array(from, from_x, from_y), {width, height, 1}, kind};
    return ON_DEVICE(minicc_submit_copy(copy, NULL, true));
}

// Copies bytes that run on from row to row of an array: the end of one row, whole rows, the start of another.
static cudaError_t copy_run(CopyEnd to, CopyEnd from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream, bool blocking) {
    CopyEnd *array = to.array ? &to : &from, *memory = to.array ? &from : &to;
    ArrayShape shape;
    TRY(minicc_array_shape(&shape, array->array));
    size_t row = shape.extent.width * texel_size(shape.format);
    if (array->position.x >= row) return cudaErrorInvalidValue;
    memory->pitch = row;
    while (size) {
        size_t rest = row - array->position.x;
        size_t width = size < rest ? size : rest, height = width == row ? size / row : 1;
        TRY(minicc_submit_copy((Copy){to, from, {width, height, 1}, kind}, stream, blocking));
        memory->pointer += width * height;
        size -= width * height;
        array->position = (struct cudaPos){0, array->position.y + height, 0};
    }
    return cudaSuccess;
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                              enum cudaMemcpyKind kind) {
    return ON_DEVICE(copy_run(in_array(to, x, y), in_memory(from, 0), size, kind, NULL, true));
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                                   enum cudaMemcpyKind kind, cudaStream_t stream) {
    return ON_DEVICE(copy_run(in_array(to, x, y), in_memory(from, 0), size, kind, stream, false));
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                enum cudaMemcpyKind kind) {
    return ON_DEVICE(copy_run(in_memory(to, 0), in_array(from, x, y), size, kind, NULL, true));
}
