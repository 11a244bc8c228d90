// Kernels from everywhere append a digit each, in one captured stream.
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <nvrtc.h>

#define CHECK(call) \
    if (int error = (call)) printf("line %d: error %d\n", __LINE__, error), exit(1)

void append_from_nvcc(long long *log, int digit, cudaStream_t stream);

__global__ void own(long long *log, int digit) { *log = *log * 10 + digit; }

int main() {
    static char ptx[1 << 14];
    const char *source = "extern \"C\" __global__ void append(long long *log, int digit) { *log = *log * 10 + digit; }";
    nvrtcProgram program;
    CHECK(nvrtcCreateProgram(&program, source, "append.cu", 0, nullptr, nullptr));
    CHECK(nvrtcCompileProgram(program, 0, nullptr));
    CHECK(nvrtcGetPTX(program, ptx));
    cudaLibrary_t library;
    cudaKernel_t kernel;
    CHECK(cudaLibraryLoadData(&library, ptx, nullptr, nullptr, 0, nullptr, nullptr, 0));
    CHECK(cudaLibraryGetKernel(&kernel, library, "append"));

    long long *log, result;
    cudaStream_t stream;
    cudaFunction_t function;
    decltype(cuLaunchKernel) *launch;
    CHECK(cuMemAlloc((CUdeviceptr *)&log, sizeof *log));
    CHECK(cudaMemset(log, 0, sizeof *log));
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaGetFuncBySymbol(&function, (void *)own));
    CHECK(cudaGetDriverEntryPointByVersion("cuLaunchKernel", (void **)&launch, 12000, cudaEnableDefault));
    append_from_nvcc(nullptr, 4, stream);

    int digit = 2;
    void *arguments[] = {&log, &digit};
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    own<<<1, 1, 0, stream>>>(log, 1);
    CHECK(cudaLaunchKernel((void *)kernel, 1, 1, arguments, 0, stream));
    digit++;
    CHECK(launch(function, 1, 1, 1, 1, 1, 1, 0, stream, arguments, nullptr));
    append_from_nvcc(log, 4, stream);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&executable, graph));
    CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cuGraphLaunch(executable, stream));
    CHECK(cudaMemcpy(&result, log, sizeof result, cudaMemcpyDeviceToHost));

    const char *name;
    size_t offset, size;
    CHECK(cudaFuncGetName(&name, (void *)kernel));
    CHECK(cudaFuncGetParamInfo((void *)kernel, 1, &offset, &size));
    printf("%lld %s %zu\n", result, name, offset);
    CHECK(cudaLibraryUnload(library));
}
