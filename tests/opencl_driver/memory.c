// Buffers, images and maps.
#include "fixture.h"

enum { ROW = 16, SLICE = 4 * ROW, SIZE = 4 * SLICE };

TEST(copies_and_fills_boxes) {
    unsigned char expected[SIZE], packed[3 * 2 * 2];
    for (int i = 0; i < SIZE; i++) expected[i] = (unsigned char)i;
    cl_mem buffer = buffer_of(SIZE, expected);
    const size_t *box = SIZES(3, 2, 2), *zeros = SIZES(0, 0, 0);
    OK(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, SIZES(1, 2, 1), zeros, box, ROW, SLICE, 0, 0, packed,
                               NO_EVENTS));
    assert_memory_equal(packed, ((unsigned char[]){97, 98, 99, 113, 114, 115, 161, 162, 163, 177, 178, 179}),
                        sizeof packed);

    // The rows of these two boxes alternate, and don't meet.
    OK(clEnqueueCopyBufferRect(queue, buffer, buffer, zeros, SIZES(3, 0, 0), box, ROW, SLICE, ROW, SLICE,
                               NO_EVENTS));
    GIVES(CL_MEM_COPY_OVERLAP, clEnqueueCopyBufferRect(queue, buffer, buffer, zeros, SIZES(2, 1, 1), box, ROW,
                                                       SLICE, ROW, SLICE, NO_EVENTS));
    for (int row = 0; row < 4; row++)
        memcpy(expected + row / 2 * SLICE + row % 2 * ROW + 3, expected + row / 2 * SLICE + row % 2 * ROW, 3);

    cl_mem part =
        clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){128, 100}, NULL);
    OK(clEnqueueFillBuffer(queue, part, "abcdefgh", 8, 16, 56, NO_EVENTS));
    for (int i = 0; i < 56; i++) expected[144 + i] = (unsigned char)('a' + i % 8);
    GIVES(CL_MEM_COPY_OVERLAP, clEnqueueCopyBuffer(queue, buffer, part, 120, 0, 9, NO_EVENTS));
    OK(clEnqueueCopyBuffer(queue, buffer, part, 120, 0, 8, NO_EVENTS));
    memcpy(expected + 128, expected + 120, 8);
    OK(clReleaseMemObject(part));
    expect_contents(buffer, expected, SIZE);
    OK(clReleaseMemObject(buffer));
}

TEST(maps_every_kind_of_memory) {
    _Alignas(16) int host[9] = {0};
    const struct {
        cl_mem_flags flags;
        int *host;
    } kinds[] = {{0, NULL},
                 {CL_MEM_ALLOC_HOST_PTR, NULL},
                 {CL_MEM_USE_HOST_PTR, host},
                 {CL_MEM_USE_HOST_PTR, host + 1}};
    cl_kernel kernel = kernel_of("kernel void run(global int4 *v) { v[1] = v[1].wzyx; }", NULL);
    for (int i = 0; i < 4; i++) {
        cl_mem buffer = clCreateBuffer(context, kinds[i].flags, 32, kinds[i].host, NULL);
        int *view = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 16, 16,
                                       NO_EVENTS, NULL);
        if (kinds[i].host) assert_ptr_equal(view, kinds[i].host + 4);
        memcpy(view, (int[]){i, 2, 3, 4}, 16);
        OK(clEnqueueUnmapMemObject(queue, buffer, view, NO_EVENTS));
        GIVES(CL_INVALID_VALUE, clEnqueueUnmapMemObject(queue, buffer, view, NO_EVENTS));
        SET(kernel, 0, cl_mem, buffer);
        OK(clEnqueueTask(queue, kernel, NO_EVENTS));
        view = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 32, NO_EVENTS, NULL);
        assert_memory_equal(view + 4, ((int[]){4, 3, 2, i}), 16);
        OK(clEnqueueUnmapMemObject(queue, buffer, view, NO_EVENTS));
        OK(clFinish(queue));
        OK(clReleaseMemObject(buffer));
    }
    OK(clReleaseKernel(kernel));
}

