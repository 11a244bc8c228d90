// Textures and surfaces of each geometry. The values follow from the Programming Guide's formulas.
// flags:
// flags: -O2
#include <stdio.h>

template <class T> cudaArray_t array_of(cudaExtent extent, unsigned flags, T (*texel)(int)) {
    size_t height = extent.height ? extent.height : 1, depth = extent.depth ? extent.depth : 1;
    T data[64];
    for (int i = 0; i < 64; i++) data[i] = texel(i);
    cudaArray_t array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaMalloc3DArray(&array, &format, extent, flags);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(data, extent.width * sizeof(T), extent.width, height);
    copy.dstArray = array;
    copy.extent = make_cudaExtent(extent.width, height, depth);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    return array;
}

cudaResourceDesc resource_of(cudaArray_t array) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    return resource;
}

cudaTextureObject_t texture_of(cudaResourceDesc resource, cudaTextureAddressMode mode, bool linear = false,
                               bool normalized = false, cudaTextureReadMode read = cudaReadModeElementType) {
    cudaTextureDesc sampling = {};
    sampling.addressMode[0] = sampling.addressMode[1] = sampling.addressMode[2] = mode;
    sampling.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
    sampling.normalizedCoords = normalized;
    sampling.readMode = read;
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    return texture;
}

struct Objects {
    cudaTextureObject_t linear, smooth, wrapped, border, volume, layers, cube, bytes, unit;
    cudaSurfaceObject_t plane, colours;
};

__global__ void sample(Objects o) {
    int2 pair = tex1Dfetch<int2>(o.linear, 1);
    printf("linear %d %d, beyond %d\n", pair.x, pair.y, tex1Dfetch<int2>(o.linear, 99).x);
    printf("smooth %g %g\n", tex2D<float>(o.smooth, 1.75f, 1.0f), tex2DLod<float>(o.smooth, 9, 0.5f, 0));
    float4 corners = tex2Dgather<float4>(o.smooth, 1, 1);
    printf("gather %g %g %g %g\n", corners.x, corners.y, corners.z, corners.w);
    printf("wrapped %g, border %g\n", tex2D<float>(o.wrapped, 1.3f, -0.1f), tex2D<float>(o.border, 4.5f, 1));
    printf("volume %g, layer %g\n", tex3D<float>(o.volume, 1.5f, 2.5f, 3.5f), tex1DLayered<float>(o.layers, 2.5f, 1));
    printf("cube %g %g\n", texCubemap<float>(o.cube, -1, 0.5f, 0.5f), texCubemap<float>(o.cube, 0.5f, -0.5f, 1));
    uchar4 colour;
    tex2D(&colour, o.bytes, 1, 1);
    printf("bytes %d %d, as floats %g\n", colour.x, colour.w, tex2D<float4>(o.unit, 1, 1).w);
}

__global__ void change(Objects o) {
    surf2Dwrite(surf2Dread<float>(o.plane, 4 * 3, 2) + 0.5f, o.plane, 0, 0);
    surf2Dwrite(99.0f, o.plane, 4 * 9, 0, cudaBoundaryModeZero);
    surf2Dwrite(make_uchar4(1, 2, 3, 4), o.colours, 4, 0);
    printf("surface %g %g\n", surf2Dread<float>(o.plane, 4 * 9, 1, cudaBoundaryModeClamp),
           surf2Dread<float>(o.plane, 4 * 9, 1, cudaBoundaryModeZero));
}

int main() {
    float (*number)(int) = [](int i) { return float(i); };
    cudaArray_t plane = array_of({4, 4, 0}, cudaArraySurfaceLoadStore | cudaArrayTextureGather, number);
    cudaArray_t colours = array_of<uchar4>({2, 2, 0}, cudaArraySurfaceLoadStore, [](int i) { return make_uchar4(i, 0, 0, 255); });
    const int numbers[] = {1, -2, 3, -4};
    cudaResourceDesc memory = {};
    memory.resType = cudaResourceTypeLinear;
    memory.res.linear.desc = cudaCreateChannelDesc<int2>();
    memory.res.linear.sizeInBytes = sizeof numbers;
    cudaMalloc(&memory.res.linear.devPtr, sizeof numbers);
    cudaMemcpy(memory.res.linear.devPtr, numbers, sizeof numbers, cudaMemcpyHostToDevice);

    cudaResourceDesc flat = resource_of(plane), coloured = resource_of(colours);
    Objects o = {texture_of(memory, cudaAddressModeClamp),
                 texture_of(flat, cudaAddressModeClamp, true),
                 texture_of(flat, cudaAddressModeWrap, false, true),
                 texture_of(flat, cudaAddressModeBorder),
                 texture_of(resource_of(array_of({4, 4, 4}, 0, number)), cudaAddressModeClamp),
                 texture_of(resource_of(array_of({4, 0, 2}, cudaArrayLayered, number)), cudaAddressModeClamp),
                 texture_of(resource_of(array_of({2, 2, 6}, cudaArrayCubemap, number)), cudaAddressModeClamp, false, true),
                 texture_of(coloured, cudaAddressModeClamp),
                 texture_of(coloured, cudaAddressModeClamp, false, false, cudaReadModeNormalizedFloat)};
    cudaCreateSurfaceObject(&o.plane, &flat);
    cudaCreateSurfaceObject(&o.colours, &coloured);
    sample<<<1, 1>>>(o);
    change<<<1, 1>>>(o);
    float row[4];
    uchar4 colour;
    cudaDeviceSynchronize();
    cudaMemcpy2DFromArray(row, sizeof row, plane, 0, 0, sizeof row, 1, cudaMemcpyDeviceToHost);
    cudaMemcpy2DFromArray(&colour, 4, colours, 4, 0, 4, 1, cudaMemcpyDeviceToHost);
    printf("written %g %g %d: %s\n", row[0], row[3], colour.z, cudaGetErrorName(cudaGetLastError()));
}
