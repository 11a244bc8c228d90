// Texture objects over linear memory and a 2-D array (point and bilinear), written to cudaMallocPitch memory.
// flags:
// flags: -O2
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define checkCuda(val) check((val), #val, __LINE__)
template <typename T>
void check(T result, const char *text, int line)
{
    if (result) {
        fprintf(stderr, "line %d: %s gave %s\n", line, text, cudaGetErrorName(result));
        exit(EXIT_FAILURE);
    }
}

const int SRC_W = 19, SRC_H = 11, DST_W = 2 * SRC_W + 4, DST_H = 2 * SRC_H + 4;

// Doubles the image and adds a margin. Sample positions fall on quarter texels, so filter weights are exact.
__global__ void upscale(cudaTextureObject_t image, cudaTextureObject_t row_gain, float *dst, size_t pitch)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= DST_W || y >= DST_H) return;
    float *row = (float *)((char *)dst + y * pitch);
    row[x] = tex2D<float>(image, (x - 1.5f) * 0.5f, (y - 1.5f) * 0.5f) * tex1Dfetch<int>(row_gain, y);
}

static cudaTextureObject_t makeTexture(const cudaResourceDesc &res, cudaTextureAddressMode address, cudaTextureFilterMode filter)
{
    cudaTextureDesc desc;
    memset(&desc, 0, sizeof(desc));
    desc.addressMode[0] = desc.addressMode[1] = address;
    desc.filterMode = filter;
    desc.readMode = cudaReadModeElementType;
    cudaTextureObject_t tex = 0;
    checkCuda(cudaCreateTextureObject(&tex, &res, &desc, NULL));
    return tex;
}

int main()
{
    std::vector<float> src(SRC_W * SRC_H), dst(DST_W * DST_H);
    unsigned seed = 12;
    for (float &v : src) v = 16.0f * (1 + ((seed = seed * 1664525u + 1013904223u) >> 27));
    int gain[DST_H], *d_gain;
    for (int y = 0; y < DST_H; y++) gain[y] = 1 + y % 3;

    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t array;
    checkCuda(cudaMallocArray(&array, &format, SRC_W, SRC_H));
    checkCuda(cudaMemcpy2DToArray(array, 0, 0, src.data(), SRC_W * sizeof(float), SRC_W * sizeof(float), SRC_H, cudaMemcpyHostToDevice));
    checkCuda(cudaMalloc(&d_gain, sizeof(gain)));
    checkCuda(cudaMemcpy(d_gain, gain, sizeof(gain), cudaMemcpyHostToDevice));
    float *d_dst;
    size_t pitch;
    checkCuda(cudaMallocPitch(&d_dst, &pitch, DST_W * sizeof(float), DST_H));

    cudaResourceDesc arrayRes = {}, linearRes = {};
    arrayRes.resType = cudaResourceTypeArray;
    arrayRes.res.array.array = array;
    linearRes.resType = cudaResourceTypeLinear;
    linearRes.res.linear.devPtr = d_gain;
    linearRes.res.linear.desc = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindSigned);
    linearRes.res.linear.sizeInBytes = sizeof(gain);
    cudaTextureObject_t gainTex = makeTexture(linearRes, cudaAddressModeClamp, cudaFilterModePoint);

    for (cudaTextureAddressMode address : {cudaAddressModeClamp, cudaAddressModeBorder})
        for (cudaTextureFilterMode filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
            cudaTextureObject_t tex = makeTexture(arrayRes, address, filter);
            upscale<<<dim3(3, 4), dim3(16, 8)>>>(tex, gainTex, d_dst, pitch);
            checkCuda(cudaMemcpy2D(dst.data(), DST_W * sizeof(float), d_dst, pitch, DST_W * sizeof(float), DST_H, cudaMemcpyDeviceToHost));
            checkCuda(cudaDestroyTextureObject(tex));
            double sum = 0;
            for (float v : dst) sum += v;
            printf("%s %s: mean %.5g diagonal", address == cudaAddressModeClamp ? "clamp" : "border",
                   filter == cudaFilterModePoint ? "point" : "linear", sum / dst.size());
            for (int i : {0, 1, 2, 3, 10, 17, DST_H - 2}) printf(" %.5g", dst[i * DST_W + i]);
            printf("\n");
        }
    checkCuda(cudaDestroyTextureObject(gainTex));
    checkCuda(cudaFreeArray(array));
    checkCuda(cudaFree(d_gain));
    checkCuda(cudaFree(d_dst));
    return 0;
}