// A layer is rounded to even and clamped, and is neither normalised nor filtered.
TEST(samples_image_arrays) {
    cl_kernel kernel =
        kernel_of(SOURCE(kernel void run(global int *out, read_only image1d_array_t rows, sampler_t sampler,
                                         write_only image2d_array_t planes) {
                      *out = read_imagef(rows, sampler, (float2)(0.5f, 1.5f)).x +
                             100 * read_imagef(rows, sampler, (float2)(0.25f, -7)).x +
                             1000 * get_image_array_size(rows);
                      write_imagef(planes, (int4)(1, 0, 1, 0), (float4)(1, 0, 0, 1));
                  }),
                  NULL);
    float texels[3][4] = {{1, 3}, {5, 7}, {20, 40}};
    cl_image_desc of_rows = {CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, .image_array_size = 3,
                             .image_slice_pitch = sizeof *texels};
    cl_image_desc of_planes = {CL_MEM_OBJECT_IMAGE2D_ARRAY, 3, 1, .image_array_size = 2};
    cl_mem rows = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_R, CL_FLOAT}, &of_rows,
                                texels, NULL);
    cl_mem planes =
        clCreateImage(context, 0, &(cl_image_format){CL_BGRA, CL_UNORM_INT8}, &of_planes, NULL, NULL);
    cl_sampler sampler = clCreateSampler(context, CL_TRUE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR, NULL);
    OK(clEnqueueFillImage(queue, planes, (float[]){0, 0.2F, 1, 0}, SIZES(0, 0, 0), SIZES(3, 1, 2),
                          NO_EVENTS));
    GIVES(CL_INVALID_MEM_OBJECT, clSetKernelArg(kernel, 1, sizeof(cl_mem), (const void *)&planes));
    SET(kernel, 1, cl_mem, rows);
    SET(kernel, 2, cl_sampler, sampler);
    SET(kernel, 3, cl_mem, planes);
    assert_int_equal(result_of(kernel), 3130);

    cl_mem buffer = buffer_of(16, NULL);
    OK(clEnqueueCopyImageToBuffer(queue, planes, buffer, SIZES(1, 0, 0), SIZES(2, 1, 2), 0, NO_EVENTS));
    expect_contents(buffer, (unsigned[]){0x33ff, 0x33ff, 0xffff0000, 0x33ff}, 16);
    size_t row_pitch, slice_pitch;
    char *view = clEnqueueMapImage(queue, rows, CL_TRUE, CL_MAP_READ, SIZES(1, 1, 0), SIZES(1, 2, 1),
                                   &row_pitch, &slice_pitch, NO_EVENTS, NULL);
    assert_memory_equal(view + slice_pitch, &texels[2][1], sizeof(float));
    OK(clReleaseMemObject(buffer) | clReleaseMemObject(rows) | clReleaseMemObject(planes) |
       clReleaseSampler(sampler));
}

// Each device in turn appends a digit, in a queue of its own.
TEST(shares_memory_between_devices) {
    cl_kernel kernel =
        kernel_of("kernel void run(global int *number, int digit) { *number = *number * 10 + digit; }", NULL);
    cl_mem number = buffer_of(sizeof(int), &(int){9});
    cl_event previous = clCreateUserEvent(context, NULL), start = previous, next;
    int expected = 9;
    OK(clRetainEvent(start));
    SET(kernel, 0, cl_mem, number);
    for (cl_uint i = 0; i < 2 * device_count; i++, previous = next) {
        cl_command_queue own = clCreateCommandQueue(context, devices[i % device_count], 0, NULL);
        SET(kernel, 1, int, (int)i);
        OK(clEnqueueTask(own, kernel, 1, &previous, &next));
        OK(clReleaseCommandQueue(own) | clReleaseEvent(previous));
        expected = expected * 10 + (int)i;
    }
    OK(clSetUserEventStatus(start, CL_COMPLETE));
    OK(clWaitForEvents(1, &previous));
    expect_contents(number, &expected, sizeof expected);
    OK(clReleaseEvent(start) | clReleaseEvent(previous) | clReleaseMemObject(number) |
       clReleaseKernel(kernel));
}
