// The sampler in software: which texels a position selects, what their bits mean, and how they blend. It
// serves OpenCL's images on both devices and CUDA's textures on the CPU. The includer defines PRIVATE, which
// starts a definition.
#pragma once

#include "runtime/include/minicc/opencl_image.h"

enum { COMPONENTS = 4, AXES = 3, BORDER = -1 };

// Floats, unless the format holds plain integers.
typedef union Colour {
    float real[COMPONENTS];
    int integer[COMPONENTS];
} Colour;

// A texel as it is stored: a little-endian integer, in which no component crosses a word.
typedef struct TexelBits {
    unsigned long long words[2];
} TexelBits;

// What an index outside the image selects.
typedef enum Addressing { ADDRESS_EDGE, ADDRESS_BORDER, ADDRESS_WRAP, ADDRESS_MIRROR } Addressing;

// The two texels on an axis that a sample lies between. An index may be BORDER.
typedef struct Axis {
    int index[2];
    float weight; // of the second
} Axis;

// ---- Addressing ----

PRIVATE int clamp(int value, int low, int high) {
    if (value < low) return low;
    return value > high ? high : value;
}

// A NaN gives 0. No image is as large as the limit.
PRIVATE int round_down(float value) {
    const int limit = 0x7fffff80;
    if (value >= (float)limit) return limit;
    if (!(value > (float)-limit)) return value < 0 ? -limit : 0;
    return (int)value - ((float)(int)value > value);
}

PRIVATE int address(int index, unsigned size, Addressing addressing) {
    if ((unsigned)index < size) return index;
    if (addressing == ADDRESS_BORDER) return BORDER;
    if (addressing == ADDRESS_EDGE) return index < 0 ? 0 : (int)size - 1;
    unsigned distance = (unsigned)(index < 0 ? ~index : index), phase = distance % size;
    bool is_reversed = addressing == ADDRESS_WRAP ? index < 0 : distance / size % 2;
    return (int)(is_reversed ? size - 1 - phase : phase);
}

PRIVATE Axis only_index(int index) {
    Axis axis = {{index, index}, 0};
    return axis;
}

// `position` counts texels, whose centres lie at the halves.
PRIVATE Axis locate(float position, unsigned size, Addressing addressing, bool is_linear) {
    if (!is_linear) return only_index(address(round_down(position), size, addressing));
    int first = round_down(position - 0.5F);
    float weight = position - 0.5F - (float)first;
    Axis axis = {{address(first, size, addressing), address(first + 1, size, addressing)},
                 weight > 0 && weight <= 1 ? weight : 0};
    return axis;
}

PRIVATE char *texel_at(const MiniccImageDescriptor *image, int x, int y, int z) {
    return (char *)image->texels + (unsigned long long)x * image->texel_size +
           (unsigned long long)y * image->row_pitch + (unsigned long long)z * image->slice_pitch;
}

// ---- Formats ----

// Sizes that the compiler knows make each a single access.
PRIVATE void copy_texel(void *to, const void *from, unsigned size) {
#define COPY(bytes) \
    __builtin_memcpy(__builtin_assume_aligned(to, bytes), __builtin_assume_aligned(from, bytes), bytes)
    switch (size) {
    case 1: COPY(1); break;
    case 2: COPY(2); break;
    case 4: COPY(4); break;
    case 8: COPY(8); break;
    default: COPY(16); break;
    }
#undef COPY
}

PRIVATE unsigned ones(unsigned count) { return (unsigned)((1ULL << count) - 1); }

PRIVATE void decode_component(Colour *colour, int component, unsigned field, unsigned bits,
                              unsigned encoding) {
    unsigned sign = 1U << (bits - 1);
    int with_sign = (int)((field ^ sign) - sign);
    unsigned short half_bits = (unsigned short)field;
    _Float16 half;
    switch (encoding) {
    case MINICC_CHANNEL_UNSIGNED_NORMALIZED:
        colour->real[component] = (float)field / (float)ones(bits);
        break;
    case MINICC_CHANNEL_SIGNED_NORMALIZED:
        colour->real[component] = field == sign ? -1 : (float)with_sign / (float)(sign - 1);
        break;
    case MINICC_CHANNEL_HALF:
        __builtin_memcpy(&half, &half_bits, sizeof half);
        colour->real[component] = (float)half;
        break;
    case MINICC_CHANNEL_SIGNED: colour->integer[component] = with_sign; break;
    default: colour->integer[component] = (int)field;
    }
}

// A component that the format lacks is 0.
PRIVATE Colour read_texel(const MiniccImageDescriptor *image, int x, int y, int z) {
    Colour colour = {{0}};
    __attribute__((aligned(16))) TexelBits texel = {{0}};
    copy_texel(&texel, texel_at(image, x, y, z), image->texel_size);
    for (int i = 0; i < COMPONENTS; i++) {
        unsigned first = image->first_bit[i], bits = image->bits_read[i];
        unsigned long long word = first < 64 ? texel.words[0] : texel.words[1];
        if (bits)
            decode_component(&colour, i, (unsigned)(word >> first % 64) & ones(bits), bits, image->encoding);
    }
    return colour;
}

// ---- Filtering ----

// Bit i of `corner` chooses between the two texels of axis i.
PRIVATE Colour read_corner(const MiniccImageDescriptor *image, const Axis axes[AXES], unsigned corner,
                           Colour border) {
    int x = corner & 1 ? axes[0].index[1] : axes[0].index[0];
    int y = corner & 2 ? axes[1].index[1] : axes[1].index[0];
    int z = corner & 4 ? axes[2].index[1] : axes[2].index[0];
    return x == BORDER || y == BORDER || z == BORDER ? border : read_texel(image, x, y, z);
}

PRIVATE Colour blend(const MiniccImageDescriptor *image, const Axis axes[AXES], int dimensions,
                     Colour border) {
    Colour sum = {{0}};
    for (unsigned corner = 0; corner < 1U << dimensions; corner++) {
        float weight = 1;
        for (int axis = 0; axis < AXES; axis++)
            weight *= corner >> axis & 1 ? axes[axis].weight : 1 - axes[axis].weight;
        if (weight == 0) continue;
        Colour colour = read_corner(image, axes, corner, border);
        for (int i = 0; i < COMPONENTS; i++) sum.real[i] += weight * colour.real[i];
    }
    return sum;
}
