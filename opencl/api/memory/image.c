// Making images (OpenCL 5.3.1), which lie in linear memory with the pitches that the program gave.
#include "opencl/api/memory/memory.h"
#include "runtime/include/minicc/opencl.h"

// The most of each size, or 0 if the type has none.
typedef struct ImageLimits {
    size_t width, height, depth, layers;
} ImageLimits;

#define OF_TYPE(name) [CL_MEM_OBJECT_##name - CL_MEM_OBJECT_IMAGE2D]
static const ImageLimits limits_by_type[] = {
    OF_TYPE(IMAGE1D) = {DRIVER_IMAGE_SIDE, 0, 0, 0},
    OF_TYPE(IMAGE1D_BUFFER) = {DRIVER_IMAGE_BUFFER_SIZE, 0, 0, 0},
    OF_TYPE(IMAGE1D_ARRAY) = {DRIVER_IMAGE_SIDE, 0, 0, DRIVER_IMAGE_LAYERS},
    OF_TYPE(IMAGE2D) = {DRIVER_IMAGE_SIDE, DRIVER_IMAGE_SIDE, 0, 0},
    OF_TYPE(IMAGE2D_ARRAY) = {DRIVER_IMAGE_SIDE, DRIVER_IMAGE_SIDE, 0, DRIVER_IMAGE_LAYERS},
    OF_TYPE(IMAGE3D) = {DRIVER_IMAGE_3D_SIDE, DRIVER_IMAGE_3D_SIDE, DRIVER_IMAGE_3D_SIDE, 0},
};

static cl_int take_size(size_t *size, size_t limit) {
    if (!limit) *size = 0;
    DEMAND(*size <= limit && (*size || !limit), CL_INVALID_IMAGE_SIZE);
    return CL_SUCCESS;
}

// Clears the sizes that its type doesn't have.
static cl_int take_shape(cl_image_desc *shape, const cl_image_desc *given, const void *host) {
    DEMAND(given && is_image_type(given->image_type) && !given->num_mip_levels && !given->num_samples,
           CL_INVALID_IMAGE_DESCRIPTOR);
    DEMAND(given->image_type != CL_MEM_OBJECT_IMAGE2D || !given->buffer, CL_INVALID_OPERATION);
    DEMAND(given->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? is_buffer(given->buffer) : !given->buffer,
           CL_INVALID_IMAGE_DESCRIPTOR);
    const ImageLimits *limits = &limits_by_type[given->image_type - CL_MEM_OBJECT_IMAGE2D];
    *shape = *given;
    CHECK(take_size(&shape->image_width, limits->width));
    CHECK(take_size(&shape->image_height, limits->height));
    CHECK(take_size(&shape->image_depth, limits->depth));
    CHECK(take_size(&shape->image_array_size, limits->layers));
    if (!limits->depth && !limits->layers) shape->image_slice_pitch = 0;
    DEMAND(host || given->buffer || !(shape->image_row_pitch | shape->image_slice_pitch),
           CL_INVALID_IMAGE_DESCRIPTOR);
    return CL_SUCCESS;
}

static cl_int lay_out(cl_mem image) {
    cl_image_desc *shape = &image->shape;
    MiniccImageDescriptor *descriptor = &image->descriptor;
    miniccImageLayout layout = {(int)image->format.image_channel_order,
                                (int)image->format.image_channel_data_type,
                                shape->image_width,
                                shape->image_height,
                                shape->image_depth | shape->image_array_size,
                                shape->image_row_pitch,
                                shape->image_slice_pitch};
    DEMAND(minicc_describe_image(descriptor, &layout, NULL) == cudaSuccess, CL_INVALID_IMAGE_DESCRIPTOR);
    DEMAND(!__builtin_mul_overflow(descriptor->slice_pitch, descriptor->depth, &image->size) &&
               context_can_allocate(image->handle.context, image->size),
           CL_INVALID_IMAGE_SIZE);
    shape->image_row_pitch = descriptor->row_pitch;
    shape->image_slice_pitch = layout.depth ? descriptor->slice_pitch : 0;
    bool has_layers_as_rows = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    image->extent[0] = descriptor->width;
    image->extent[1] = has_layers_as_rows ? descriptor->depth : descriptor->height;
    image->extent[2] = has_layers_as_rows ? 1 : descriptor->depth;
    image->steps[0] = image->texel_size = descriptor->texel_size;
    image->steps[1] = has_layers_as_rows ? descriptor->slice_pitch : descriptor->row_pitch;
    image->steps[2] = descriptor->slice_pitch;
    return CL_SUCCESS;
}

