// Reading textures, by the formulas of the CUDA Programming Guide's "Texture Fetching", and addressing
// surfaces.
#include "runtime/cpu/cpu.h"
#include "runtime/cpu/execute/execute.h"

#define PRIVATE static inline
#include "runtime/sampler/sampler.h"

#include "runtime/include/minicc/cpu_texture.h"
#include <math.h>
#include <stdint.h>
#include <string.h>

// A filter's weights have eight fractional bits.
enum { WEIGHT_STEPS = 256, CUBE_FACES = 6 };

static const Addressing addressings[] = {[cudaAddressModeWrap] = ADDRESS_WRAP,
                                         [cudaAddressModeClamp] = ADDRESS_EDGE,
                                         [cudaAddressModeMirror] = ADDRESS_MIRROR,
                                         [cudaAddressModeBorder] = ADDRESS_BORDER};

static const Texture *texture_at(unsigned long long handle) { return (const Texture *)(uintptr_t)handle; }

static Colour border_of(const Texture *texture) {
    Colour border;
    memcpy(&border, texture->sampling.borderColor, sizeof border);
    return border;
}

static Axis locate_position(float position, unsigned size, Addressing addressing, bool is_linear) {
    if (is_linear && fabsf(position) < 0x1p15F)
        position = (float)round_down(position * WEIGHT_STEPS + 0.5F) / WEIGHT_STEPS;
    return locate(position, size, addressing, is_linear);
}

