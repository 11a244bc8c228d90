// The formats of images (OpenCL 5.3.1.1 and 5.3.2).
#include "opencl/api/memory/memory.h"

#define TYPE(name) (1u << (CL_##name - CL_SNORM_INT8))
enum {
    BYTES = TYPE(SNORM_INT8) | TYPE(UNORM_INT8) | TYPE(SIGNED_INT8) | TYPE(UNSIGNED_INT8),
    REALS = TYPE(SNORM_INT8) | TYPE(SNORM_INT16) | TYPE(UNORM_INT8) | TYPE(UNORM_INT16) | TYPE(HALF_FLOAT) |
            TYPE(FLOAT),
    PLAIN =
        BYTES | REALS | TYPE(SIGNED_INT16) | TYPE(SIGNED_INT32) | TYPE(UNSIGNED_INT16) | TYPE(UNSIGNED_INT32),
    PACKED = TYPE(UNORM_SHORT_565) | TYPE(UNORM_SHORT_555) | TYPE(UNORM_INT_101010),
    TYPE_COUNT = CL_FLOAT - CL_SNORM_INT8 + 1,
};

// The types that the specification allows with each order.
static const struct {
    cl_channel_order order;
    unsigned types;
    bool is_supported;
} orders[] = {
    {CL_RGBA, PLAIN, true},
    {CL_BGRA, BYTES, true},
    {CL_ARGB, BYTES, true},
    {CL_ABGR, BYTES, true},
    {CL_R, PLAIN, true},
    {CL_A, PLAIN, true},
    {CL_RG, PLAIN, true},
    {CL_RA, PLAIN, true},
    {CL_RGB, PACKED, true},
    {CL_INTENSITY, REALS, true},
    {CL_LUMINANCE, REALS, true},
    {CL_DEPTH, TYPE(UNORM_INT16) | TYPE(FLOAT), true},
    {CL_Rx, PLAIN, false},
    {CL_RGx, PLAIN, false},
    {CL_RGBx, PACKED, false},
    {CL_sRGB, TYPE(UNORM_INT8), false},
    {CL_sRGBx, TYPE(UNORM_INT8), false},
    {CL_sRGBA, TYPE(UNORM_INT8), false},
    {CL_sBGRA, TYPE(UNORM_INT8), false},
};

cl_int image_check_format(const cl_image_format *format, cl_mem_object_type type) {
    DEMAND(format, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    cl_channel_order order = format->image_channel_order;
    unsigned index = format->image_channel_data_type - CL_SNORM_INT8;
    DEMAND(order != CL_RGBA || format->image_channel_data_type != CL_UNORM_INT_101010_2,
           CL_IMAGE_FORMAT_NOT_SUPPORTED);
    bool suits_type =
        order != CL_DEPTH || type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i].order == order && index < TYPE_COUNT && orders[i].types >> index & 1)
            return orders[i].is_supported && suits_type ? CL_SUCCESS : CL_IMAGE_FORMAT_NOT_SUPPORTED;
    return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type image_type,
                                  cl_uint num_entries, cl_image_format *image_formats,
                                  cl_uint *num_image_formats) {
    cl_uint count = 0;
    CHECK(handle_check(context, HANDLE_CONTEXT));
    CHECK(memory_check_flags(flags & ~(cl_mem_flags)CL_MEM_KERNEL_READ_AND_WRITE));
    DEMAND(is_image_type(image_type) && (num_entries || !image_formats), CL_INVALID_VALUE);
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        for (unsigned index = 0; index < TYPE_COUNT; index++) {
            cl_image_format format = {orders[i].order, CL_SNORM_INT8 + index};
            if (image_check_format(&format, image_type) != CL_SUCCESS) continue;
            if (image_formats && count < num_entries) image_formats[count] = format;
            count++;
        }
    }
    if (num_image_formats) *num_image_formats = count;
    return CL_SUCCESS;
}
