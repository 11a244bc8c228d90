// Reading and writing OpenCL's images (OpenCL 8.2 and 8.3), written once for the CPU and the GPU. The
// includer defines PUBLIC and PRIVATE, which start a definition, and NAME(name).
//
// An image has `dimensions` axes that a sampler addresses. A layer is always z, and other axes are given as
// 0.
#pragma once

#include "runtime/include/minicc/opencl_constants.h"
#include "runtime/sampler/sampler.h"

enum { ADDRESSING_BITS = 0xe, ALPHA = 3 };

PRIVATE unsigned size_along(const MiniccImageDescriptor *image, int axis) {
    if (axis == 2) return image->depth;
    return axis ? image->height : image->width;
}

// A mirrored coordinate has been folded into the image by then.
PRIVATE Addressing addressing_of(unsigned sampler) {
    if ((sampler & ADDRESSING_BITS) == CLK_ADDRESS_REPEAT) return ADDRESS_WRAP;
    return (sampler & ADDRESSING_BITS) == CLK_ADDRESS_CLAMP ? ADDRESS_BORDER : ADDRESS_EDGE;
}

PRIVATE Axis locate_coordinate(float coordinate, unsigned size, unsigned sampler) {
    if ((sampler & ADDRESSING_BITS) == CLK_ADDRESS_REPEAT) coordinate -= __builtin_floorf(coordinate);
    if ((sampler & ADDRESSING_BITS) == CLK_ADDRESS_MIRRORED_REPEAT)
        coordinate = __builtin_fabsf(coordinate - 2 * __builtin_rintf(coordinate / 2));
    if (sampler & CLK_NORMALIZED_COORDS_TRUE) coordinate *= (float)size;
    return locate(coordinate, size, addressing_of(sampler), sampler & CLK_FILTER_LINEAR);
}

// The border colour is what a texel of zeros means, and a missing alpha is 1.
PRIVATE Colour read_located(const MiniccImageDescriptor *image, const Axis axes[AXES], int dimensions,
                            bool is_linear) {
    Colour zeros = {{0}};
    Colour colour = is_linear ? blend(image, axes, dimensions, zeros) : read_corner(image, axes, 0, zeros);
    if (image->bits_read[ALPHA]) return colour;
    if (image->encoding == MINICC_CHANNEL_UNSIGNED || image->encoding == MINICC_CHANNEL_SIGNED)
        colour.integer[ALPHA] = 1;
    else
        colour.real[ALPHA] = 1;
    return colour;
}

PUBLIC void NAME(image_sample)(Colour *result, const MiniccImageDescriptor *image, int dimensions,
                               unsigned sampler, float x, float y, float z) {
    const float coordinates[] = {x, y, z};
    Axis axes[AXES];
    for (int axis = 0; axis < AXES; axis++)
        axes[axis] =
            axis < dimensions
                ? locate_coordinate(coordinates[axis], size_along(image, axis), sampler)
                : locate(__builtin_rintf(coordinates[axis]), size_along(image, axis), ADDRESS_EDGE, false);
    *result = read_located(image, axes, dimensions, sampler & CLK_FILTER_LINEAR);
}

PUBLIC void NAME(image_fetch)(Colour *result, const MiniccImageDescriptor *image, int dimensions,
                              unsigned sampler, int x, int y, int z) {
    const int indexes[] = {x, y, z};
    Axis axes[AXES];
    for (int axis = 0; axis < AXES; axis++)
        axes[axis] = only_index(address(indexes[axis], size_along(image, axis),
                                        axis < dimensions ? addressing_of(sampler) : ADDRESS_EDGE));
    *result = read_located(image, axes, dimensions, false);
}

PRIVATE int quantized(float real, int unit, int low) {
    return clamp(round_down(__builtin_rintf(real * (float)unit)), low, unit);
}

PRIVATE unsigned encode_component(const Colour *colour, int component, unsigned bits, unsigned encoding) {
    unsigned natural = (unsigned)colour->integer[component];
    int highest = (int)ones(bits - 1);
    switch (encoding) {
    case MINICC_CHANNEL_UNSIGNED_NORMALIZED:
        return (unsigned)quantized(colour->real[component], (int)ones(bits), 0);
    case MINICC_CHANNEL_SIGNED_NORMALIZED:
        return (unsigned)quantized(colour->real[component], highest, ~highest);
    case MINICC_CHANNEL_SIGNED: return (unsigned)clamp(colour->integer[component], ~highest, highest);
    case MINICC_CHANNEL_HALF: {
        _Float16 half = (_Float16)colour->real[component];
        unsigned short half_bits;
        __builtin_memcpy(&half_bits, &half, sizeof half);
        return half_bits;
    }
    default: return natural < ones(bits) ? natural : ones(bits);
    }
}

// Outside the image, nothing is written.
PUBLIC void NAME(image_write)(const Colour *colour, const MiniccImageDescriptor *image, int dimensions, int x,
                              int y, int z) {
    if (dimensions < AXES) z = address(z, image->depth, ADDRESS_EDGE);
    if ((unsigned)x >= image->width || (unsigned)y >= image->height || (unsigned)z >= image->depth) return;
    __attribute__((aligned(16))) TexelBits texel = {{0}};
    for (int i = 0; i < COMPONENTS; i++) {
        unsigned first = image->first_bit[i], bits = image->bits_written[i];
        if (!bits) continue;
        unsigned long long field = encode_component(colour, i, bits, image->encoding) & ones(bits);
        texel.words[0] |= first < 64 ? field << first : 0;
        texel.words[1] |= first < 64 ? 0 : field << first % 64;
    }
    copy_texel(texel_at(image, x, y, z), &texel, image->texel_size);
}