static Axis locate_coordinate(const Texture *texture, int axis, float coordinate, bool is_linear) {
    const unsigned sizes[] = {texture->image.width, texture->image.height, texture->image.depth};
    float position = texture->sampling.normalizedCoords ? coordinate * (float)sizes[axis] : coordinate;
    return locate_position(position, sizes[axis], addressings[texture->sampling.addressMode[axis]],
                           is_linear);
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

static void locate_on_cube(Axis axes[AXES], const MiniccImageDescriptor *image, CubePoint point, int layer,
                           bool is_linear) {
    float side = (float)image->width;
    axes[0] = locate_position((point.s / point.major + 1) / 2 * side, image->width, ADDRESS_EDGE, is_linear);
    axes[1] = locate_position((point.t / point.major + 1) / 2 * side, image->height, ADDRESS_EDGE, is_linear);
    int face = clamp(layer, 0, (int)image->depth / CUBE_FACES - 1) * CUBE_FACES + point.face;
    axes[2] = only_index(address(face, image->depth, ADDRESS_EDGE));
}

void __minicc_cpu_texture_sample(unsigned result[4], unsigned long long handle, int shape, float x, float y,
                                 float z, int layer) {
    const Texture *texture = texture_at(handle);
    const MiniccImageDescriptor *image = &texture->image;
    bool is_linear = texture->sampling.filterMode == cudaFilterModeLinear;
    int dimensions = shape == MINICC_TEXTURE_CUBE ? 2 : shape;
    const float coordinates[] = {x, y, z};
    Axis axes[AXES] = {[2] = only_index(address(layer, image->depth, ADDRESS_EDGE))};
    if (shape == MINICC_TEXTURE_CUBE)
        locate_on_cube(axes, image, project(x, y, z), layer, is_linear);
    else
        for (int axis = 0; axis < dimensions && axis < AXES; axis++)
            axes[axis] = locate_coordinate(texture, axis, coordinates[axis], is_linear);
    Colour border = border_of(texture);
    Colour colour = is_linear ? blend(image, axes, dimensions, border) : read_corner(image, axes, 0, border);
    memcpy(result, &colour, sizeof colour);
}

// Programs link the runtime without libm. Each squaring of the mantissa gives one more bit.
static float binary_logarithm(float x) {
    enum { MANTISSA_BITS = 23, BIAS = 127, FRACTION_BITS = 16 };
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    int result = (int)(bits >> MANTISSA_BITS) - BIAS;
    double mantissa = 1 + (double)(bits & ones(MANTISSA_BITS)) / (1 << MANTISSA_BITS);
    for (int i = 0; i < FRACTION_BITS; i++) {
        mantissa *= mantissa;
        result = 2 * result + (mantissa >= 2);
        if (mantissa >= 2) mantissa /= 2;
    }
    return (float)result / (1 << FRACTION_BITS);
}

static float clamp_level(float level, float least, float most) {
    level = level > least ? level : least;
    return level < most ? level : most;
}

// The level at which the longer of the two steps is one texel long.
static float level_of_gradients(const Texture *texture, int shape, const float *steps, CubePoint point) {
    const float sizes[] = {(float)texture->image.width, (float)texture->image.height,
                           (float)texture->image.depth};
    float longest = 0;
    for (const float *step = steps; step <= steps + AXES; step += AXES) {
        float square = 0;
        for (int axis = 0; axis < shape && axis < AXES; axis++) {
            float scale = shape == MINICC_TEXTURE_CUBE         ? sizes[0] / (2 * point.major)
                          : texture->sampling.normalizedCoords ? sizes[axis]
                                                               : 1;
            square += step[axis] * scale * step[axis] * scale;
        }
        if (square > longest) longest = square;
    }
    return binary_logarithm(longest) / 2;
}

void __minicc_cpu_texture_sample_level(unsigned result[4], unsigned long long handle, int shape, float x,
                                       float y, float z, int layer, const float *detail, int is_gradient) {
    const Texture *texture = texture_at(handle);
    const struct cudaTextureDesc *sampling = &texture->sampling;
    float level = (is_gradient ? level_of_gradients(texture, shape, detail, project(x, y, z)) : *detail) +
                  sampling->mipmapLevelBias;
    level = clamp_level(level, sampling->minMipmapLevelClamp, sampling->maxMipmapLevelClamp);
    level = clamp_level(level, 0, (float)texture->level_count - 1);
    bool blends =
        sampling->mipmapFilterMode == cudaFilterModeLinear && sampling->readMode != cudaReadModeElementType;
    int steps = round_down(level * WEIGHT_STEPS + 0.5F),
        finer = (steps + (blends ? 0 : WEIGHT_STEPS / 2)) / WEIGHT_STEPS;
    __minicc_cpu_texture_sample(result, (uintptr_t)(texture + finer), shape, x, y, z, layer);
    if (!blends || steps % WEIGHT_STEPS == 0) return;
    unsigned coarser[COMPONENTS];
    float fine[COMPONENTS], coarse[COMPONENTS], weight = (float)(steps % WEIGHT_STEPS) / WEIGHT_STEPS;
    __minicc_cpu_texture_sample(coarser, (uintptr_t)(texture + finer + 1), shape, x, y, z, layer);
    memcpy(fine, result, sizeof fine);
    memcpy(coarse, coarser, sizeof coarse);
    for (int i = 0; i < COMPONENTS; i++) fine[i] = (1 - weight) * fine[i] + weight * coarse[i];
    memcpy(result, fine, sizeof fine);
}

void __minicc_cpu_texture_fetch(unsigned result[4], unsigned long long handle, int index) {
    const MiniccImageDescriptor *image = &texture_at(handle)->image;
    Colour colour = (unsigned)index < image->width ? read_texel(image, index, 0, 0) : (Colour){{0}};
    memcpy(result, &colour, sizeof colour);
}

void __minicc_cpu_texture_gather(unsigned result[4], unsigned long long handle, float x, float y,
                                 int channel) {
    // Anticlockwise from the lower left.
    static const unsigned corners[] = {2, 3, 1, 0};
    const Texture *texture = texture_at(handle);
    Axis axes[AXES] = {locate_coordinate(texture, 0, x, true), locate_coordinate(texture, 1, y, true)};
    for (int i = 0; i < 4; i++) {
        Colour colour = read_corner(&texture->image, axes, corners[i], border_of(texture));
        result[i] = (unsigned)colour.integer[(unsigned)channel % COMPONENTS];
    }
}

void *__minicc_cpu_surface_address(unsigned long long surface, int x, int y, int z, int size,
                                   int boundary_mode) {
    const struct cudaArray *array = (const struct cudaArray *)(uintptr_t)surface;
    struct cudaExtent whole = array->size;
    if (x % size)
        minicc_worker_fail(cudaErrorMisalignedAddress, "a surface access of %d bytes is at byte %d", size, x);
    int column = clamp(x, 0, (int)whole.width - size), row = clamp(y, 0, (int)whole.height - 1),
        slice = clamp(z, 0, (int)whole.depth - 1);
    if (column != x || row != y || slice != z) {
        if (boundary_mode == cudaBoundaryModeZero) return NULL;
        if (boundary_mode == cudaBoundaryModeTrap || column < 0)
            minicc_worker_fail(cudaErrorIllegalAddress, "a surface access at (%d, %d, %d) is out of range", x,
                               y, z);
    }
    return array->data + ((size_t)slice * whole.height + (size_t)row) * whole.width + column;
}
