/* An OpenCL image as kernels see it: a pointer to this record, in the device's memory. Like image.h it
 * belongs to version 1 of the device image: fields may be added at the end, but none may change. */
#ifndef MINICC_OPENCL_IMAGE_H
#define MINICC_OPENCL_IMAGE_H

enum MiniccChannelEncoding {
    MINICC_CHANNEL_UNSIGNED_NORMALIZED,
    MINICC_CHANNEL_SIGNED_NORMALIZED,
    MINICC_CHANNEL_UNSIGNED,
    MINICC_CHANNEL_SIGNED,
    MINICC_CHANNEL_HALF,
    MINICC_CHANNEL_FLOAT
};

/* A texel is one little-endian integer, in which red, green, blue and alpha are each a field of bits. */
typedef struct MiniccImageDescriptor {
    unsigned first_bit[4];
    unsigned bits_read[4];    /* 0 for a component that the format lacks */
    unsigned bits_written[4]; /* 0 also for one that only repeats red */
    void *texels;
    unsigned long long row_pitch, slice_pitch; /* in bytes; a slice is also a layer of an array */
    unsigned width, height, depth;             /* at least 1; the depth of an array is its length */
    unsigned texel_size;                       /* 1, 2, 4, 8 or 16 */
    unsigned encoding;                         /* a MiniccChannelEncoding */
    unsigned channel_order, channel_type;      /* CLK_ constants */
} MiniccImageDescriptor;

#endif
