// nvcc: CUDA 12 removed texture references
#include <stdio.h>

texture<int> numbers;
texture<unsigned char, 2, cudaReadModeNormalizedFloat> shades;

__global__ void show(int skipped) {
    printf("%d %d %g\n", tex1Dfetch(numbers, skipped), tex1Dfetch(numbers, skipped + 3), tex2D(shades, 1.0f, 1.5f));
}

int main() {
    const int values[] = {10, 20, 30, 40};
    const unsigned char pixels[] = {9, 9, 0, 255};
    int *memory;
    cudaArray *array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned char>();
    cudaMalloc(&memory, sizeof values);
    cudaMemcpy(memory, values, sizeof values, cudaMemcpyHostToDevice);
    cudaMallocArray(&array, &format, 2, 2);
    cudaMemcpyToArray(array, 0, 0, pixels, sizeof pixels, cudaMemcpyHostToDevice);
    shades.filterMode = cudaFilterModeLinear;
    cudaBindTextureToArray(shades, array);
    cudaBindTexture(0, numbers, memory);
    show<<<1, 1>>>(0);

    size_t offset;
    shades.filterMode = cudaFilterModePoint;
    cudaBindTextureToArray(&shades, array, &format);
    cudaBindTexture(&offset, numbers, memory + 1, 2 * sizeof(int));
    show<<<1, 1>>>(offset / sizeof(int));
    cudaUnbindTexture(numbers);
    puts(cudaGetErrorName(cudaGetLastError()));
}
