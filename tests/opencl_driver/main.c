#include "fixture.h"

cl_context context;
cl_device_id devices[3];
cl_uint device_count;
cl_command_queue queue;

cl_program program_of(const char *source) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    assert_non_null(program);
    return program;
}

cl_kernel kernel_in(cl_program program) {
    cl_kernel kernel = clCreateKernel(program, "run", NULL);
    if (!kernel) expect_in_log(program, "a build that succeeded");
    OK(clReleaseProgram(program));
    return kernel;
}

cl_kernel kernel_of(const char *source, const char *options) {
    cl_program program = program_of(source);
    clBuildProgram(program, 0, NULL, options, NULL, NULL);
    return kernel_in(program);
}

cl_mem buffer_of(size_t size, const void *contents) {
    cl_mem buffer =
        clCreateBuffer(context, contents ? CL_MEM_COPY_HOST_PTR : 0, size, (void *)contents, NULL);
    assert_non_null(buffer);
    if (!contents) OK(clEnqueueFillBuffer(queue, buffer, "", 1, 0, size, NO_EVENTS));
    return buffer;
}

void expect_contents(cl_mem buffer, const void *expected, size_t size) {
    char *contents = test_malloc(size);
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, contents, NO_EVENTS));
    assert_memory_equal(contents, expected, size);
    test_free(contents);
}

int result_of(cl_kernel kernel) {
    int result;
    cl_mem buffer = buffer_of(sizeof result, NULL);
    SET(kernel, 0, cl_mem, buffer);
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clReleaseKernel(kernel));
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof result, &result, NO_EVENTS));
    OK(clReleaseMemObject(buffer));
    return result;
}

void expect_in_log(cl_program program, const char *text) {
    char log[4096];
    OK(clGetProgramBuildInfo(program, devices[0], CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
    if (!strstr(log, text)) fail_msg("the log lacks '%s':\n%s", text, log);
}

static int open_devices(void **state) {
    cl_platform_id platform;
    (void)state;
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 3, devices, &device_count));
    context = clCreateContext(NULL, device_count, devices, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, devices[0], CL_QUEUE_PROFILING_ENABLE, NULL);
    return !queue;
}

static int close_devices(void **state) {
    (void)state;
    return clReleaseCommandQueue(queue) || clReleaseContext(context);
}

// The argument chooses tests by a pattern. The last needs a process to itself: it loses the device, and
// cmocka takes back the handler of faults after each test.
int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(describes_itself),       cmocka_unit_test(refuses_bad_arguments),
        cmocka_unit_test(copies_and_fills_boxes), cmocka_unit_test(maps_every_kind_of_memory),
        cmocka_unit_test(samples_image_arrays),   cmocka_unit_test(shares_memory_between_devices),
        cmocka_unit_test(covers_every_range),     cmocka_unit_test(passes_every_kind_of_argument),
        cmocka_unit_test(waits_for_events),       cmocka_unit_test(runs_out_of_order),
        cmocka_unit_test(serves_many_threads),    cmocka_unit_test(reports_failed_builds),
        cmocka_unit_test(links_and_reloads),      cmocka_unit_test(links_what_was_compiled),
        cmocka_unit_test(builds_without_leaking), cmocka_unit_test(survives_a_faulting_kernel),
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    else
        cmocka_set_skip_filter("survives_*");
    return cmocka_run_group_tests(tests, open_devices, close_devices);
}
