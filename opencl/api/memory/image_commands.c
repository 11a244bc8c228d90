// Reading, writing, copying and filling images (OpenCL 5.3.3 to 5.3.5).
#include "opencl/api/memory/memory.h"

// Of runtime/sampler/images.h.
void __minicc_math_image_write(const void *colour, const MiniccImageDescriptor *image, int dimensions, int x,
                               int y, int z);

// The second coordinate of a 1D array is its layer, which has the slice's pitch.
static cl_int set_pitches(BoxEnd *end, cl_mem image, const size_t extent[3], size_t row_pitch,
                          size_t slice_pitch) {
    bool has_layers_as_rows = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    size_t least_slice;
    if (!row_pitch) row_pitch = extent[0];
    DEMAND(row_pitch >= extent[0] &&
               !__builtin_mul_overflow(row_pitch, has_layers_as_rows ? 1 : extent[1], &least_slice),
           CL_INVALID_VALUE);
    end->slice_pitch = slice_pitch ? slice_pitch : least_slice;
    end->row_pitch = has_layers_as_rows ? end->slice_pitch : row_pitch;
    return end->slice_pitch >= least_slice ? CL_SUCCESS : CL_INVALID_VALUE;
}

static cl_int transfer(const Order *order, cl_mem image, const size_t *origin, const size_t *region,
                       BoxEnd host) {
    Box box = {host, host, {0}};
    bool reads = order->type == CL_COMMAND_READ_IMAGE;
    CHECK(order_check_memory(order, image, is_image));
    DEMAND(host.start, CL_INVALID_VALUE);
    CHECK(end_in_image(reads ? &box.from : &box.to, box.extent, image, origin, region));
    CHECK(set_pitches(reads ? &box.to : &box.from, image, box.extent, host.row_pitch, host.slice_pitch));
    return give_copy(order, &box);
}

cl_int clEnqueueReadImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_read,
                          const size_t *origin, const size_t *region, size_t row_pitch, size_t slice_pitch,
                          void *ptr, ORDER_PARAMETERS) {
    return transfer(ORDER_OF(CL_COMMAND_READ_IMAGE, blocking_read), image, origin, region,
                    (BoxEnd){NULL, ptr, row_pitch, slice_pitch});
}

cl_int clEnqueueWriteImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_write,
                           const size_t *origin, const size_t *region, size_t input_row_pitch,
                           size_t input_slice_pitch, const void *ptr, ORDER_PARAMETERS) {
    return transfer(ORDER_OF(CL_COMMAND_WRITE_IMAGE, blocking_write), image, origin, region,
                    (BoxEnd){NULL, (char *)ptr, input_row_pitch, input_slice_pitch});
}

cl_int clEnqueueCopyImage(cl_command_queue command_queue, cl_mem src_image, cl_mem dst_image,
                          const size_t *src_origin, const size_t *dst_origin, const size_t *region,
                          ORDER_PARAMETERS) {
    const Order *order = ORDER_OF(CL_COMMAND_COPY_IMAGE, CL_FALSE);
    Box box;
    CHECK(order_check_memory(order, src_image, is_image));
    CHECK(order_check_memory(order, dst_image, is_image));
    DEMAND(memcmp(&src_image->format, &dst_image->format, sizeof(cl_image_format)) == 0,
           CL_IMAGE_FORMAT_MISMATCH);
    CHECK(end_in_image(&box.from, box.extent, src_image, src_origin, region));
    CHECK(end_in_image(&box.to, box.extent, dst_image, dst_origin, region));
    return give_copy(order, &box);
}

static cl_int copy_with_buffer(const Order *order, cl_mem image, const size_t *origin, const size_t *region,
                               cl_mem buffer, size_t offset) {
    Box box;
    bool reads_image = order->type == CL_COMMAND_COPY_IMAGE_TO_BUFFER;
    BoxEnd *in_buffer = reads_image ? &box.to : &box.from;
    CHECK(order_check_memory(order, image, is_image));
    CHECK(order_check_memory(order, buffer, is_buffer));
    DEMAND(image->parent != buffer, CL_INVALID_MEM_OBJECT);
    CHECK(end_in_image(reads_image ? &box.from : &box.to, box.extent, image, origin, region));
    CHECK(set_pitches(in_buffer, image, box.extent, 0, 0));
    CHECK(end_in_buffer(in_buffer, buffer, offset, box_span(in_buffer, box.extent)));
    return give_copy(order, &box);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue command_queue, cl_mem src_image, cl_mem dst_buffer,
                                  const size_t *src_origin, const size_t *region, size_t dst_offset,
                                  ORDER_PARAMETERS) {
    return copy_with_buffer(ORDER_OF(CL_COMMAND_COPY_IMAGE_TO_BUFFER, CL_FALSE), src_image, src_origin,
                            region, dst_buffer, dst_offset);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_image,
                                  size_t src_offset, const size_t *dst_origin, const size_t *region,
                                  ORDER_PARAMETERS) {
    return copy_with_buffer(ORDER_OF(CL_COMMAND_COPY_BUFFER_TO_IMAGE, CL_FALSE), dst_image, dst_origin,
                            region, src_buffer, src_offset);
}

// The pattern is what a kernel would write to an image of one texel.
cl_int clEnqueueFillImage(cl_command_queue command_queue, cl_mem image, const void *fill_color,
                          const size_t *origin, const size_t *region, ORDER_PARAMETERS) {
    const Order *order = ORDER_OF(CL_COMMAND_FILL_IMAGE, CL_FALSE);
    Box box = {0};
    cl_uint4 colour = {0}, texel;
    CHECK(order_check_memory(order, image, is_image));
    DEMAND(fill_color, CL_INVALID_VALUE);
    CHECK(end_in_image(&box.to, box.extent, image, origin, region));
    memcpy(&colour, fill_color,
           image->format.image_channel_order == CL_DEPTH ? sizeof(cl_float) : sizeof colour);
    MiniccImageDescriptor single = image->descriptor;
    single.texels = &texel;
    __minicc_math_image_write(&colour, &single, 1, 0, 0, 0);
    return give_fill(order, &box, &texel, image->texel_size);
}
