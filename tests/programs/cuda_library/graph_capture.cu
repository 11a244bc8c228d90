// Stream capture into a CUDA graph that is replayed, with cudaLaunchHostFunc and cudaMallocAsync: Pascal's triangle.
// flags:
// flags: -O2
#include <cuda_runtime.h>
#include <cstdio>
#include <stdexcept>
#include <vector>

static void cuda_try(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorName(status));
}

constexpr int kWidth = 300;
constexpr unsigned kModulus = 9973;

__global__ void next_row(const unsigned *row, unsigned *next, unsigned modulus)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < kWidth) next[i] = (row[i] + (i ? row[i - 1] : 0)) % modulus;
}

__global__ void checksum(const unsigned *row, unsigned *sum)
{
    for (int i = threadIdx.x; i < kWidth; i += blockDim.x) atomicAdd(sum, row[i] * (i + 1));
}

struct Log {
    unsigned *latest;
    std::vector<unsigned> history;
};

static void CUDART_CB record(void *user)
{
    Log *log = static_cast<Log *>(user);
    log->history.push_back(*log->latest);
}

int main()
{
    cudaStream_t stream;
    cuda_try(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    unsigned *a, *b, *sum;
    cuda_try(cudaMallocAsync(&a, kWidth * sizeof(unsigned), stream));
    cuda_try(cudaMallocAsync(&b, kWidth * sizeof(unsigned), stream));
    cuda_try(cudaMallocAsync(&sum, sizeof(unsigned), stream));
    Log log;
    cuda_try(cudaMallocHost(&log.latest, sizeof(unsigned)));
    std::vector<unsigned> row(kWidth, 0);
    row[0] = 1;
    cuda_try(cudaMemcpyAsync(a, row.data(), kWidth * sizeof(unsigned), cudaMemcpyHostToDevice, stream));
    cuda_try(cudaStreamSynchronize(stream));

    cudaGraph_t graph;
    cudaStreamCaptureStatus capturing;
    cuda_try(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    unsigned modulus = kModulus;
    for (int i = 0; i < 5; ++i) {
        next_row<<<3, 128, 0, stream>>>(a, b, modulus);
        next_row<<<3, 128, 0, stream>>>(b, a, modulus);
    }
    modulus = 2; // the captured launches keep the value they were given
    cuda_try(cudaMemsetAsync(sum, 0, sizeof(unsigned), stream));
    checksum<<<1, 64, 0, stream>>>(a, sum);
    cuda_try(cudaMemcpyAsync(log.latest, sum, sizeof(unsigned), cudaMemcpyDeviceToHost, stream));
    cuda_try(cudaLaunchHostFunc(stream, record, &log));
    cuda_try(cudaStreamIsCapturing(stream, &capturing));
    cuda_try(cudaStreamEndCapture(stream, &graph));

    size_t nodes = 0;
    cuda_try(cudaGraphGetNodes(graph, nullptr, &nodes));
    cuda_try(cudaStreamSynchronize(stream));
    printf("capturing %d, %zu nodes, %zu callbacks before the first launch\n",
           capturing == cudaStreamCaptureStatusActive, nodes, log.history.size());

    cudaGraphExec_t exec;
    cuda_try(cudaGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
    for (int replay = 0; replay < 8; ++replay) cuda_try(cudaGraphLaunch(exec, stream));
    cuda_try(cudaLaunchHostFunc(stream, [](void *user) { static_cast<Log *>(user)->history.push_back(0xd07e); }, &log));
    cuda_try(cudaMemcpyAsync(row.data(), a, kWidth * sizeof(unsigned), cudaMemcpyDeviceToHost, stream));
    for (unsigned *p : {a, b, sum}) cuda_try(cudaFreeAsync(p, stream));
    cuda_try(cudaStreamSynchronize(stream));

    for (size_t i = 0; i < log.history.size(); ++i) printf("callback %zu: h%x\n", i, log.history[i]);
    printf("row 80 mod %u: %u %u %u ... %u ... %u %u\n", kModulus, row[0], row[1], row[2], row[40], row[80], row[81]);
    cuda_try(cudaGraphExecDestroy(exec));
    cuda_try(cudaGraphDestroy(graph));
    cuda_try(cudaFreeHost(log.latest));
    cuda_try(cudaStreamDestroy(stream));
    return 0;
}
