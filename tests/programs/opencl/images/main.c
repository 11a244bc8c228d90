// flags: -cl-std=CL3.0
// flags: -cl-std=CL3.0 -O2
#include "../support/host.h"

#include <math.h>
#include <stdlib.h>

MINICC_KERNEL(sample_1d);
MINICC_KERNEL(sample_1d_array);
MINICC_KERNEL(sample_2d);
MINICC_KERNEL(sample_2d_array);
MINICC_KERNEL(sample_3d);
MINICC_KERNEL(sample_2d_depth);
MINICC_KERNEL(sample_2d_array_depth);
MINICC_KERNEL(write_f);
MINICC_KERNEL(write_i);
MINICC_KERNEL(write_ui);
MINICC_KERNEL(read_f);
MINICC_KERNEL(read_i);
MINICC_KERNEL(read_ui);
MINICC_KERNEL(every_kind);

enum { WIDTH = 4, HEIGHT = 3, DEPTH = 2, POINTS = 200 };
static const int sizes[] = {WIDTH, HEIGHT, DEPTH};
static miniccRange one = {.dimensions = 1, .global = {1}};
static float (*texels)[HEIGHT][WIDTH];

typedef struct Kind {
    const char *name;
    void (*kernel)(void);
    int dimensions;
    int is_array;
    int order;
} Kind;

static const Kind kinds[] = {
    {"1d", sample_1d, 1, 0, CLK_R},
    {"1d array", sample_1d_array, 1, 1, CLK_R},
    {"2d", sample_2d, 2, 0, CLK_R},
    {"2d array", sample_2d_array, 2, 1, CLK_R},
    {"3d", sample_3d, 3, 0, CLK_R},
    {"2d depth", sample_2d_depth, 2, 0, CLK_DEPTH},
    {"2d array depth", sample_2d_array_depth, 2, 1, CLK_DEPTH},
};

static miniccImage_t view(Kind kind) {
    miniccImageLayout layout = {kind.order,
                                CLK_FLOAT,
                                WIDTH,
                                kind.dimensions > 1 ? HEIGHT : 0,
                                kind.dimensions > 2 || kind.is_array ? DEPTH : 0,
                                0,
                                sizeof *texels};
    miniccImage_t image;
    CHECK(miniccCreateImage(&image, &layout, texels));
    return image;
}

// Which texel an index means once the image is continued without end; -1 for the border.
static int continued(int index, int size, unsigned addressing) {
    int phase = (index % (2 * size) + 2 * size) % (2 * size);
    if (addressing == CLK_ADDRESS_REPEAT) return phase % size;
    if (addressing == CLK_ADDRESS_MIRRORED_REPEAT) return phase < size ? phase : 2 * size - 1 - phase;
    if (index >= 0 && index < size) return index;
    return addressing == CLK_ADDRESS_CLAMP ? -1 : index < 0 ? 0 : size - 1;
}

// How much a texel counts along one axis.
static double weight(Kind kind, unsigned sampler, int axis, double coordinate, int texel) {
    if (axis >= kind.dimensions)
        return texel == (axis == 2 && kind.is_array ? fmin(fmax(rint(coordinate), 0), DEPTH - 1) : 0);
    if (sampler & CLK_NORMALIZED_COORDS_TRUE) coordinate *= sizes[axis];
    double sum = 0;
    for (int index = -20; index <= 20; index++) {
        if (continued(index, sizes[axis], sampler & 0xe) != texel) continue;
        sum += sampler & CLK_FILTER_LINEAR ? fmax(0, 1 - fabs(coordinate - index - 0.5))
                                           : floor(coordinate) == index;
    }
    return sum;
}

static double sampled(Kind kind, unsigned sampler, const float point[4]) {
    double sum = 0;
    for (int z = 0; z < DEPTH; z++)
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                sum += texels[z][y][x] * weight(kind, sampler, 0, point[0], x) *
                       weight(kind, sampler, 1, point[1], y) * weight(kind, sampler, 2, point[2], z);
    return sum;
}

static int count_agreeing(Kind kind, miniccSampler_t sampler) {
    float given[POINTS][4], (*points)[4] = shared_memory(sizeof given);
    for (int i = 0; i < POINTS * 4; i++) given[i / 4][i % 4] = (float)(i * i * 37 % 211 - 80) / 32 + 0x1p-7f;
    memcpy(points, given, sizeof given);
    miniccImage_t image = view(kind);
    LAUNCH(kind.kernel, ((miniccRange){.dimensions = 1, .global = {POINTS}}), &image, &sampler, &points);
    CHECK(cudaDeviceSynchronize());
    int agreeing = 0;
    for (int i = 0; i < POINTS; i++) agreeing += fabs(points[i][0] - sampled(kind, sampler, given[i])) < 1e-4;
    CHECK(miniccDestroyImage(image));
    CHECK(cudaFree(points));
    return agreeing;
}

