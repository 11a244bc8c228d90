// What the GPU back end asks of the driver, and in which order.
#include "tests/runtime/image.h"
#include "tests/runtime/stand_in/stand_in.h"

#include "runtime/include/minicc/image.h"

#define assert_calls(text) assert_string_equal(stand_in_calls(), text)

static int *const values = (int *)0x1122334455667788;

static int start_afresh(void **state) {
    (void)state;
    cudaSetDevice(0);
    cudaDeviceReset();
    cudaSetDevice(0);
    stand_in_calls();
    return 0;
}

static void the_driver_starts_at_the_first_call(void **state) {
    (void)state;
    int count;
    assert_calls("");
    assert_success(cudaGetDeviceCount(&count));
    assert_int_equal(count, 2);
    assert_calls("cuInit");
    assert_success(cudaFree(NULL));
    assert_calls("cuDevicePrimaryCtxRetain(0); cuCtxSetCurrent(0)");
}

static void properties_come_from_the_right_device(void **state) {
    (void)state;
    cudaDeviceProp properties;
    assert_success(cudaGetDeviceProperties(&properties, 1));
    assert_string_equal(properties.name, "stand-in 1");
    assert_int_equal(properties.totalGlobalMem, 1UL << 31);
    assert_int_equal(properties.multiProcessorCount, 1000 + cudaDevAttrMultiProcessorCount);
    assert_int_equal(properties.maxGridSize[2], 1000 + cudaDevAttrMaxGridDimZ);
    assert_int_equal(properties.sharedMemPerBlock, 1000 + cudaDevAttrMaxSharedMemoryPerBlock);
    assert_fails(cudaGetDeviceProperties(&properties, 2), cudaErrorInvalidDevice);
}

static void a_module_loads_once_at_its_first_launch(void **state) {
    (void)state;
    assert_success(launch_add(3, 64, 5, values, NULL));
    assert_calls("cuModuleLoadDataEx; cuModuleGetFunction(add); "
                 "cuLaunchKernel(add <<<3x1x1, 64x1x1, 0, 0>>> 05 8877665544332211)");
    void *arguments[] = {(void *)&values};
    __cudaPushCallConfiguration((dim3){1, 2, 3}, (dim3){4, 5, 6}, 7, (cudaStream_t)8);
    __minicc_launch_v1(&handles.reverse, arguments);
    assert_calls(
        "cuModuleGetFunction(reverse); cuLaunchKernel(reverse <<<1x2x3, 4x5x6, 7, 8>>> 8877665544332211)");
    assert_success(
        cudaLaunchCooperativeKernel(&handles.reverse, (dim3){2, 1, 1}, (dim3){8, 1, 1}, arguments, 0, NULL));
    assert_calls("cuLaunchCooperativeKernel(reverse <<<2x1x1, 8x1x1, 0, 0>>> 8877665544332211)");
    cudaGraphNode_t node;
    struct cudaKernelNodeParams parameters = {
        (void *)&handles.reverse, {1, 1, 1}, {2, 1, 1}, 0, arguments, NULL};
    assert_success(cudaGraphAddKernelNode(&node, (cudaGraph_t)1, NULL, 0, &parameters));
    assert_calls("cuGraphAddKernelNode(reverse <<<1x1x1, 2x1x1, 0, 0>>> 8877665544332211)");
}

static void a_refused_launch_never_reaches_the_driver(void **state) {
    (void)state;
    void *arguments[] = {(void *)&values};
    const dim3 one = {1, 1, 1};
    assert_fails(launch_add(0, 1, 0, values, NULL), cudaErrorInvalidConfiguration);
    assert_fails(launch_add(1, 257, 0, values, NULL), cudaErrorInvalidConfiguration);
    assert_fails(cudaLaunchKernel(&handles.reverse, one, one, arguments, 49153, NULL),
                 cudaErrorInvalidConfiguration);
    assert_fails(launch_plain(&handles.counter), cudaErrorInvalidDeviceFunction);
    assert_fails(launch_plain(&handles.refused), cudaErrorInvalidDeviceFunction);
    assert_calls("cuModuleLoadDataEx; cuModuleGetFunction(add); cuModuleGetFunction(reverse); "
                 "cuModuleGetFunction(refused)");
    assert_success(
        cudaFuncSetAttribute(&handles.reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, 49153));
    assert_success(cudaLaunchKernel(&handles.reverse, one, one, arguments, 49153, NULL));
}

static void rejected_ptx_is_tried_once_and_spoils_nothing_else(void **state) {
    (void)state;
    assert_fails(launch_plain(&handles.rejected), cudaErrorInvalidPtx);
    assert_fails(launch_plain(&handles.rejected), cudaErrorInvalidPtx);
    assert_calls("cuModuleLoadDataEx");
    assert_success(launch_plain(&handles.trap));
}

