// Batches of copies. Those of one batch may be made in any order, and here are made in turn.
#include "runtime/api/memory/memory.h"

static bool is_order(enum cudaMemcpySrcAccessOrder order) {
    return order >= cudaMemcpySrcAccessOrderStream && order <= cudaMemcpySrcAccessOrderAny;
}

// Any copy has read pageable memory by the time that it returns.
static cudaError_t copy_in_order(Copy copy, enum cudaMemcpySrcAccessOrder order, cudaStream_t stream) {
    struct cudaPointerAttributes source = {.type = cudaMemoryTypeUnregistered};
    TRY(minicc_submit_copy(copy, stream, false));
    if (order != cudaMemcpySrcAccessOrderDuringApiCall) return cudaSuccess;
    if (!copy.from.array) TRY(minicc_backend.describe_pointer(&source, copy.from.pointer));
    return source.type == cudaMemoryTypeUnregistered && !copy.from.array
               ? cudaSuccess
               : minicc_backend.stream_synchronize(stream);
}

cudaError_t cudaMemcpyBatchAsync(void *const *to, const void *const *from, const size_t *sizes, size_t count,
                                 struct cudaMemcpyAttributes *attributes, size_t *firsts,
                                 size_t attribute_count, cudaStream_t stream) {
    REQUIRE(to && from && sizes && attributes && stream && divides_batch(firsts, attribute_count, count));
    for (size_t i = 0; i < attribute_count; i++) REQUIRE(is_order(attributes[i].srcAccessOrder));
    for (size_t i = 0, run = 0; i < count; i++) {
        run += run + 1 < attribute_count && firsts[run + 1] == i;
        TRY(ON_DEVICE(copy_in_order(copy_linear(to[i], from[i], sizes[i], cudaMemcpyDefault),
                                    attributes[run].srcAccessOrder, stream)));
    }
    return cudaSuccess;
}

static void describe_array(cudaArray_t *array, struct cudaPos *position,
                           const struct cudaMemcpy3DOperand *operand) {
    struct cudaOffset3D offset = operand->op.array.offset;
    *array = operand->op.array.array;
    *position = (struct cudaPos){offset.x, offset.y, offset.z};
}

// Rows are counted in elements, which are texels if the other end is an array. A length of 0 is the copy's.
static void fit_memory(CopyEnd *end, const struct cudaMemcpy3DOperand *operand, struct cudaExtent extent,
                       size_t unit) {
    if (end->array) return;
    end->pitch = (operand->op.ptr.rowLength ? operand->op.ptr.rowLength : extent.width) * unit;
    end->rows = operand->op.ptr.layerHeight ? operand->op.ptr.layerHeight : extent.height;
}

static cudaError_t copy_box(const struct cudaMemcpy3DBatchOp *given, cudaStream_t stream) {
    struct cudaMemcpy3DParms parameters = {.extent = given->extent, .kind = cudaMemcpyDefault};
    Copy copy;
    if (given->src.type == cudaMemcpyOperandTypeArray)
        describe_array(&parameters.srcArray, &parameters.srcPos, &given->src);
    if (given->dst.type == cudaMemcpyOperandTypeArray)
        describe_array(&parameters.dstArray, &parameters.dstPos, &given->dst);
    if (given->src.type == cudaMemcpyOperandTypePointer) parameters.srcPtr.ptr = given->src.op.ptr.ptr;
    if (given->dst.type == cudaMemcpyOperandTypePointer) parameters.dstPtr.ptr = given->dst.op.ptr.ptr;
    TRY(minicc_describe_copy(&copy, &parameters));
    size_t unit = copy.extent.width / given->extent.width;
    fit_memory(&copy.from, &given->src, given->extent, unit);
    fit_memory(&copy.to, &given->dst, given->extent, unit);
    return copy_in_order(copy, given->srcAccessOrder, stream);
}

cudaError_t cudaMemcpy3DBatchAsync(size_t count, struct cudaMemcpy3DBatchOp *copies, unsigned long long flags,
                                   cudaStream_t stream) {
    REQUIRE(copies && stream && flags == 0);
    for (size_t i = 0; i < count; i++)
        REQUIRE(is_order(copies[i].srcAccessOrder) && copies[i].extent.width && copies[i].extent.height &&
                copies[i].extent.depth);
    for (size_t i = 0; i < count; i++) TRY(ON_DEVICE(copy_box(&copies[i], stream)));
    return cudaSuccess;
}
