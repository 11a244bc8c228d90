// Reading textures, by the formulas of the CUDA Programming Guide's "Texture Fetching", and addressing
// surfaces.
#include "runtime/cpu/cpu.h"
#include "runtime/cpu/execute/execute.h"

#include "runtime/include/minicc/cpu_texture.h"
#include <math.h>
#include <stdint.h>
#include <string.h>

// A filter's weights have eight fractional bits.
enum { CHANNELS = 4, WEIGHT_STEPS = 256, CUBE_FACES = 6, BORDER = -1 };

typedef union Texel {
    float real[CHANNELS];
    int integer[CHANNELS];
} Texel;

static const Texture *texture_at(unsigned long long handle) { return (const Texture *)(uintptr_t)handle; }

static float half_to_float(unsigned bits) {
    unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
    float magnitude = (float)fraction * 0x1p-24F;
    if (exponent == 31)
        magnitude = fraction ? NAN : INFINITY;
    else if (exponent)
        magnitude = (float)(fraction + 1024) * 0x1p-25F * (float)(1U << exponent);
    return bits & 0x8000 ? -magnitude : magnitude;
}

static Texel decode(const Texture *texture, const char *bytes) {
    Texel texel = {{0}};
    int bits = texture->format.x;
    if (bits == 32) {
        memcpy(&texel, bytes, texture->step[0]);
        return texel;
    }
    bool is_signed = texture->format.f == cudaChannelFormatKindSigned;
    for (size_t i = 0, size = (size_t)bits / 8; i * size < texture->step[0]; i++) {
        int value = 0;
        memcpy(&value, bytes + i * size, size);
        if (is_signed && value >> (bits - 1)) value -= 1 << bits;
        int largest = (1 << (bits - is_signed)) - 1;
        if (texture->format.f == cudaChannelFormatKindFloat)
            texel.real[i] = half_to_float((unsigned)value);
        else if (texture->sampling.readMode == cudaReadModeElementType)
            texel.integer[i] = value;
        else
            texel.real[i] = value < -largest ? -1 : (float)value / (float)largest;
    }
    return texel;
}

static long clamp(long value, long low, long high) {
    if (value < low) return low;
    return value > high ? high : value;
}

static long apply_address_mode(long index, long size, enum cudaTextureAddressMode mode) {
    if (index >= 0 && index < size) return index;
    long period = mode == cudaAddressModeMirror ? 2 * size : size, phase = (index % period + period) % period;
    switch (mode) {
    case cudaAddressModeWrap:
    case cudaAddressModeMirror: return phase < size ? phase : period - 1 - phase;
    case cudaAddressModeBorder: return BORDER;
    default: return clamp(index, 0, size - 1);
    }
}

// The two texels on an axis that a sample lies between.
typedef struct Axis {
    long index[2];
    float weight; // of the second
} Axis;

static long round_down(double value) {
    if (!(value > -0x1p40 && value < 0x1p40)) return isnan(value) ? 0 : (long)copysign(0x1p40, value);
    return (long)value - ((double)(long)value > value);
}

static Axis locate(float position, int size, enum cudaTextureAddressMode mode, bool linear) {
    if (!linear) return (Axis){.index = {apply_address_mode(round_down(position), size, mode)}};
    long fixed = round_down((position - 0.5) * WEIGHT_STEPS + 0.5), steps = fixed & (WEIGHT_STEPS - 1);
    long first = (fixed - steps) / WEIGHT_STEPS;
    return (Axis){{apply_address_mode(first, size, mode), apply_address_mode(first + 1, size, mode)},
                  (float)steps / WEIGHT_STEPS};
}

static Axis locate_coordinate(const Texture *texture, int axis, float coordinate, bool linear) {
    int size = texture->size[axis];
    float position = texture->sampling.normalizedCoords ? coordinate * (float)size : coordinate;
    return locate(position, size, texture->sampling.addressMode[axis], linear);
}

// Bit i of `corner` chooses between the two texels of axis i.
static Texel read_corner(const Texture *texture, const Axis axes[3], unsigned corner) {
    const char *bytes = texture->data;
    for (int axis = 0; axis < 3; axis++) {
        long index = axes[axis].index[corner >> axis & 1];
        if (index == BORDER) {
            Texel border;
            memcpy(&border, texture->sampling.borderColor, sizeof border);
            return border;
        }
        bytes += (size_t)index * texture->step[axis];
    }
    return decode(texture, bytes);
}

