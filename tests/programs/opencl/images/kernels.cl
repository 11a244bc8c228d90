#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define SAMPLER(name, T, lanes)                                                              \
    kernel void sample_##name(read_only T image, sampler_t sampler, global float4 *points) { \
        global float4 *point = points + get_global_id(0);                                    \
        *point = (float4)read_imagef(image, sampler, (*point).lanes);                        \
    }
SAMPLER(1d, image1d_t, x)
SAMPLER(1d_array, image1d_array_t, xz)
SAMPLER(2d, image2d_t, xy)
SAMPLER(2d_array, image2d_array_t, xyzw)
SAMPLER(3d, image3d_t, xyzw)
SAMPLER(2d_depth, image2d_depth_t, xy)
SAMPLER(2d_array_depth, image2d_array_depth_t, xyzw)

constant sampler_t bordered = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

// Writes one colour, and reads back it and the border.
#define ROUND_TRIP(suffix, T)                                                        \
    kernel void write_##suffix(write_only image2d_t image, float4 colour) {          \
        write_image##suffix(image, (int2)(1, 1), convert_##T(colour));               \
    }                                                                                \
    kernel void read_##suffix(read_only image2d_t image, global float4 *out) {       \
        out[0] = convert_float4(read_image##suffix(image, (int2)(1, 1)));            \
        out[1] = convert_float4(read_image##suffix(image, bordered, (int2)(-1, 0))); \
    }
ROUND_TRIP(f, float4)
ROUND_TRIP(i, int4)
ROUND_TRIP(ui, uint4)

// Each image is a view of one array of floats, 4 x 3 x 2, in which each write goes to another element.
kernel void every_kind(read_write image1d_t a, read_write image1d_buffer_t b, write_only image1d_array_t c,
                       write_only image2d_array_t d, write_only image3d_t e, write_only image2d_depth_t f,
                       read_write image2d_array_depth_t g) {
    write_imagef(a, 0, read_imagef(b, 3) + 100);
    write_imageh(b, 1, read_imageh(a, 2) + 200);
    write_imagef(c, (int2)(2, 1), 300);
    write_imagef(d, (int4)(3, 2, 1, 0), 400);
    write_imagef(e, (int4)(0, 1, 1, 0), 500);
    write_imagef(f, (int2)(1, 2), 600);
    write_imagef(g, (int4)(0, 2, 0, 0), read_imagef(g, (int4)(1, 1, 1, 0)) + 700);
    printf("%d %d %d %ld %ld %v2hld %v4hld %x %x\n", get_image_width(b), get_image_height(f),
           get_image_depth(e), get_image_array_size(c), get_image_array_size(g), get_image_dim(d),
           get_image_dim(e), get_image_channel_order(f), get_image_channel_data_type(a));
}
