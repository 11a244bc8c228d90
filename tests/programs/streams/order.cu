// What waits for what. A gate holds one stream while the others are looked at, so no result depends on timing.
#include <atomic>
#include <cstdio>
#include <thread>
#include <unistd.h>
#include <vector>

static std::atomic<bool> is_open;
static int *cells; // pinned
static cudaStream_t blocking, other, free_running;

static void hold(cudaStream_t stream) {
    is_open = false;
    cudaLaunchHostFunc(stream, [](void *) { for (int i = 0; i < 3000 && !is_open; i++) usleep(1000); }, nullptr);
}

static void release() {
    is_open = true;
    cudaDeviceSynchronize();
}

static const char *state(cudaError_t status) { return status == cudaErrorNotReady ? "waits" : cudaGetErrorName(status); }

__global__ void append(int *cell, int digit) { *cell = *cell * 10 + digit; }
__global__ void fetch(int *cell, cudaTextureObject_t texture) { *cell = tex1Dfetch<int>(texture, 0); }

static void default_streams() {
    cells[0] = cells[1] = 0;
    hold(blocking);
    append<<<1, 1, 0, blocking>>>(cells, 1);
    append<<<1, 1>>>(cells, 2);
    append<<<1, 1, 0, other>>>(cells, 3);
    append<<<1, 1>>>(cells, 4);
    append<<<1, 1, 0, cudaStreamPerThread>>>(cells, 5);
    append<<<1, 1, 0, free_running>>>(cells + 1, 6);
    cudaStreamSynchronize(free_running);
    printf("held: %d %d, legacy %s", cells[0], cells[1], state(cudaStreamQuery(nullptr)));
    printf(", per-thread %s\n", state(cudaStreamQuery(cudaStreamPerThread)));
    release();
    printf("released: %d\n", cells[0]);

    hold(cudaStreamPerThread);
    std::thread([] {
        append<<<1, 1, 0, cudaStreamPerThread>>>(cells + 1, 7);
        cudaStreamSynchronize(cudaStreamPerThread);
        append<<<1, 1, 0, cudaStreamPerThread>>>(cells + 1, 8);
    }).join();
    release();
    printf("another thread's own stream: %d\n", cells[1]);
}

static void events() {
    cudaEvent_t start, event;
    float time = -1;
    cudaEventCreate(&start), cudaEventCreate(&event);
    cells[0] = 0;
    printf("never recorded: %s\n", state(cudaEventQuery(event)));
    cudaEventRecord(start, blocking);
    hold(blocking);
    append<<<1, 1, 0, blocking>>>(cells, 1);
    cudaEventRecord(event, blocking);
    cudaStreamWaitEvent(other, event);
    append<<<1, 1, 0, other>>>(cells, 2);
    printf("recorded: %s", state(cudaEventQuery(event)));
    printf(", its time %s\n", state(cudaEventElapsedTime(&time, start, event)));
    cudaEventRecord(event, free_running);
    printf("recorded again: %s", state(cudaEventSynchronize(event)));
    printf(", its first follower %s\n", state(cudaStreamQuery(other)));
    cudaEventDestroy(event);
    release();
    cudaEventCreate(&event);
    cudaEventRecord(event, other), cudaEventSynchronize(event);
    cudaEventElapsedTime(&time, start, event);
    printf("released: %d, time passed: %d\n", cells[0], time > 0);
}

static void memory() {
    int *device, *scratch, back[2] = {};
    std::vector<int> pageable = {1, 2};
    cudaTextureObject_t texture;
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    cudaTextureDesc sampling = {};
    cudaMalloc(&device, 16);
    resource.res.linear = {device, cudaCreateChannelDesc<int>(), 16};
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);

    hold(nullptr);
    cudaMemset(device, 0, 16);
    cudaMallocAsync(&scratch, 8, blocking);
    cudaMemcpyAsync(scratch, pageable.data(), 8, cudaMemcpyHostToDevice, blocking);
    pageable = {-1, -1};
    cudaMemcpy(device, scratch, 8, cudaMemcpyDeviceToDevice);
    cudaFreeAsync(scratch, blocking);
    is_open = true;
    cudaMemcpyAsync(back, device, 8, cudaMemcpyDeviceToHost, blocking);
    printf("pageable: %d %d\n", back[0], back[1]);

    cells[0] = 0;
    fetch<<<1, 1, 0, blocking>>>(cells, texture);
    cudaFree(device);
    printf("a free waits: %d\n", cells[0]);
    cudaDestroyTextureObject(texture);
}

static void graphs() {
    cudaGraph_t graph[2];
    cudaGraphExec_t executable;
    cudaGraphExecUpdateResultInfo info;
    for (int i = 0; i < 2; i++) {
        cudaStreamBeginCapture(other, cudaStreamCaptureModeGlobal);
        append<<<1, 1, 0, other>>>(cells, i + 1);
        cudaStreamEndCapture(other, &graph[i]);
    }
    cudaGraphInstantiate(&executable, graph[0]);
    cells[0] = 0;
    hold(other);
    cudaGraphLaunch(executable, other);
    cudaGraphExecUpdate(executable, graph[1], &info);
    cudaGraphLaunch(executable, other);
    cudaGraphExecDestroy(executable);
    cudaStreamAddCallback(other, [](cudaStream_t, cudaError_t status, void *) { cells[0] = cells[0] * 10 + 3 + status; }, nullptr, 0);
    cudaStreamDestroy(other);
    printf("graph held: %d", cells[0]);
    release();
    printf(", released: %d\n", cells[0]);
}

int main() {
    cudaMallocHost(&cells, 2 * sizeof *cells);
    cudaStreamCreate(&blocking), cudaStreamCreate(&other);
    cudaStreamCreateWithFlags(&free_running, cudaStreamNonBlocking);
    // A GPU waits for all streams when it loads a kernel.
    append<<<1, 1>>>(cells, 0);
    cudaDeviceSynchronize();
    default_streams(), events(), memory(), graphs();
    puts(state(cudaGetLastError()));
}