static void relocatable_images_are_linked_together(void **state) {
    (void)state;
    assert_success(launch_plain(&handles.linked));
    assert_calls("cuLinkAddData(first.cu); cuLinkAddData(second.cu); cuModuleLoadDataEx; cuLinkDestroy; "
                 "cuModuleGetFunction(linked); cuLaunchKernel(linked <<<1x1x1, 1x1x1, 0, 0>>>)");
}

static void memory_calls_take_the_matching_driver_call(void **state) {
    (void)state;
    void *memory;
    char host[64];
    int given = 42, taken = 0;
    assert_fails(cudaMalloc(&memory, 1UL << 40), cudaErrorMemoryAllocation);
    assert_null(memory);
    assert_success(cudaMalloc(&memory, 0));
    assert_success(cudaMalloc(&memory, 64));
    assert_calls("cuMemAlloc(1099511627776) on 0; cuMemAlloc(64) on 0");
    assert_success(cudaMemcpyAsync(host, memory, 8, cudaMemcpyDeviceToHost, NULL));
    assert_success(cudaMemcpy(host, memory, 8, cudaMemcpyDefault));
    assert_success(cudaMemset(memory, 0, 8));
    assert_success(cudaMemcpy2D(memory, 16, host, 8, 4, 3, cudaMemcpyHostToDevice));
    assert_success(cudaFree(memory));
    assert_calls("cuMemcpyDtoHAsync; cuMemcpy; cuMemsetD8; "
                 "cuMemcpy3D(4x3x1, type 1 pitch 8 to type 2 pitch 16); cuMemFree");
    assert_success(cudaMemcpyToSymbol(&handles.counter, &given, 4, 0, cudaMemcpyHostToDevice));
    assert_success(cudaMemcpyFromSymbol(&taken, &handles.counter, 4, 0, cudaMemcpyDeviceToHost));
    assert_int_equal(taken, given);
    assert_fails(cudaMemcpyToSymbol(&handles.counter, &given, 4, 1, cudaMemcpyHostToDevice),
                 cudaErrorInvalidValue);
    assert_calls("cuModuleLoadDataEx; cuModuleGetGlobal(counter); cuMemcpyHtoD(4); cuMemcpyDtoH(4)");
}

static void each_device_has_its_own_context_and_module(void **state) {
    (void)state;
    int from = 1, to = 0, can = 0;
    assert_success(launch_plain(&handles.trap));
    stand_in_calls();
    assert_success(cudaSetDevice(1));
    assert_success(launch_plain(&handles.trap));
    assert_calls("cuDevicePrimaryCtxRetain(1); cuCtxSetCurrent(1); cuModuleLoadDataEx; "
                 "cuModuleGetFunction(trap); cuLaunchKernel(trap <<<1x1x1, 1x1x1, 0, 0>>>)");
    assert_success(cudaDeviceCanAccessPeer(&can, 1, 0));
    assert_true(can);
    assert_success(cudaDeviceEnablePeerAccess(0, 0));
    assert_success(cudaMemcpyPeer(&to, 1, &from, 0, 4));
    assert_calls("cuCtxEnablePeerAccess; from 0 to 1; cuMemcpyPeer(4)");
}

static void a_failed_kernel_spoils_the_device_until_it_is_reset(void **state) {
    (void)state;
    assert_success(launch_plain(&handles.trap));
    stand_in_fail_kernel(cudaErrorIllegalAddress);
    assert_int_equal(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
    stand_in_calls();
    assert_int_equal(cudaGetLastError(), cudaErrorIllegalAddress);
    assert_int_equal(launch_plain(&handles.trap), cudaErrorIllegalAddress);
    assert_calls("");
    // The first wait lets the driver print what the kernels have written.
    assert_success(cudaDeviceReset());
    assert_calls(
        "cuCtxSetCurrent(0); cuCtxSynchronize(0); cuDevicePrimaryCtxRelease(0); cuDevicePrimaryCtxReset(0)");
    assert_success(launch_plain(&handles.trap));
    assert_calls("cuDevicePrimaryCtxRetain(0); cuCtxSetCurrent(0); cuModuleLoadDataEx; "
                 "cuModuleGetFunction(trap); cuLaunchKernel(trap <<<1x1x1, 1x1x1, 0, 0>>>)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_driver_starts_at_the_first_call),
        cmocka_unit_test_setup(properties_come_from_the_right_device, start_afresh),
        cmocka_unit_test_setup(a_module_loads_once_at_its_first_launch, start_afresh),
        cmocka_unit_test_setup(a_refused_launch_never_reaches_the_driver, start_afresh),
        cmocka_unit_test_setup(rejected_ptx_is_tried_once_and_spoils_nothing_else, start_afresh),
        cmocka_unit_test_setup(relocatable_images_are_linked_together, start_afresh),
        cmocka_unit_test_setup(memory_calls_take_the_matching_driver_call, start_afresh),
        cmocka_unit_test_setup(each_device_has_its_own_context_and_module, start_afresh),
        cmocka_unit_test_setup(a_failed_kernel_spoils_the_device_until_it_is_reset, start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
