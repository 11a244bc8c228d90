// Reading, writing, copying and filling buffers (OpenCL 5.2.2 and 5.2.3).
#include "opencl/api/memory/memory.h"

static cl_int transfer(const Order *order, cl_mem buffer, size_t offset, size_t size, const void *host) {
    Box box = {.extent = {size, 1, 1}};
    bool reads = order->type == CL_COMMAND_READ_BUFFER;
    CHECK(order_check_memory(order, buffer, is_buffer));
    DEMAND(host, CL_INVALID_VALUE);
    CHECK(end_in_buffer(reads ? &box.from : &box.to, buffer, offset, size));
    (reads ? &box.to : &box.from)->start = (char *)host;
    return give_copy(order, &box);
}

cl_int clEnqueueReadBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                           size_t offset, size_t size, void *ptr, ORDER_PARAMETERS) {
    return transfer(ORDER_OF(CL_COMMAND_READ_BUFFER, blocking_read), buffer, offset, size, ptr);
}

cl_int clEnqueueWriteBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                            size_t offset, size_t size, const void *ptr, ORDER_PARAMETERS) {
    return transfer(ORDER_OF(CL_COMMAND_WRITE_BUFFER, blocking_write), buffer, offset, size, ptr);
}

cl_int clEnqueueCopyBuffer(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                           size_t src_offset, size_t dst_offset, size_t size, ORDER_PARAMETERS) {
    const Order *order = ORDER_OF(CL_COMMAND_COPY_BUFFER, CL_FALSE);
    Box box = {.extent = {size, 1, 1}};
    CHECK(order_check_memory(order, src_buffer, is_buffer));
    CHECK(order_check_memory(order, dst_buffer, is_buffer));
    CHECK(end_in_buffer(&box.from, src_buffer, src_offset, size));
    CHECK(end_in_buffer(&box.to, dst_buffer, dst_offset, size));
    return give_copy(order, &box);
}

cl_int clEnqueueFillBuffer(cl_command_queue command_queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size, ORDER_PARAMETERS) {
    const Order *order = ORDER_OF(CL_COMMAND_FILL_BUFFER, CL_FALSE);
    Box box = {.extent = {size, 1, 1}};
    CHECK(order_check_memory(order, buffer, is_buffer));
    DEMAND(pattern && __builtin_popcountl(pattern_size) == 1 && (offset | size) % pattern_size == 0,
           CL_INVALID_VALUE);
    CHECK(end_in_buffer(&box.to, buffer, offset, size));
    return give_fill(order, &box, pattern, pattern_size);
}

// One end of a rectangle, as it is given.
typedef struct Rectangle {
    cl_mem buffer;
    const void *host;
    const size_t *origin;
    size_t row_pitch, slice_pitch;
} Rectangle;

static cl_int end_of_rectangle(BoxEnd *end, const Rectangle *given, const size_t *region) {
    const size_t *origin = given->origin;
    size_t least_slice;
    DEMAND(origin && region && region[0] && region[1] && region[2], CL_INVALID_VALUE);
    end->row_pitch = given->row_pitch ? given->row_pitch : region[0];
    DEMAND(end->row_pitch >= region[0] && !__builtin_mul_overflow(end->row_pitch, region[1], &least_slice),
           CL_INVALID_VALUE);
    end->slice_pitch = given->slice_pitch ? given->slice_pitch : least_slice;
    DEMAND(end->slice_pitch >= least_slice && end->slice_pitch % end->row_pitch == 0, CL_INVALID_VALUE);
    size_t offset = box_span(end, (size_t[]){origin[0], origin[1] + 1, origin[2] + 1});
    if (given->buffer) return end_in_buffer(end, given->buffer, offset, box_span(end, region));
    DEMAND(given->host && offset != SIZE_MAX, CL_INVALID_VALUE);
    end->start = (char *)given->host + offset;
    return CL_SUCCESS;
}

static cl_int copy_rectangle(const Order *order, Rectangle to, Rectangle from, const size_t *region) {
    Box box = {0};
    if (order->type != CL_COMMAND_WRITE_BUFFER_RECT) CHECK(order_check_memory(order, from.buffer, is_buffer));
    if (order->type != CL_COMMAND_READ_BUFFER_RECT) CHECK(order_check_memory(order, to.buffer, is_buffer));
    CHECK(end_of_rectangle(&box.from, &from, region));
    CHECK(end_of_rectangle(&box.to, &to, region));
    DEMAND(to.buffer != from.buffer || box.to.row_pitch == box.from.row_pitch ||
               box.to.slice_pitch == box.from.slice_pitch,
           CL_INVALID_VALUE);
    memcpy(box.extent, region, sizeof box.extent);
    return give_copy(order, &box);
}

cl_int clEnqueueReadBufferRect(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                               const size_t *buffer_origin, const size_t *host_origin, const size_t *region,
                               size_t buffer_row_pitch, size_t buffer_slice_pitch, size_t host_row_pitch,
                               size_t host_slice_pitch, void *ptr, ORDER_PARAMETERS) {
    return copy_rectangle(ORDER_OF(CL_COMMAND_READ_BUFFER_RECT, blocking_read),
                          (Rectangle){NULL, ptr, host_origin, host_row_pitch, host_slice_pitch},
                          (Rectangle){buffer, NULL, buffer_origin, buffer_row_pitch, buffer_slice_pitch},
                          region);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                                const size_t *buffer_origin, const size_t *host_origin, const size_t *region,
                                size_t buffer_row_pitch, size_t buffer_slice_pitch, size_t host_row_pitch,
                                size_t host_slice_pitch, const void *ptr, ORDER_PARAMETERS) {
    return copy_rectangle(ORDER_OF(CL_COMMAND_WRITE_BUFFER_RECT, blocking_write),
                          (Rectangle){buffer, NULL, buffer_origin, buffer_row_pitch, buffer_slice_pitch},
                          (Rectangle){NULL, ptr, host_origin, host_row_pitch, host_slice_pitch}, region);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                               const size_t *src_origin, const size_t *dst_origin, const size_t *region,
                               size_t src_row_pitch, size_t src_slice_pitch, size_t dst_row_pitch,
                               size_t dst_slice_pitch, ORDER_PARAMETERS) {
    return copy_rectangle(ORDER_OF(CL_COMMAND_COPY_BUFFER_RECT, CL_FALSE),
                          (Rectangle){dst_buffer, NULL, dst_origin, dst_row_pitch, dst_slice_pitch},
                          (Rectangle){src_buffer, NULL, src_origin, src_row_pitch, src_slice_pitch}, region);
}