static void test_samplers(Kind kind) {
    static const unsigned modes[] = {CLK_ADDRESS_CLAMP_TO_EDGE,
                                     CLK_ADDRESS_CLAMP,
                                     CLK_ADDRESS_CLAMP_TO_EDGE | CLK_NORMALIZED_COORDS_TRUE,
                                     CLK_ADDRESS_CLAMP | CLK_NORMALIZED_COORDS_TRUE,
                                     CLK_ADDRESS_REPEAT | CLK_NORMALIZED_COORDS_TRUE,
                                     CLK_ADDRESS_MIRRORED_REPEAT | CLK_NORMALIZED_COORDS_TRUE};
    printf("%s:", kind.name);
    for (size_t i = 0; i < 2 * sizeof modes / sizeof *modes; i++)
        printf(" %d", count_agreeing(kind, modes[i / 2] | (i % 2 ? CLK_FILTER_LINEAR : CLK_FILTER_NEAREST)));
    putchar('\n');
}

// Prints the bytes that a colour becomes, what is read back, and the border's alpha.
static void test_format(const char *name, int order, int type, size_t size, const float colour[4]) {
    int is_signed = type >= CLK_SIGNED_INT8 && type <= CLK_SIGNED_INT32;
    int is_unsigned = type >= CLK_UNSIGNED_INT8 && type <= CLK_UNSIGNED_INT32;
    unsigned char *bytes = shared_memory(4 * size);
    float *out = shared_memory(8 * sizeof *out);
    miniccImage_t image;
    CHECK(miniccCreateImage(&image, &(miniccImageLayout){order, type, 2, 2, 0, 0, 0}, bytes));
    LAUNCH(is_signed ? write_i : is_unsigned ? write_ui : write_f, one, &image, (void *)colour);
    LAUNCH(is_signed ? read_i : is_unsigned ? read_ui : read_f, one, &image, &out);
    CHECK(cudaDeviceSynchronize());
    printf("%s: ", name);
    for (size_t i = 3 * size; i < 4 * size; i++) printf("%02x", bytes[i]);
    printf(" %.4g %.4g %.4g %.4g, border %g\n", out[0], out[1], out[2], out[3], out[7]);
}

#define FORMAT(order, type, size, colour) test_format(#order " " #type, CLK_##order, CLK_##type, size, colour)

static void test_formats(void) {
    const float real[] = {0.2f, -0.6f, 1.5f, 0.75f}, whole[] = {5, -200, 70000, -1},
                natural[] = {5, 200, 70000, 300};
    FORMAT(RGBA, UNORM_INT8, 4, real);
    FORMAT(BGRA, UNORM_INT8, 4, real);
    FORMAT(ARGB, SNORM_INT8, 4, real);
    FORMAT(ABGR, UNORM_INT8, 4, real);
    FORMAT(RG, SNORM_INT16, 4, real);
    FORMAT(RA, UNORM_INT16, 4, real);
    FORMAT(A, UNORM_INT8, 1, real);
    FORMAT(INTENSITY, HALF_FLOAT, 2, real);
    FORMAT(LUMINANCE, FLOAT, 4, real);
    FORMAT(RGBA, HALF_FLOAT, 8, real);
    FORMAT(RGBA, FLOAT, 16, real);
    FORMAT(RGB, UNORM_SHORT_565, 2, ((float[]){0.2f, 0.6f, 1.5f, 0}));
    FORMAT(RGB, UNORM_SHORT_555, 2, ((float[]){0.2f, 0.6f, 1.5f, 0}));
    FORMAT(RGB, UNORM_INT_101010, 4, ((float[]){0.2f, 0.6f, 1.5f, 0}));
    FORMAT(RGBA, SIGNED_INT8, 4, whole);
    FORMAT(RGBA, SIGNED_INT16, 8, whole);
    FORMAT(RG, SIGNED_INT32, 8, whole);
    FORMAT(RGBA, UNSIGNED_INT8, 4, natural);
    FORMAT(RGBA, UNSIGNED_INT16, 8, natural);
    FORMAT(R, UNSIGNED_INT32, 4, natural);
}

static void test_every_kind(void) {
    miniccImage_t images[7];
    for (int i = 0; i < 7; i++) images[i] = view(kinds[(int[]){0, 0, 1, 3, 4, 5, 6}[i]]);
    LAUNCH(every_kind, one, images, images + 1, images + 2, images + 3, images + 4, images + 5, images + 6);
    CHECK(cudaDeviceSynchronize());
    const float *all = (float *)texels;
    for (int i = 0; i < WIDTH * HEIGHT * DEPTH; i++)
        printf("%g%c", all[i], (i + 1) % (WIDTH * HEIGHT) ? ' ' : '\n');
}

static void print_refusal(miniccImageLayout layout) {
    miniccImage_t image;
    puts(cudaGetErrorName(miniccCreateImage(&image, &layout, texels)));
}

int main(void) {
    texels = shared_memory(DEPTH * sizeof *texels);
    for (int i = 0; i < WIDTH * HEIGHT * DEPTH; i++) ((float *)texels)[i] = (float)(i * 7 % 24 + 1);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) test_samplers(kinds[i]);
    test_formats();
    test_every_kind();
    print_refusal((miniccImageLayout){.channelOrder = CLK_RGB, .channelType = CLK_FLOAT, .width = 1});
    print_refusal(
        (miniccImageLayout){.channelOrder = CLK_R, .channelType = CLK_FLOAT, .width = 4, .rowPitch = 12});
}
