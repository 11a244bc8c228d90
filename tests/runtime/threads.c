// Several threads make their first call at once, and go on side by side, under the thread sanitizer.
#include "tests/runtime/image.h"

#include <pthread.h>

enum { THREADS = 8, ROUNDS = 50, BLOCKS = 4, BLOCK_SIZE = 16 };

typedef struct Worker {
    pthread_t thread;
    int number;
    int failures; // cmocka's assertions belong to the main thread
} Worker;

static pthread_barrier_t start;

static int run_round(int amount) {
    int host[BLOCKS * BLOCK_SIZE] = {0}, counter, failures = 0;
    int *values;
    cudaStream_t stream = NULL;
    cudaEvent_t event = NULL;
    failures += cudaMalloc((void **)&values, sizeof host) != cudaSuccess;
    failures += cudaStreamCreate(&stream) != cudaSuccess || cudaEventCreate(&event) != cudaSuccess;
    failures += cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice) != cudaSuccess;
    failures += launch_add(BLOCKS, BLOCK_SIZE, (char)amount, values, stream) != cudaSuccess;
    failures += cudaEventRecord(event, stream) != cudaSuccess || cudaEventSynchronize(event) != cudaSuccess;
    failures += cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost) != cudaSuccess;
    for (int i = 0; i < BLOCKS * BLOCK_SIZE; i++) failures += host[i] != amount;
    failures += cudaMemcpyFromSymbol(&counter, &handles.counter, 4, 0, cudaMemcpyDeviceToHost) != cudaSuccess;
    failures += cudaEventDestroy(event) != cudaSuccess || cudaStreamDestroy(stream) != cudaSuccess;
    return failures + (cudaFree(values) != cudaSuccess);
}

static void *work(void *data) {
    Worker *worker = data;
    int devices = 1, device = -1;
    pthread_barrier_wait(&start);
    worker->failures += cudaGetDeviceCount(&devices) != cudaSuccess;
    worker->failures += cudaSetDevice(worker->number % devices) != cudaSuccess;
    for (int round = 0; round < ROUNDS; round++) {
        // The last error is each thread's own.
        if (worker->number % 2) launch_add(0, 1, 0, NULL, NULL);
        worker->failures += run_round(worker->number + 1);
        worker->failures +=
            cudaGetLastError() != (worker->number % 2 ? cudaErrorInvalidConfiguration : cudaSuccess);
    }
    worker->failures += cudaGetDevice(&device) != cudaSuccess || device != worker->number % devices;
    return NULL;
}

static void run_threads(void *(*run)(void *)) {
    Worker workers[THREADS] = {0};
    pthread_barrier_init(&start, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        workers[i].number = i;
        assert_int_equal(pthread_create(&workers[i].thread, NULL, run, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) pthread_join(workers[i].thread, NULL);
    for (int i = 0; i < THREADS; i++) assert_int_equal(workers[i].failures, 0);
    pthread_barrier_destroy(&start);
}

static void threads_keep_out_of_each_others_way(void **state) {
    (void)state;
    run_threads(work);
}

static struct {
    int *values;
    int host_calls;
    cudaStream_t stream;
    cudaEvent_t event;
    cudaGraphExec_t executable;
} common;

static void count_call(void *count) { ++*(int *)count; }

// Only the order of streams keeps these from racing: one stream and the legacy one take turns.
static void *share_streams(void *data) {
    Worker *worker = data;
    cudaStream_t stream = worker->number % 2 ? common.stream : NULL;
    pthread_barrier_wait(&start);
    for (int round = 0; round < ROUNDS; round++) {
        worker->failures += launch_add(BLOCKS, BLOCK_SIZE, 1, common.values, stream) != cudaSuccess;
        worker->failures += cudaLaunchHostFunc(stream, count_call, &common.host_calls) != cudaSuccess;
        worker->failures += cudaGraphLaunch(common.executable, stream) != cudaSuccess;
        worker->failures += cudaEventRecord(common.event, stream) != cudaSuccess;
        worker->failures += cudaStreamWaitEvent(cudaStreamPerThread, common.event, 0) != cudaSuccess;
        if (round % 3 == 0) worker->failures += cudaStreamSynchronize(cudaStreamPerThread) != cudaSuccess;
        if (round % 7 == 0) worker->failures += cudaEventSynchronize(common.event) != cudaSuccess;
    }
    return NULL;
}

static void streams_keep_order_between_threads(void **state) {
    (void)state;
    int host[BLOCKS * BLOCK_SIZE];
    cudaGraph_t graph;
    assert_success(cudaMalloc((void **)&common.values, sizeof host));
    assert_success(cudaMemset(common.values, 0, sizeof host));
    assert_success(cudaStreamCreate(&common.stream));
    assert_success(cudaEventCreate(&common.event));
    assert_success(cudaStreamBeginCapture(common.stream, cudaStreamCaptureModeGlobal));
    assert_success(launch_add(BLOCKS, BLOCK_SIZE, 2, common.values, common.stream));
    assert_success(cudaStreamEndCapture(common.stream, &graph));
    assert_success(cudaGraphInstantiate(&common.executable, graph, 0));
    run_threads(share_streams);
    assert_success(cudaMemcpy(host, common.values, sizeof host, cudaMemcpyDeviceToHost));
    for (int i = 0; i < BLOCKS * BLOCK_SIZE; i++) assert_int_equal(host[i], 3 * THREADS * ROUNDS);
    assert_int_equal(common.host_calls, THREADS * ROUNDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_keep_out_of_each_others_way),
                                       cmocka_unit_test(streams_keep_order_between_threads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
