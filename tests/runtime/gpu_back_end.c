// The GPU back end under the address sanitizer, on two simulated GPUs: an sm_80 and an sm_86.
#include "tests/runtime/image.h"

enum { SIZE = 64 };

static const dim3 one = {1, 1, 1};

static int start_afresh(void **state) {
    for (int device = 1; device >= 0; device--) {
        cudaSetDevice(device); // it may report the fault that the last test left there
        assert_success(cudaDeviceReset());
    }
    cudaGetLastError();
    assert_success(cudaMalloc(state, SIZE * sizeof(int)));
    assert_success(cudaMemset(*state, 0, SIZE * sizeof(int)));
    return 0;
}

static int value_at(const int *address) {
    int value;
    assert_success(cudaMemcpy(&value, address, sizeof value, cudaMemcpyDefault));
    return value;
}

static int counter(void) {
    int value;
    assert_success(cudaMemcpyFromSymbol(&value, &handles.counter, sizeof value, 0, cudaMemcpyDeviceToHost));
    return value;
}

static void properties_come_from_the_right_device(void **state) {
    (void)state;
    int count;
    cudaDeviceProp properties;
    assert_success(cudaGetDeviceCount(&count));
    assert_int_equal(count, 2);
    assert_success(cudaGetDeviceProperties(&properties, 1));
    assert_string_equal(properties.name, "ptxsim sm_86");
    assert_int_equal(properties.minor, 6);
    assert_int_equal(properties.totalGlobalMem, 8UL << 30);
    assert_int_equal(properties.maxGridSize[2], 65535);
    assert_int_equal(properties.sharedMemPerBlockOptin, 99 << 10);
    assert_fails(cudaGetDeviceProperties(&properties, 2), cudaErrorInvalidDevice);
}

static void every_kind_of_launch_passes_its_arguments(void **state) {
    int *values = *state;
    char amount = -3;
    void *arguments[] = {&amount, (void *)&values};
    const dim3 grid = {2, 1, 1}, block = {SIZE / 2, 1, 1};
    assert_success(launch_add(2, SIZE / 2, 20, values, NULL));
    assert_success(cudaLaunchCooperativeKernel(&handles.add, grid, block, arguments, 0, NULL));
    assert_int_equal(value_at(values + SIZE - 1), 17);

    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t executable;
    struct cudaKernelNodeParams parameters = {(void *)&handles.add, grid, block, 0, arguments, NULL};
    assert_success(cudaGraphCreate(&graph, 0));
    assert_success(cudaGraphAddKernelNode(&node, graph, NULL, 0, &parameters));
    assert_success(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    assert_success(cudaGraphLaunch(executable, NULL));
    assert_int_equal(value_at(values + SIZE - 1), 14);
}

static void a_refused_launch_runs_nothing(void **state) {
    int *values = *state;
    char amount = 1;
    void *arguments[] = {&amount, (void *)&values};
    assert_fails(launch_add(0, 1, 1, values, NULL), cudaErrorInvalidConfiguration);
    assert_fails(launch_add(1, 257, 1, values, NULL), cudaErrorInvalidConfiguration);
    assert_fails(cudaLaunchKernel(&handles.add, one, one, arguments, 49153, NULL),
                 cudaErrorInvalidConfiguration);
    assert_fails(launch_plain(&handles.counter), cudaErrorInvalidDeviceFunction);
    assert_fails(launch_plain(&handles.refused), cudaErrorInvalidDeviceFunction);
    assert_int_equal(value_at(values), 0);
    assert_success(cudaFuncSetAttribute(&handles.add, cudaFuncAttributeMaxDynamicSharedMemorySize, 49153));
    assert_success(cudaLaunchKernel(&handles.add, one, one, arguments, 49153, NULL));
    assert_int_equal(value_at(values), 1);
}

static void rejected_ptx_spoils_nothing_else(void **state) {
    assert_fails(launch_plain(&handles.rejected), cudaErrorInvalidPtx);
    assert_fails(launch_plain(&handles.rejected), cudaErrorInvalidPtx);
    assert_success(launch_add(1, 1, 5, *state, NULL));
    assert_int_equal(value_at(*state), 5);
}

static void relocatable_images_are_linked_together(void **state) {
    (void)state;
    assert_success(launch_plain(&handles.linked));
    assert_success(cudaDeviceSynchronize());
}

static void memory_calls_check_their_sizes(void **state) {
    int *values = *state, rows[2][2] = {{1, 2}, {3, 4}};
    void *memory;
    assert_fails(cudaMalloc(&memory, 1UL << 40), cudaErrorMemoryAllocation);
    assert_null(memory);
    assert_success(cudaMalloc(&memory, 0));
    assert_success(cudaMemcpy2D(values, 16, rows, 8, 4, 2, cudaMemcpyHostToDevice));
    assert_int_equal(value_at(values + 1), 0);
    assert_int_equal(value_at(values + 4), 3);
    assert_fails(cudaMemcpyToSymbol(&handles.counter, rows, 4, 1, cudaMemcpyHostToDevice),
                 cudaErrorInvalidValue);
}

static void each_device_has_its_own_memory_and_variables(void **state) {
    int given = 42, can = 0, *second;
    assert_success(cudaMemcpyToSymbol(&handles.counter, &given, 4, 0, cudaMemcpyHostToDevice));
    assert_success(cudaSetDevice(1));
    assert_int_equal(counter(), 7);
    assert_success(cudaDeviceCanAccessPeer(&can, 1, 0));
    assert_true(can);
    assert_success(cudaDeviceEnablePeerAccess(0, 0));
    assert_success(launch_add(1, 1, 9, *state, NULL));
    assert_success(cudaMalloc((void **)&second, sizeof *second));
    assert_success(cudaMemcpyPeer(second, 1, *state, 0, sizeof *second));
    assert_int_equal(value_at(second), 9);

    // Access goes one way, and a fault spoils one device.
    assert_success(cudaSetDevice(0));
    assert_int_equal(counter(), 42);
    assert_success(launch_add(1, 1, 1, second, NULL));
    assert_int_equal(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
    assert_success(cudaSetDevice(1));
    assert_int_equal(value_at(second), 9);
}

static void a_failed_kernel_spoils_the_device_until_it_is_reset(void **state) {
    int given = 42;
    assert_success(cudaMemcpyToSymbol(&handles.counter, &given, 4, 0, cudaMemcpyHostToDevice));
    assert_success(launch_plain(&handles.trap));
    assert_int_equal(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
    assert_int_equal(cudaGetLastError(), cudaErrorLaunchFailure);
    assert_int_equal(launch_add(1, 1, 1, *state, NULL), cudaErrorLaunchFailure);
    assert_success(cudaDeviceReset());
    assert_int_equal(counter(), 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(properties_come_from_the_right_device),
        cmocka_unit_test_setup(every_kind_of_launch_passes_its_arguments, start_afresh),
        cmocka_unit_test_setup(a_refused_launch_runs_nothing, start_afresh),
        cmocka_unit_test_setup(rejected_ptx_spoils_nothing_else, start_afresh),
        cmocka_unit_test_setup(relocatable_images_are_linked_together, start_afresh),
        cmocka_unit_test_setup(memory_calls_check_their_sizes, start_afresh),
        cmocka_unit_test_setup(each_device_has_its_own_memory_and_variables, start_afresh),
        cmocka_unit_test_setup(a_failed_kernel_spoils_the_device_until_it_is_reset, start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
