// Launches an OpenCL kernel from C: stretches an image of 2 x 2 grey values to 8 x 4, leaving out the first
// row.
//
//     minicc examples/opencl/from_c.c examples/opencl/kernels.cl -o resize && ./resize
#include <minicc/opencl.h>
#include <stdio.h>
#include <stdlib.h>

MINICC_KERNEL(resize);

enum { WIDTH = 8, HEIGHT = 4 };

static void check(cudaError_t error) {
    if (error == cudaSuccess) return;
    fprintf(stderr, "resize: %s\n", cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

// Copies the texels to the device, where they stay at `*memory`.
static miniccImage_t grey_image(const void *texels, size_t width, size_t height, void **memory) {
    check(cudaMalloc(memory, width * height));
    check(cudaMemcpy(*memory, texels, width * height, cudaMemcpyHostToDevice));
    miniccImageLayout layout = {
        .channelOrder = CLK_R, .channelType = CLK_UNORM_INT8, .width = width, .height = height};
    miniccImage_t image;
    check(miniccCreateImage(&image, &layout, *memory));
    return image;
}

int main(void) {
    unsigned char small[2][2] = {{0, 160}, {64, 224}}, large[HEIGHT][WIDTH] = {0};
    void *small_memory, *large_memory;
    miniccImage_t source = grey_image(small, 2, 2, &small_memory);
    miniccImage_t target = grey_image(large, WIDTH, HEIGHT, &large_memory);
    miniccSampler_t sampler = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

    miniccRange range = {.dimensions = 2, .global = {WIDTH, HEIGHT - 1}, .offset = {0, 1}};
    void *arguments[] = {&source, &sampler, &target};
    check(miniccLaunchRange(resize, &range, arguments, NULL));
    check(cudaMemcpy(large, large_memory, sizeof large, cudaMemcpyDeviceToHost));

    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) printf("%3d%c", large[y][x], x + 1 < WIDTH ? ' ' : '\n');
    check(miniccDestroyImage(source));
    check(miniccDestroyImage(target));
    check(cudaFree(small_memory));
    check(cudaFree(large_memory));
}
