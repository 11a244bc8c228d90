// Which thread may allocate during a capture, and which may end it.
#include <cstdio>
#include <thread>

static const char *const names[] = {"global", "thread-local", "relaxed"};
static cudaStream_t stream;

__global__ void nothing() {}

static int allocate(cudaStreamCaptureMode mode) {
    void *memory;
    cudaThreadExchangeStreamCaptureMode(&mode);
    cudaError_t status = cudaMalloc(&memory, 4);
    cudaThreadExchangeStreamCaptureMode(&mode);
    return status;
}

template <class Call> int elsewhere(Call call) {
    int status;
    std::thread([&] { status = call(); }).join();
    return status;
}

static int end() {
    cudaGraph_t graph;
    return cudaStreamEndCapture(stream, &graph);
}

template <class Call> void during(int mode, Call call) {
    cudaStreamBeginCapture(stream, cudaStreamCaptureMode(mode));
    nothing<<<1, 1, 0, stream>>>();
    int status = call();
    printf(" %d/%d", status, end());
}

int main() {
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    for (int mode = 0; mode < 3; mode++) {
        printf("%s:", names[mode]);
        for (int own = 0; own < 3; own++) during(mode, [=] { return allocate(cudaStreamCaptureMode(own)); });
        printf(", elsewhere");
        for (int own = 0; own < 3; own++) during(mode, [=] { return elsewhere([=] { return allocate(cudaStreamCaptureMode(own)); }); });
        printf(", device wait");
        during(mode, cudaDeviceSynchronize);
        puts("");
    }
    printf("the legacy stream, beside a stream that doesn't block:");
    cudaGetLastError();
    during(0, [] { return nothing<<<1, 1>>>(), cudaGetLastError(); });
    for (int mode : {2, 0}) {
        cudaStreamBeginCapture(stream, cudaStreamCaptureMode(mode));
        printf("\n%s, ended elsewhere: %d", names[mode], elsewhere(end));
    }
    puts("");
}
