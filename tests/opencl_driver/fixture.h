// What the tests of the OpenCL driver share. The context has every device, and the queue is the first one's.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define SOURCE(...) #__VA_ARGS__
#define GIVES(code, call) assert_int_equal(call, code)
#define OK(call) GIVES(CL_SUCCESS, call)
// For a call that ends with `&status`.
#define FAILS(code, call)               \
    do {                                \
        cl_int status = CL_SUCCESS;     \
        assert_null(call);              \
        assert_int_equal(status, code); \
    } while (0)
#define SET(kernel, index, type, value) \
    OK(clSetKernelArg(kernel, index, sizeof(type), (const void *)&(type){value}))
#define SIZES(...) ((const size_t[]){__VA_ARGS__})
#define NO_EVENTS 0, NULL, NULL
#define TEST(name) void name(__attribute__((unused)) void **state)

extern cl_context context;
extern cl_device_id devices[3];
extern cl_uint device_count;
extern cl_command_queue queue;

cl_program program_of(const char *source);
cl_kernel kernel_of(const char *source, const char *options); // named `run`
cl_kernel kernel_in(cl_program program);                      // likewise; it releases the program
cl_mem buffer_of(size_t size, const void *contents);          // or of zeros
void expect_contents(cl_mem buffer, const void *expected, size_t size);
// Runs one work-item, which writes an int through its first argument. It releases the kernel.
int result_of(cl_kernel kernel);
void expect_in_log(cl_program program, const char *text);

TEST(describes_itself);
TEST(refuses_bad_arguments);
TEST(copies_and_fills_boxes);
TEST(maps_every_kind_of_memory);
TEST(samples_image_arrays);
TEST(shares_memory_between_devices);
TEST(covers_every_range);
TEST(passes_every_kind_of_argument);
TEST(waits_for_events);
TEST(runs_out_of_order);
TEST(serves_many_threads);
TEST(reports_failed_builds);
TEST(links_and_reloads);
TEST(links_what_was_compiled);
TEST(builds_without_leaking);
TEST(survives_a_faulting_kernel);
