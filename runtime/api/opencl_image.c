// Describes an image's format to kernels, as fields of bits.
#include "runtime/core/core.h"

#include "runtime/include/minicc/opencl.h"
#include "runtime/include/minicc/opencl_image.h"
#include <limits.h>
#include <stdint.h>
#include <string.h>

// For red, green, blue and alpha: which stored channel it is, or a dash.
static const struct {
    int order;
    unsigned count;
    const char *channels;
} orders[] = {
    {CLK_R, 1, "0---"},         {CLK_A, 1, "---0"},    {CLK_DEPTH, 1, "0---"}, {CLK_INTENSITY, 1, "0000"},
    {CLK_LUMINANCE, 1, "000-"}, {CLK_RG, 2, "01--"},   {CLK_RA, 2, "0--1"},    {CLK_RGBA, 4, "0123"},
    {CLK_BGRA, 4, "2103"},      {CLK_ARGB, 4, "1230"}, {CLK_ABGR, 4, "3210"},
};

typedef struct ChannelType {
    unsigned encoding;
    unsigned bits;
    unsigned green_bits; // only if it packs red, green and blue into one integer
} ChannelType;

#define TYPE(name) [CLK_##name - CLK_SNORM_INT8]
static const ChannelType types[] = {
    TYPE(SNORM_INT8) = {MINICC_CHANNEL_SIGNED_NORMALIZED, 8, 0},
    TYPE(SNORM_INT16) = {MINICC_CHANNEL_SIGNED_NORMALIZED, 16, 0},
    TYPE(UNORM_INT8) = {MINICC_CHANNEL_UNSIGNED_NORMALIZED, 8, 0},
    TYPE(UNORM_INT16) = {MINICC_CHANNEL_UNSIGNED_NORMALIZED, 16, 0},
    TYPE(UNORM_SHORT_565) = {MINICC_CHANNEL_UNSIGNED_NORMALIZED, 5, 6},
    TYPE(UNORM_SHORT_555) = {MINICC_CHANNEL_UNSIGNED_NORMALIZED, 5, 5},
    TYPE(UNORM_INT_101010) = {MINICC_CHANNEL_UNSIGNED_NORMALIZED, 10, 10},
    TYPE(SIGNED_INT8) = {MINICC_CHANNEL_SIGNED, 8, 0},
    TYPE(SIGNED_INT16) = {MINICC_CHANNEL_SIGNED, 16, 0},
    TYPE(SIGNED_INT32) = {MINICC_CHANNEL_SIGNED, 32, 0},
    TYPE(UNSIGNED_INT8) = {MINICC_CHANNEL_UNSIGNED, 8, 0},
    TYPE(UNSIGNED_INT16) = {MINICC_CHANNEL_UNSIGNED, 16, 0},
    TYPE(UNSIGNED_INT32) = {MINICC_CHANNEL_UNSIGNED, 32, 0},
    TYPE(HALF_FLOAT) = {MINICC_CHANNEL_HALF, 16, 0},
    TYPE(FLOAT) = {MINICC_CHANNEL_FLOAT, 32, 0},
};

// Blue has the lowest bits.
static void describe_packed(MiniccImageDescriptor *image, ChannelType type) {
    unsigned next = 0;
    for (int component = 2; component >= 0; component--) {
        image->first_bit[component] = next;
        image->bits_read[component] = image->bits_written[component] =
            component == 1 ? type.green_bits : type.bits;
        next += image->bits_read[component];
    }
    image->texel_size = next <= 16 ? 2 : 4;
}

static void describe_channels(MiniccImageDescriptor *image, const char *channels, unsigned bits) {
    for (int component = 0; component < 4; component++) {
        if (channels[component] == '-') continue;
        image->first_bit[component] = (unsigned)(channels[component] - '0') * bits;
        image->bits_read[component] = bits;
        if (strchr(channels, channels[component]) == channels + component)
            image->bits_written[component] = bits;
    }
}

static bool describe_format(MiniccImageDescriptor *image) {
    if (image->channel_type < CLK_SNORM_INT8 || image->channel_type > CLK_FLOAT) return false;
    ChannelType type = types[image->channel_type - CLK_SNORM_INT8];
    image->encoding = type.encoding;
    if (type.green_bits) {
        describe_packed(image, type);
        return image->channel_order == CLK_RGB;
    }
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        if (orders[i].order != (int)image->channel_order) continue;
        describe_channels(image, orders[i].channels, type.bits);
        image->texel_size = orders[i].count * type.bits / 8;
        return true;
    }
    return false;
}

static bool describe_extent(MiniccImageDescriptor *image, const miniccImageLayout *layout) {
    if (!layout->width || layout->width > INT_MAX || layout->height > INT_MAX || layout->depth > INT_MAX)
        return false;
    image->width = (unsigned)layout->width;
    image->height = layout->height ? (unsigned)layout->height : 1;
    image->depth = layout->depth ? (unsigned)layout->depth : 1;
    size_t row = layout->width * image->texel_size, slice;
    image->row_pitch = layout->rowPitch ? layout->rowPitch : row;
    if (image->row_pitch < row || __builtin_mul_overflow(image->row_pitch, image->height, &slice))
        return false;
    image->slice_pitch = layout->slicePitch ? layout->slicePitch : slice;
    return image->slice_pitch >= slice &&
           (image->row_pitch | image->slice_pitch | (uintptr_t)image->texels) % image->texel_size == 0;
}

cudaError_t minicc_describe_image(MiniccImageDescriptor *image, const miniccImageLayout *layout,
                                  void *texels) {
    *image = (MiniccImageDescriptor){.texels = texels,
                                     .channel_order = (unsigned)layout->channelOrder,
                                     .channel_type = (unsigned)layout->channelType};
    if (!describe_format(image)) return cudaErrorInvalidChannelDescriptor;
    return describe_extent(image, layout) ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t miniccCreateImage(miniccImage_t *image, const miniccImageLayout *layout, void *texels) {
    MiniccImageDescriptor descriptor;
    REQUIRE(image && layout && texels);
    TRY(minicc_record(minicc_describe_image(&descriptor, layout, texels)));
    void *copy;
    TRY(cudaMalloc(&copy, sizeof descriptor));
    cudaError_t result = cudaMemcpy(copy, &descriptor, sizeof descriptor, cudaMemcpyHostToDevice);
    if (result == cudaSuccess)
        *image = copy;
    else
        cudaFree(copy);
    return result;
}

cudaError_t miniccDestroyImage(miniccImage_t image) { return cudaFree(image); }
