// The CPU device's bookkeeping, under the address sanitizer. Programs under tests/programs cover its kernels.
#include "tests/runtime/image.h"

#include <semaphore.h>

enum { SIZE = 256 };

static int start_afresh(void **state) {
    assert_success(cudaDeviceReset());
    assert_success(cudaMallocManaged(state, SIZE * sizeof(int), cudaMemAttachGlobal));
    int *values = *state;
    for (int i = 0; i < SIZE; i++) values[i] = i;
    return 0;
}

static void kernels_run_in_loops_and_on_fibers(void **state) {
    int *values = *state;
    void *arguments[] = {(void *)&values};
    assert_success(launch_add(8, SIZE / 8, 3, values, NULL));
    assert_success(
        cudaLaunchKernel(&handles.reverse, (dim3){2, 1, 1}, (dim3){SIZE / 2, 1, 1}, arguments, 0, NULL));
    assert_success(cudaDeviceSynchronize());
    for (int i = 0; i < SIZE; i++) assert_int_equal(values[i], (i ^ (SIZE / 2 - 1)) + 3);
    assert_fails(launch_plain(&handles.refused), cudaErrorNotSupported);
    assert_fails(launch_plain(&handles.linked), cudaErrorNoKernelImageForDevice);
}

static void bad_pointers_and_handles_are_errors(void **state) {
    char *memory = *state, host[8];
    cudaStream_t stream;
    cudaEvent_t event;
    void *huge;
    float time;
    assert_fails(cudaMalloc(&huge, SIZE_MAX - 8), cudaErrorMemoryAllocation);
    assert_fails(cudaFree(memory + 1), cudaErrorInvalidValue);
    assert_fails(cudaFreeHost(memory), cudaErrorInvalidValue);
    assert_fails(cudaMemset(memory + 1, 0, SIZE * sizeof(int)), cudaErrorInvalidValue);
    assert_fails(cudaMemcpy(host, memory, sizeof host, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    assert_fails(cudaMemcpy2D(host, 2, memory, 8, 4, 2, cudaMemcpyDeviceToHost), cudaErrorInvalidPitchValue);
    assert_success(cudaFree(memory));
    assert_fails(cudaFree(memory), cudaErrorInvalidValue);
    assert_success(cudaStreamCreate(&stream));
    assert_success(cudaEventCreate(&event));
    assert_fails(cudaEventElapsedTime(&time, event, event), cudaErrorInvalidResourceHandle);
    assert_success(cudaStreamDestroy(stream));
    assert_fails(cudaEventRecord(event, stream), cudaErrorInvalidResourceHandle);
}

static void a_reset_undoes_a_failure_and_restores_variables(void **state) {
    int counter = 9;
    assert_success(cudaMemcpyToSymbol(&handles.counter, &counter, 4, 0, cudaMemcpyHostToDevice));
    assert_success(launch_plain(&handles.trap));
    assert_int_equal(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
    assert_int_equal(launch_add(1, 1, 1, *state, NULL), cudaErrorLaunchFailure);
    assert_success(cudaDeviceReset());
    assert_success(cudaMemcpyFromSymbol(&counter, &handles.counter, 4, 0, cudaMemcpyDeviceToHost));
    assert_int_equal(counter, 7);
    assert_fails(cudaFree(*state), cudaErrorInvalidValue);
}

static void double_first(void *values) { *(int *)values *= 2; }

static void a_captured_graph_runs_only_when_launched(void **state) {
    int *values = *state;
    cudaStream_t first, second;
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    size_t nodes = 0;
    assert_success(cudaStreamCreate(&first));
    assert_success(cudaStreamCreate(&second));
    assert_success(cudaEventCreate(&event));
    assert_success(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    assert_success(launch_add(1, 1, 1, values, first));
    assert_success(cudaEventRecord(event, first));
    assert_success(cudaStreamWaitEvent(second, event, 0));
    assert_success(cudaLaunchHostFunc(second, double_first, values));
    assert_success(cudaEventRecord(event, second));
    assert_success(cudaStreamWaitEvent(first, event, 0));
    assert_success(cudaMemcpyAsync(values + 1, values, sizeof(int), cudaMemcpyDefault, first));
    assert_success(cudaStreamEndCapture(first, &graph));
    assert_success(cudaGraphGetNodes(graph, NULL, &nodes));
    assert_int_equal(nodes, 3);
    assert_success(cudaGraphInstantiate(&executable, graph, 0));
    assert_success(cudaGraphDestroy(graph));
    assert_int_equal(values[0], 0);
    for (int i = 0; i < 3; i++) assert_success(cudaGraphLaunch(executable, first));
    assert_success(cudaStreamSynchronize(first));
    assert_int_equal(values[1], 14);

    assert_success(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    assert_fails(cudaStreamSynchronize(first), cudaErrorStreamCaptureUnsupported);
    assert_fails(cudaStreamEndCapture(first, &graph), cudaErrorStreamCaptureInvalidated);
}

static void a_built_graph_follows_its_edges_and_owns_its_children(void **state) {
    int *values = *state;
    cudaGraph_t graph, child;
    cudaGraphNode_t inner, nested, fill;
    cudaGraphExec_t executable;
    struct cudaMemsetParams five = {.dst = values, .value = 5, .elementSize = 4, .width = 1, .height = 1};
    assert_success(cudaGraphCreate(&graph, 0));
    assert_success(cudaGraphCreate(&child, 0));
    assert_success(
        cudaGraphAddHostNode(&inner, child, NULL, 0, &(struct cudaHostNodeParams){double_first, values}));
    assert_success(cudaGraphAddChildGraphNode(&nested, graph, NULL, 0, child));
    assert_success(cudaGraphDestroy(child));
    assert_success(cudaGraphAddMemsetNode(&fill, graph, NULL, 0, &five));
    assert_success(cudaGraphAddDependencies(graph, &fill, &nested, NULL, 1));
    assert_success(cudaGraphInstantiate(&executable, graph, 0));
    assert_success(cudaGraphLaunch(executable, NULL));
    assert_success(cudaDeviceSynchronize());
    assert_int_equal(values[0], 10);
    assert_success(cudaGraphAddDependencies(graph, &nested, &fill, NULL, 1));
    assert_fails(cudaGraphInstantiate(&executable, graph, 0), cudaErrorInvalidValue);
}

static void a_run_of_bytes_crosses_the_rows_of_an_array(void **state) {
    const int *values = *state;
    int back[2][4];
    cudaArray_t array;
    struct cudaChannelFormatDesc format = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindSigned);
    assert_success(cudaMallocArray(&array, &format, 8, 4, 0));
    assert_success(
        cudaMemcpyToArray(array, 3 * sizeof(int), 0, values, 25 * sizeof(int), cudaMemcpyHostToDevice));
    assert_success(
        cudaMemcpy2DFromArray(back, sizeof *back, array, 0, 2, sizeof *back, 2, cudaMemcpyDeviceToHost));
    assert_memory_equal(back, ((int[2][4]){{13, 14, 15, 16}, {21, 22, 23, 24}}), sizeof back);
    assert_fails(cudaMemcpyToArray(array, 0, 3, values, 9 * sizeof(int), cudaMemcpyHostToDevice),
                 cudaErrorInvalidValue);
}

static void pass_gate(void *gate) { sem_wait(gate); }

static void queued_work_outlives_its_handles(void **state) {
    int *values = *state, *scratch, pageable = 40;
    sem_t gate;
    cudaStream_t first, second;
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaGraphExecUpdateResultInfo info;
    sem_init(&gate, 0, 0);
    assert_success(cudaStreamCreate(&first));
    assert_success(cudaStreamCreate(&second));
    assert_success(cudaEventCreate(&event));
    assert_success(cudaStreamBeginCapture(second, cudaStreamCaptureModeGlobal));
    assert_success(launch_add(1, 1, 1, values, second));
    assert_success(cudaStreamEndCapture(second, &graph));
    assert_success(cudaGraphInstantiate(&executable, graph, 0));

    assert_success(cudaLaunchHostFunc(first, pass_gate, &gate));
    assert_success(cudaMallocAsync((void **)&scratch, sizeof *scratch, first));
    assert_success(cudaMemcpyAsync(scratch, &pageable, sizeof pageable, cudaMemcpyDefault, first));
    assert_success(cudaMemcpyAsync(values, scratch, sizeof *scratch, cudaMemcpyDefault, first));
    assert_success(cudaFreeAsync(scratch, first));
    assert_fails(cudaFreeAsync(scratch, first), cudaErrorInvalidValue);
    assert_success(cudaEventRecord(event, first));
    assert_success(cudaStreamWaitEvent(second, event, 0));
    assert_success(cudaGraphLaunch(executable, second));
    assert_success(cudaGraphExecUpdate(executable, graph, &info));
    assert_success(cudaGraphLaunch(executable, second));
    assert_success(cudaGraphExecDestroy(executable));
    assert_success(cudaGraphDestroy(graph));
    assert_success(cudaEventDestroy(event));
    assert_success(cudaStreamDestroy(first));
    assert_success(cudaStreamDestroy(second));
    assert_int_equal(values[0], 0);
    sem_post(&gate);
    assert_success(cudaStreamSynchronize(NULL));
    assert_int_equal(values[0], 42);
    assert_fails(cudaFree(scratch), cudaErrorInvalidValue);
}

static void try_to_free(void *result) { *(cudaError_t *)result = cudaFree(result); }

static void keep_status(cudaStream_t stream, cudaError_t status, void *result) {
    (void)stream;
    *(cudaError_t *)result = status;
}

static void a_reset_ends_queued_work_and_captures(void **state) {
    cudaError_t waited = cudaSuccess, skipped = cudaSuccess, told = cudaSuccess;
    enum cudaStreamCaptureStatus status;
    for (int i = 0; i < 10000; i++) assert_success(launch_add(2, 1, 1, *state, NULL));
    assert_success(cudaLaunchHostFunc(NULL, try_to_free, &waited));
    assert_success(launch_plain(&handles.trap));
    assert_success(cudaLaunchHostFunc(NULL, try_to_free, &skipped));
    assert_success(cudaStreamAddCallback(NULL, keep_status, &told, 0));
    assert_success(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeRelaxed));
    assert_success(cudaDeviceReset());
    assert_int_equal(waited, cudaErrorNotPermitted);
    assert_int_equal(skipped, cudaSuccess);
    assert_int_equal(told, cudaErrorLaunchFailure);
    assert_success(cudaStreamIsCapturing(cudaStreamPerThread, &status));
    assert_int_equal(status, cudaStreamCaptureStatusNone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(kernels_run_in_loops_and_on_fibers, start_afresh),
        cmocka_unit_test_setup(bad_pointers_and_handles_are_errors, start_afresh),
        cmocka_unit_test_setup(a_reset_undoes_a_failure_and_restores_variables, start_afresh),
        cmocka_unit_test_setup(a_captured_graph_runs_only_when_launched, start_afresh),
        cmocka_unit_test_setup(a_built_graph_follows_its_edges_and_owns_its_children, start_afresh),
        cmocka_unit_test_setup(a_run_of_bytes_crosses_the_rows_of_an_array, start_afresh),
        cmocka_unit_test_setup(queued_work_outlives_its_handles, start_afresh),
        cmocka_unit_test_setup(a_reset_ends_queued_work_and_captures, start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
