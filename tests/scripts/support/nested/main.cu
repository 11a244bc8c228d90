// Launches from kernels: their arguments, their order and their errors, and the runtime API beside them.
#include <cstdio>

__global__ void append(int *log, int digit); // in another file

struct alignas(32) Aligned {
    double value;
};
struct Empty {};

template <class Function>
__global__ void receive(int *out, char c, Aligned a, Empty, bool b, Function f, const int &r, long last = 7) {
    extern __shared__ int room[];
    room[threadIdx.x] = c + a.value + b + f(r) + last;
    atomicAdd(out, room[threadIdx.x] * (blockIdx.y + 1));
}

static __global__ void count_down(int *out, int depth) {
    ++*out;
    if (depth) count_down<<<1, 1, 0, cudaStreamTailLaunch>>>(out, depth - 1);
}

__global__ void family(int *log, int digit) {
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(log, digit + 1);
    append<<<1, 1, 0, cudaStreamFireAndForget>>>(log, digit);
}

__host__ __device__ void from_either_side(int *log, int digit) { append<<<1, 1>>>(log, digit); }

__device__ void (*chosen)(int *, int) = append;

__global__ void release(int *heap) { cudaFree(heap); }

__global__ void parent(int *out) {
    int factor = 3;
    out[9] = 5;
    receive<<<dim3(1, 2), 4, 16>>>(out, 1, Aligned{20.5}, Empty(), true, [=](int x) { return factor * x; }, out[9]);

    // A child ends with its own tails, and the parent's come after everything else.
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(out + 1, 6);
    family<<<1, 1, 0, cudaStreamTailLaunch>>>(out + 1, 7);
    chosen<<<1, 1, 0, cudaStreamTailLaunch>>>(out + 1, 9);
    family<<<1, 1>>>(out + 1, 1);
    from_either_side(out + 1, 3);
    cudaStream_t stream;
    cudaEvent_t event;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    cudaEventRecord(event);
    cudaStreamWaitEvent(stream, event);
    append<<<1, 1, 0, stream>>>(out + 1, 4);
    struct Parameters {
        int *log, digit;
    } *buffer = (Parameters *)cudaGetParameterBuffer(alignof(Parameters), sizeof(Parameters));
    *buffer = {out + 1, 5};
    cudaLaunchDevice((void *)append, buffer, 1, 1, 0, stream);

    int *heap;
    cudaMalloc(&heap, 8);
    cudaMemsetAsync(heap, 1, 8, stream);
    cudaMemcpyAsync(out + 2, heap + 1, 4, cudaMemcpyDeviceToDevice, stream);
    release<<<1, 1, 0, stream>>>(heap);
    cudaEventDestroy(event);
    cudaStreamDestroy(stream);

    count_down<<<1, 1>>>(out + 3, 999);
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, append);
    int warp;
    cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, 0);
    out[4] = attributes.maxThreadsPerBlock + warp + cudaGetLastError();
}

// Each thread has its own last error.
__global__ void fail(int *out) {
    if (threadIdx.x == 1) append<<<1, 101>>>(out, 0);
    __syncthreads();
    int first = cudaGetLastError();
    out[threadIdx.x] = 10 * first + cudaGetLastError();
}

int main() {
    int *out, host[10];
    cudaMalloc(&out, sizeof host);
    cudaMemset(out, 0, sizeof host);
    parent<<<1, 1>>>(out);
    fail<<<1, 3>>>(out + 5);
    from_either_side(out + 8, 2);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    if (cudaGetLastError()) return 1;
    printf("%d %d %x %d %d, %d %d %d, %d\n", host[0], host[1], host[2], host[3], host[4], host[5], host[6], host[7], host[8]);
}
