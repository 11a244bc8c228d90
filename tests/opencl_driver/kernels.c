// Ranges and arguments.
#include "fixture.h"

// Each work-item whose view of the range is the host's counts itself in its own place.
static const char range_source[] =
    SOURCE(kernel void run(global int *visits, ulong4 sizes, ulong4 offsets, ulong4 groups) {
        ulong size[3], offset[3], group[3];
        vstore3(sizes.xyz, 0, size), vstore3(offsets.xyz, 0, offset), vstore3(groups.xyz, 0, group);
        bool agrees = true;
        for (int i = 0; i < 3; i++) {
            ulong full = group[i] ? group[i] : get_enqueued_local_size(i), first = get_group_id(i) * full;
            agrees &= get_global_size(i) == size[i] && get_global_offset(i) == offset[i] &&
                      get_enqueued_local_size(i) == full &&
                      get_num_groups(i) == (size[i] + full - 1) / full &&
                      get_local_size(i) == min(full, size[i] - first) &&
                      get_global_id(i) == offset[i] + first + get_local_id(i);
        }
        visits[get_global_linear_id()] += agrees;
    });

TEST(covers_every_range) {
    enum { MOST_ITEMS = 65540 };
    static const struct {
        cl_uint dimensions;
        cl_ulong4 size, offset, group;
    } ranges[] = {
        {3, {{7, 5, 3}}, {{1, 20, 1UL << 40}}, {{4, 2, 2}}},
        {2, {{3, 70, 1}}, {{0, 5, 0}}, {{8, 64, 1}}},
        {1, {{1031, 1, 1}}, {{9, 0, 0}}, {{0}}},
        {2, {{96, 10, 1}}, {{0}}, {{0}}},
        {2, {{4, 0, 1}}, {{0}}, {{0}}},
        {3, {{1, 1, MOST_ITEMS - 1}}, {{0}}, {{1, 1, 1}}},
    };
    static int expected[MOST_ITEMS];
    cl_kernel kernel = kernel_of(range_source, "-cl-std=CL3.0");
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        const size_t *size = ranges[i].size.s, *group = ranges[i].group.s;
        size_t count = size[0] * size[1] * size[2];
        for (size_t item = 0; item <= count; item++) expected[item] = item < count;
        cl_mem visits = buffer_of((count + 1) * sizeof(int), NULL);
        SET(kernel, 0, cl_mem, visits);
        OK(clSetKernelArg(kernel, 1, sizeof(cl_ulong4), size) |
           clSetKernelArg(kernel, 3, sizeof(cl_ulong4), group));
        OK(clSetKernelArg(kernel, 2, sizeof(cl_ulong4), ranges[i].offset.s));
        OK(clEnqueueNDRangeKernel(queue, kernel, ranges[i].dimensions, ranges[i].offset.s, size,
                                  *group ? group : NULL, NO_EVENTS));
        expect_contents(visits, expected, (count + 1) * sizeof(int));
        OK(clReleaseMemObject(visits));
    }
    OK(clReleaseKernel(kernel));
}

static void expect_argument(cl_kernel kernel, cl_uint index, const char *type, cl_uint space,
                            cl_bitfield qualifiers) {
    char name[32];
    cl_uint address;
    cl_bitfield found;
    OK(clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof name, name, NULL));
    OK(clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof address, &address, NULL));
    OK(clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof found, &found, NULL));
    assert_string_equal(name, type);
    assert_true(address == space && found == qualifiers);
}

TEST(passes_every_kind_of_argument) {
    typedef struct {
        cl_char letter;
        cl_double number;
    } Pair;
    cl_kernel kernel =
        kernel_of(SOURCE(
                      typedef struct {
                          char letter;
                          double number;
                      } Pair;
                      __attribute__((reqd_work_group_size(1, 1, 1))) kernel void run(
                          global int *restrict out, local volatile char *small, local long4 *wide, Pair pair,
                          constant unsigned short *absent, short3 three) {
                          local int fixed[2];
                          fixed[get_local_id(0)] = 1, small[2] = 2, *wide = 3;
                          barrier(CLK_LOCAL_MEM_FENCE);
                          *out = fixed[0] + small[2] + wide->x + (size_t)wide % 32 +
                                 pair.letter * pair.number + !absent + three.z;
                      }),
                  NULL);
    char attributes[64];
    OK(clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, sizeof attributes, attributes, NULL));
    assert_string_equal(attributes, "reqd_work_group_size(1,1,1)");
    expect_argument(kernel, 0, "int*", CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_TYPE_RESTRICT);
    expect_argument(kernel, 1, "char*", CL_KERNEL_ARG_ADDRESS_LOCAL, CL_KERNEL_ARG_TYPE_VOLATILE);
    expect_argument(kernel, 3, "Pair", CL_KERNEL_ARG_ADDRESS_PRIVATE, 0);
    expect_argument(kernel, 4, "ushort*", CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_TYPE_CONST);

    GIVES(CL_INVALID_KERNEL_ARGS, clEnqueueTask(queue, kernel, NO_EVENTS));
    GIVES(CL_INVALID_MEM_OBJECT,
          clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&(void *){(void *)8}));
    GIVES(CL_INVALID_ARG_VALUE, clSetKernelArg(kernel, 1, 3, "ab"));
    GIVES(CL_INVALID_ARG_SIZE, clSetKernelArg(kernel, 5, 6, "short"));
    GIVES(CL_INVALID_ARG_INDEX, clSetKernelArg(kernel, 6, 1, ""));
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL) | clSetKernelArg(kernel, 4, sizeof(cl_mem), NULL));
    OK(clSetKernelArg(kernel, 1, 1 << 20, NULL) | clSetKernelArg(kernel, 2, 32, NULL));
    OK(clSetKernelArg(kernel, 3, sizeof(Pair), &(Pair){20, 1.5}));
    OK(clSetKernelArg(kernel, 5, sizeof(cl_short3), &(cl_short3){{0, 0, 400}}));
    GIVES(CL_OUT_OF_RESOURCES, clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clSetKernelArg(kernel, 1, 3, NULL));
    GIVES(CL_INVALID_WORK_GROUP_SIZE,
          clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(2), SIZES(2), NO_EVENTS));
    GIVES(CL_INVALID_WORK_DIMENSION,
          clEnqueueNDRangeKernel(queue, kernel, 4, NULL, SIZES(1, 1, 1, 1), NULL, NO_EVENTS));
    GIVES(CL_INVALID_GLOBAL_OFFSET,
          clEnqueueNDRangeKernel(queue, kernel, 1, SIZES(SIZE_MAX), SIZES(2), NULL, NO_EVENTS));
    assert_int_equal(result_of(clCloneKernel(kernel, NULL)), 437);
    OK(clReleaseKernel(kernel));
}

TEST(survives_a_faulting_kernel) {
    cl_kernel kernel = kernel_of("kernel void run(global int *nowhere) { nowhere[2] = 1; }", NULL);
    cl_event event;
    cl_int status;
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
    OK(clEnqueueTask(queue, kernel, 0, NULL, &event));
    GIVES(CL_OUT_OF_RESOURCES, clFinish(queue));
    OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    assert_int_equal(status, CL_OUT_OF_RESOURCES);
    OK(clReleaseEvent(event) | clReleaseKernel(kernel));
}
