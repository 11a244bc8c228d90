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

static void threads_keep_out_of_each_others_way(void **state) {
    (void)state;
    Worker workers[THREADS] = {0};
    pthread_barrier_init(&start, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        workers[i].number = i;
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) pthread_join(workers[i].thread, NULL);
    for (int i = 0; i < THREADS; i++) assert_int_equal(workers[i].failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_keep_out_of_each_others_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