static cl_int provide_storage(cl_mem image, void *host) {
    cl_mem buffer = image->shape.buffer;
    BoxEnd whole = {.row_pitch = image->steps[1], .slice_pitch = image->steps[2]};
    if (!buffer)
        return memory_allocate(image, host,
                               box_span(&whole, (size_t[]){image->extent[0] * image->texel_size,
                                                           image->extent[1], image->extent[2]}));
    DEMAND(buffer->handle.context == image->handle.context, CL_INVALID_IMAGE_DESCRIPTOR);
    DEMAND(image->size <= buffer->size, CL_INVALID_IMAGE_SIZE);
    return memory_share(image, buffer, 0);
}

static cl_int fill_image(cl_mem image, const cl_image_format *format, const cl_image_desc *shape,
                         void *host) {
    cl_context context = image->handle.context;
    CHECK(image_check_format(format, shape ? shape->image_type : CL_MEM_OBJECT_IMAGE2D));
    CHECK(take_shape(&image->shape, shape, host));
    image->type = shape->image_type;
    image->format = *format;
    CHECK(lay_out(image));
    CHECK(provide_storage(image, host));
    image->descriptor.texels = image->storage;
    image->device_descriptor = context_allocate(context, sizeof image->descriptor, context->memory_kind);
    DEMAND(image->device_descriptor, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    return context_upload(context, image->device_descriptor, &image->descriptor, sizeof image->descriptor);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties,
                                   cl_mem_flags flags, const cl_image_format *image_format,
                                   const cl_image_desc *image_desc, void *host_ptr, cl_int *errcode_ret) {
    cl_mem image = NULL;
    cl_int status = memory_create(&image, context, properties, flags, host_ptr);
    if (status == CL_SUCCESS) status = fill_image(image, image_format, image_desc, host_ptr);
    return handle_deliver(image, status, errcode_ret);
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                     const cl_image_desc *image_desc, void *host_ptr, cl_int *errcode_ret) {
    return clCreateImageWithProperties(context, NULL, flags, image_format, image_desc, host_ptr, errcode_ret);
}

// The calls of OpenCL 1.1 have one code for all that is wrong with a shape.
static cl_mem create_from_sizes(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                                cl_image_desc shape, void *host, cl_int *status_result) {
    cl_int status;
    cl_mem image = clCreateImage(context, flags, format, &shape, host, &status);
    return handle_deliver(image, status == CL_INVALID_IMAGE_DESCRIPTOR ? CL_INVALID_IMAGE_SIZE : status,
                          status_result);
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                       size_t image_width, size_t image_height, size_t image_row_pitch, void *host_ptr,
                       cl_int *errcode_ret) {
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, image_width, image_height,
                           .image_row_pitch = image_row_pitch};
    return create_from_sizes(context, flags, image_format, shape, host_ptr, errcode_ret);
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                       size_t image_width, size_t image_height, size_t image_depth, size_t image_row_pitch,
                       size_t image_slice_pitch, void *host_ptr, cl_int *errcode_ret) {
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE3D,
                           image_width,
                           image_height,
                           image_depth,
                           .image_row_pitch = image_row_pitch,
                           .image_slice_pitch = image_slice_pitch};
    return create_from_sizes(context, flags, image_format, shape, host_ptr, errcode_ret);
}

cl_int clGetImageInfo(cl_mem image, cl_image_info param_name, INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    DEMAND(is_image(image), CL_INVALID_MEM_OBJECT);
    switch (param_name) {
    case CL_IMAGE_FORMAT: return reply_bytes(reply, &image->format, sizeof image->format);
    case CL_IMAGE_ELEMENT_SIZE: return REPLY(size_t, image->texel_size);
    case CL_IMAGE_ROW_PITCH: return REPLY(size_t, image->shape.image_row_pitch);
    case CL_IMAGE_SLICE_PITCH: return REPLY(size_t, image->shape.image_slice_pitch);
    case CL_IMAGE_WIDTH: return REPLY(size_t, image->shape.image_width);
    case CL_IMAGE_HEIGHT: return REPLY(size_t, image->shape.image_height);
    case CL_IMAGE_DEPTH: return REPLY(size_t, image->shape.image_depth);
    case CL_IMAGE_ARRAY_SIZE: return REPLY(size_t, image->shape.image_array_size);
    case CL_IMAGE_BUFFER: return REPLY(cl_mem, image->parent);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES: return REPLY(cl_uint, 0);
    default: return CL_INVALID_VALUE;
    }
}
