// Copies between linear and pitched memory. Those that may involve an array are in texture/copy.c.
#include "runtime/core/core.h"

static bool is_empty(const Copy *copy) {
    return !copy->extent.width || !copy->extent.height || !copy->extent.depth;
}

static cudaError_t check_end(const CopyEnd *end, struct cudaExtent extent) {
    if (end->array) return cudaSuccess;
    if (end->pitch < extent.width) return cudaErrorInvalidPitchValue;
    return end->pointer && (extent.depth == 1 || end->rows >= extent.height) ? cudaSuccess
                                                                             : cudaErrorInvalidValue;
}

cudaError_t minicc_check_copy(const Copy *copy) {
    if (copy->kind > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
    bool directed = copy->kind != cudaMemcpyDefault;
    if (directed &&
        ((copy->to.array && !copy_writes_device(copy)) || (copy->from.array && !copy_reads_device(copy))))
        return cudaErrorInvalidMemcpyDirection;
    if (is_empty(copy)) return cudaSuccess;
    TRY(check_end(&copy->to, copy->extent));
    return check_end(&copy->from, copy->extent);
}

cudaError_t minicc_submit_copy(Copy copy, cudaStream_t stream, bool blocking) {
    TRY(minicc_check_copy(&copy));
    if (is_empty(&copy)) return cudaSuccess;
    return minicc_backend.submit(&(Command){.kind = COMMAND_COPY, .blocking = blocking, .copy = copy},
                                 stream);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) {
    return ON_DEVICE(minicc_submit_copy(copy_linear(to, from, size, kind), NULL, true));
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return ON_DEVICE(minicc_submit_copy(copy_linear(to, from, size, kind), stream, false));
}

static Copy copy_2d(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                    size_t height, enum cudaMemcpyKind kind) {
    return (Copy){.to = {.pointer = to, .pitch = to_pitch, .rows = height},
                  .from = {.pointer = (char *)from, .pitch = from_pitch, .rows = height},
                  .extent = {width, height, 1},
                  .kind = kind};
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) {
    return ON_DEVICE(
        minicc_submit_copy(copy_2d(to, to_pitch, from, from_pitch, width, height, kind), NULL, true));
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return ON_DEVICE(
        minicc_submit_copy(copy_2d(to, to_pitch, from, from_pitch, width, height, kind), stream, false));
}
