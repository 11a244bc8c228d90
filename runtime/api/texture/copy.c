// The copies that may involve an array.
#include "runtime/api/texture/texture.h"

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

static cudaError_t restate_end(const CopyEnd *end, size_t width, struct cudaPitchedPtr *memory,
                               struct cudaPos *at, size_t *unit) {
    ArrayShape shape;
    if (!end->array) {
        *memory = (struct cudaPitchedPtr){end->pointer, end->pitch, width, end->rows};
        return cudaSuccess;
    }
    TRY(minicc_array_shape(&shape, end->array));
    *unit = texel_size(shape.format);
    *at = (struct cudaPos){end->position.x / *unit, end->position.y, end->position.z};
    return cudaSuccess;
}

cudaError_t minicc_copy_parameters(struct cudaMemcpy3DParms *result, const Copy *copy) {
    size_t unit = 1;
    *result = (struct cudaMemcpy3DParms){
        .srcArray = copy->from.array, .dstArray = copy->to.array, .extent = copy->extent, .kind = copy->kind};
    TRY(restate_end(&copy->from, copy->extent.width, &result->srcPtr, &result->srcPos, &unit));
    TRY(restate_end(&copy->to, copy->extent.width, &result->dstPtr, &result->dstPos, &unit));
    result->extent.width /= unit;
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

// Gives an array the pitch of its rows, by which a run goes on to the next.
static cudaError_t measure_row(CopyEnd *end) {
    ArrayShape shape;
    if (!end->array) return cudaSuccess;
    TRY(minicc_array_shape(&shape, end->array));
    end->pitch = shape.extent.width * texel_size(shape.format);
    return end->position.x < end->pitch ? cudaSuccess : cudaErrorInvalidValue;
}

static size_t within_row(const CopyEnd *end, size_t size) {
    return end->array && end->pitch - end->position.x < size ? end->pitch - end->position.x : size;
}

static void advance(CopyEnd *end, size_t size) {
    size_t x = end->position.x + size;
    if (end->array)
        end->position = (struct cudaPos){x % end->pitch, end->position.y + x / end->pitch, 0};
    else
        end->pointer += size;
}

// Copies bytes that run on from row to row of an array: the end of one row, whole rows, the start of another.
static cudaError_t copy_run(CopyEnd to, CopyEnd from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream, bool blocking) {
    if (!to.array && !from.array) return cudaErrorInvalidResourceHandle;
    TRY(measure_row(&to));
    TRY(measure_row(&from));
    if (!to.array) to.pitch = from.pitch;
    if (!from.array) from.pitch = to.pitch;
    while (size) {
        size_t width = within_row(&to, within_row(&from, size));
        size_t height = width == to.pitch && width == from.pitch ? size / width : 1;
        TRY(minicc_submit_copy((Copy){to, from, {width, height, 1}, kind}, stream, blocking));
        advance(&to, width * height);
        advance(&from, width * height);
        size -= width * height;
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

cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                     enum cudaMemcpyKind kind, cudaStream_t stream) {
    return ON_DEVICE(copy_run(in_memory(to, 0), in_array(from, x, y), size, kind, stream, false));
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                   size_t from_x, size_t from_y, size_t size, enum cudaMemcpyKind kind) {
    return ON_DEVICE(
        copy_run(in_array(to, to_x, to_y), in_array(from, from_x, from_y), size, kind, NULL, true));
}

// These two have no form with a stream that per_thread.c could call.
cudaError_t cudaMemcpyArrayToArray_ptds(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                        size_t from_x, size_t from_y, size_t size, enum cudaMemcpyKind kind) {
    return ON_DEVICE(copy_run(in_array(to, to_x, to_y), in_array(from, from_x, from_y), size, kind,
                              cudaStreamPerThread, false));
}

cudaError_t cudaMemcpy2DArrayToArray_ptds(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                          size_t from_x, size_t from_y, size_t width, size_t height,
                                          enum cudaMemcpyKind kind) {
    Copy copy = {in_array(to, to_x, to_y), in_array(from, from_x, from_y), {width, height, 1}, kind};
    return ON_DEVICE(minicc_submit_copy(copy, cudaStreamPerThread, false));
}
