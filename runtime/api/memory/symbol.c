// The host's access to __device__ and __constant__ variables.
#include "runtime/core/core.h"

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol) {
    size_t size;
    REQUIRE(address);
    return ON_DEVICE(minicc_find_variable(symbol, address, &size));
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
    void *address;
    REQUIRE(size);
    return ON_DEVICE(minicc_find_variable(symbol, &address, size));
}

static cudaError_t find_part(const void *symbol, size_t offset, size_t size, char **part) {
    void *start;
    size_t whole;
    TRY(minicc_find_variable(symbol, &start, &whole));
    if (offset > whole || size > whole - offset) return cudaErrorInvalidValue;
    *part = (char *)start + offset;
    return cudaSuccess;
}

cudaError_t minicc_aim_at_symbol(Copy *copy, const void *symbol, size_t offset) {
    if (copy->kind != cudaMemcpyDefault && !copy_writes_device(copy)) return cudaErrorInvalidMemcpyDirection;
    return find_part(symbol, offset, copy->extent.width, &copy->to.pointer);
}

cudaError_t minicc_draw_from_symbol(Copy *copy, const void *symbol, size_t offset) {
    if (copy->kind != cudaMemcpyDefault && !copy_reads_device(copy)) return cudaErrorInvalidMemcpyDirection;
    return find_part(symbol, offset, copy->extent.width, &copy->from.pointer);
}

static cudaError_t copy_to(const void *symbol, size_t offset, Copy copy, cudaStream_t stream, bool blocking) {
    TRY(minicc_aim_at_symbol(&copy, symbol, offset));
    return minicc_submit_copy(copy, stream, blocking);
}

static cudaError_t copy_from(const void *symbol, size_t offset, Copy copy, cudaStream_t stream,
                             bool blocking) {
    TRY(minicc_draw_from_symbol(&copy, symbol, offset));
    return minicc_submit_copy(copy, stream, blocking);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind) {
    return ON_DEVICE(copy_to(symbol, offset, copy_linear(NULL, from, size, kind), NULL, true));
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream) {
    return ON_DEVICE(copy_to(symbol, offset, copy_linear(NULL, from, size, kind), stream, false));
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind) {
    return ON_DEVICE(copy_from(symbol, offset, copy_linear(to, NULL, size, kind), NULL, true));
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    return ON_DEVICE(copy_from(symbol, offset, copy_linear(to, NULL, size, kind), stream, false));
}
