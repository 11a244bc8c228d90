// Stream 0 is the thread's own in a file that asks for that, so it can be captured, and in no other file.
// flags: --default-stream per-thread
#include <cstdio>

cudaError_t capture_legacy_stream();

__device__ int cell;
__global__ void add(int amount) { cell += amount; }

int main() {
    int seen = 1000, *address;
    cudaGetSymbolAddress((void **)&address, cell);
    cudaMemcpyToSymbol(cell, &seen, sizeof seen);
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    puts(cudaGetErrorName(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal)));
    add<<<1, 1>>>(3);
    int amount = 40;
    void *arguments[] = {&amount};
    cudaLaunchKernel(add, 1, 1, arguments);
    cudaLaunchConfig_t config = {dim3(1), dim3(1)};
    cudaLaunchKernelEx(&config, add, 100);
    puts(cudaGetErrorName(cudaStreamEndCapture(cudaStreamPerThread, &graph)));
    cudaGraphInstantiate(&ready, graph, 0);
    cudaGraphLaunch(ready, 0);
    cudaGraphLaunch(ready, cudaStreamPerThread);
    cudaMemcpy(&seen, address, sizeof seen, cudaMemcpyDeviceToHost);
    printf("%d %s\n", seen, cudaGetErrorName(cudaGetLastError()));
    puts(cudaGetErrorName(capture_legacy_stream()));
}
