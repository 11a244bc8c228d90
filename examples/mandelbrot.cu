// Draws the Mandelbrot set, with one thread for each pixel.
//
//     minicc -O2 examples/mandelbrot.cu -o mandelbrot && ./mandelbrot picture.ppm
#include <stdio.h>

constexpr int width = 960, height = 640, step_limit = 256;

// How long z -> z * z + c takes to escape, smoothed so that the colours have no bands. Negative if it never
// does.
__device__ float escape_time(float2 c) {
    float2 z = c;
    for (int step = 0; step < step_limit; step++) {
        float norm = z.x * z.x + z.y * z.y;
        if (norm > 256) return step + 4 - log2f(log2f(norm));
        z = make_float2(z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y);
    }
    return -1;
}

__device__ unsigned char shade(float time, float phase) {
    return time < 0 ? 0 : 127.5f * (1 + cosf(0.15f * time + phase));
}

__global__ void draw(uchar3 *pixels) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float scale = 2.4f / height;
    float time = escape_time(make_float2((x - width / 2) * scale - 0.6f, (y - height / 2) * scale));
    pixels[y * width + x] = make_uchar3(shade(time, 3.0f), shade(time, 3.6f), shade(time, 4.0f));
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "mandelbrot.ppm";
    uchar3 *pixels;
    if (cudaMallocManaged(&pixels, width * height * sizeof(uchar3)) == cudaSuccess) {
        draw<<<dim3(width / 16, height / 16), dim3(16, 16)>>>(pixels);
        cudaDeviceSynchronize();
    }
    if (cudaError_t error = cudaGetLastError()) {
        fprintf(stderr, "mandelbrot: %s\n", cudaGetErrorString(error));
        return 1;
    }

    FILE *file = fopen(path, "wb");
    if (!file || fprintf(file, "P6\n%d %d\n255\n", width, height) < 0 ||
        !fwrite(pixels, width * height * sizeof(uchar3), 1, file) || fclose(file)) {
        perror(path);
        return 1;
    }
    printf("wrote %s\n", path);
}
