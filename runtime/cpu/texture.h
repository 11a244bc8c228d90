// A texture object of the CPU device is the address of one of these. A surface object is its array's.
#ifndef MINICC_RUNTIME_CPU_TEXTURE_H
#define MINICC_RUNTIME_CPU_TEXTURE_H

#include "runtime/cpu/cpu.h"

typedef struct Texture {
    const char *data;
    struct cudaChannelFormatDesc format;
    int size[3];    // in texels; the last counts layers or faces, if there are any
    size_t step[3]; // in bytes
    struct cudaTextureDesc sampling;
} Texture;

#endif
