// Mipmaps: the level that a fetch takes, and what objects say of themselves. Level n holds 10 n + x.
#include <cstdio>

__global__ void fetch(cudaTextureObject_t texture) {
    printf("%g %g %g %g %g\n", tex2DLod<float>(texture, 0.9f, 0.5f, 0), tex2DLod<float>(texture, 0.9f, 0.5f, 1.25f),
           tex2DLod<float>(texture, 0.9f, 0.5f, 9), tex2DGrad<float>(texture, 0.9f, 0.5f, {0.3f, 0.4f}, {0, 0.25f}),
           tex2DLod<float>(texture, 0.1f, 0.5f, -1));
}

int main() {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
    cudaMipmappedArray_t &mipmap = resource.res.mipmap.mipmap;
    cudaMallocMipmappedArray(&mipmap, &format, {8, 4, 0}, 99);
    cudaArray_t level;
    for (unsigned n = 0; !cudaGetMipmappedArrayLevel(&level, mipmap, n); n++) {
        cudaExtent size;
        cudaArrayGetInfo(nullptr, &size, nullptr, level);
        printf("%zux%zu\n", size.width, size.height);
        float values[4][8];
        for (int i = 0; i < 32; i++) values[i / 8][i % 8] = 10 * n + i % 8;
        cudaMemcpy2DToArray(level, 0, 0, values, sizeof *values, size.width * 4, size.height, cudaMemcpyHostToDevice);
    }

    cudaTextureDesc sampling = {}, found;
    sampling.normalizedCoords = 1, sampling.maxMipmapLevelClamp = 3;
    cudaResourceViewDesc view = {cudaResViewFormatNone, 8, 4, 0, 1, 2};
    for (int step = 0; step < 4; step++) {
        cudaTextureObject_t texture;
        if (step == 1) sampling.mipmapFilterMode = cudaFilterModeLinear;
        if (step == 2) sampling.mipmapLevelBias = 0.5f, sampling.maxMipmapLevelClamp = 2;
        if (cudaCreateTextureObject(&texture, &resource, &sampling, step == 3 ? &view : nullptr)) return 1;
        fetch<<<1, 1>>>(texture);
        cudaResourceDesc source;
        if (cudaDeviceSynchronize() || cudaGetTextureObjectTextureDesc(&found, texture) ||
            cudaGetTextureObjectResourceDesc(&source, texture) || source.res.mipmap.mipmap != mipmap ||
            found.mipmapLevelBias != sampling.mipmapLevelBias || cudaDestroyTextureObject(texture))
            return 2;
    }
    return cudaFreeMipmappedArray(mipmap);
}