static Texel blend(const Texture *texture, const Axis axes[3], unsigned dimensions) {
    Texel sum = {{0}};
    for (unsigned corner = 0; corner < 1U << dimensions; corner++) {
        float weight = 1;
        for (unsigned axis = 0; axis < dimensions; axis++)
            weight *= corner >> axis & 1 ? axes[axis].weight : 1 - axes[axis].weight;
        if (weight == 0) continue;
        Texel texel = read_corner(texture, axes, corner);
        for (int i = 0; i < CHANNELS; i++) sum.real[i] += weight * texel.real[i];
    }
    return sum;
}

typedef struct CubePoint {
    int face;
    float s, t, major;
} CubePoint;

static CubePoint project(float x, float y, float z) {
    if (fabsf(x) > fabsf(y) && fabsf(x) > fabsf(z))
        return x >= 0 ? (CubePoint){0, -z, -y, x} : (CubePoint){1, z, -y, -x};
    if (fabsf(y) > fabsf(z)) return y >= 0 ? (CubePoint){2, x, z, y} : (CubePoint){3, x, -z, -y};
    return z >= 0 ? (CubePoint){4, x, -y, z} : (CubePoint){5, -x, -y, -z};
}

static void locate_on_cube(Axis axes[3], const Texture *texture, CubePoint point, int layer, bool linear) {
    int side = texture->size[0];
    axes[0] = locate((point.s / point.major + 1) / 2 * (float)side, side, cudaAddressModeClamp, linear);
    axes[1] =
        locate((point.t / point.major + 1) / 2 * (float)side, texture->size[1], cudaAddressModeClamp, linear);
    long face = clamp(layer, 0, texture->size[2] / CUBE_FACES - 1) * CUBE_FACES + point.face;
    axes[2].index[0] = clamp(face, 0, texture->size[2] - 1);
}

void __minicc_cpu_texture_sample(unsigned result[4], unsigned long long handle, int shape, float x, float y,
                                 float z, int layer) {
    const Texture *texture = texture_at(handle);
    bool linear = texture->sampling.filterMode == cudaFilterModeLinear;
    int dimensions = shape == MINICC_TEXTURE_CUBE ? 2 : shape;
    const float coordinates[] = {x, y, z};
    Axis axes[3] = {[2].index = {clamp(layer, 0, texture->size[2] - 1)}};
    if (shape == MINICC_TEXTURE_CUBE)
        locate_on_cube(axes, texture, project(x, y, z), layer, linear);
    else
        for (int axis = 0; axis < dimensions && axis < 3; axis++)
            axes[axis] = locate_coordinate(texture, axis, coordinates[axis], linear);
    Texel texel = linear ? blend(texture, axes, (unsigned)dimensions) : read_corner(texture, axes, 0);
    memcpy(result, &texel, sizeof texel);
}

void __minicc_cpu_texture_fetch(unsigned result[4], unsigned long long handle, int index) {
    const Texture *texture = texture_at(handle);
    Texel texel = {{0}};
    if (index >= 0 && index < texture->size[0])
        texel = decode(texture, texture->data + (size_t)index * texture->step[0]);
    memcpy(result, &texel, sizeof texel);
}

void __minicc_cpu_texture_gather(unsigned result[4], unsigned long long handle, float x, float y,
                                 int channel) {
    // Anticlockwise from the lower left.
    static const unsigned corners[] = {2, 3, 1, 0};
    const Texture *texture = texture_at(handle);
    Axis axes[3] = {locate_coordinate(texture, 0, x, true), locate_coordinate(texture, 1, y, true)};
    for (int i = 0; i < 4; i++)
        result[i] = (unsigned)read_corner(texture, axes, corners[i]).integer[(unsigned)channel % CHANNELS];
}

void *__minicc_cpu_surface_address(unsigned long long surface, int x, int y, int z, int size,
                                   int boundary_mode) {
    const struct cudaArray *array = (const struct cudaArray *)(uintptr_t)surface;
    struct cudaExtent whole = array->size;
    if (x % size)
        minicc_worker_fail(cudaErrorMisalignedAddress, "a surface access of %d bytes is at byte %d", size, x);
    long column = clamp(x, 0, (long)whole.width - size), row = clamp(y, 0, (long)whole.height - 1),
         slice = clamp(z, 0, (long)whole.depth - 1);
    if (column != x || row != y || slice != z) {
        if (boundary_mode == cudaBoundaryModeZero) return NULL;
        if (boundary_mode == cudaBoundaryModeTrap || column < 0)
            minicc_worker_fail(cudaErrorIllegalAddress, "a surface access at (%d, %d, %d) is out of range", x,
                               y, z);
    }
    return array->data + ((size_t)slice * whole.height + (size_t)row) * whole.width + column;
}
