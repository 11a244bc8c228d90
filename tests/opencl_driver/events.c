// Events, queues and threads.
#include "fixture.h"

#include <pthread.h>
#include <sched.h>

static cl_int status_of(cl_event event) {
    cl_int status;
    OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    return status;
}

static void note_status(cl_event event, cl_int status, void *noted) {
    (void)event;
    *(atomic_int *)noted = status;
}

static void note_end(cl_mem memory, void *noted) {
    (void)memory;
    *(atomic_bool *)noted = true;
}

TEST(waits_for_events) {
    cl_mem buffer = buffer_of(4, "old");
    cl_event gate = clCreateUserEvent(context, NULL), broken = clCreateUserEvent(context, NULL), written,
             skipped, read;
    atomic_int noted = CL_QUEUED;
    atomic_bool is_destroyed = false;
    char text[4], source[4] = "bad";
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 4, source, 1, &gate, &written));
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 4, "bad", 1, &broken, &skipped));
    OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, text, 0, NULL, &read));
    OK(clSetEventCallback(read, CL_COMPLETE, note_status, &noted));
    OK(clSetMemObjectDestructorCallback(buffer, note_end, &is_destroyed));
    OK(clReleaseMemObject(buffer) | clReleaseMemObject(buffer_of(4, "any")));
    cl_ulong times[4];
    GIVES(CL_PROFILING_INFO_NOT_AVAILABLE,
          clGetEventProfilingInfo(read, CL_PROFILING_COMMAND_END, sizeof *times, times, NULL));
    assert_true(status_of(written) > CL_RUNNING && !is_destroyed);

    memcpy(source, "new", 4);
    OK(clSetUserEventStatus(broken, -77) | clSetUserEventStatus(gate, CL_COMPLETE));
    GIVES(CL_INVALID_OPERATION, clSetUserEventStatus(gate, CL_COMPLETE));
    while (noted != CL_COMPLETE) sched_yield(); // no call of the program's helps the queue
    assert_string_equal(text, "new");
    assert_true(is_destroyed && status_of(skipped) < 0);
    GIVES(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, clWaitForEvents(1, &skipped));
    for (cl_uint i = 0; i < 4; i++)
        OK(clGetEventProfilingInfo(written, CL_PROFILING_COMMAND_QUEUED + i, sizeof *times, &times[i], NULL));
    assert_true(times[0] <= times[1] && times[1] < times[2] && times[2] < times[3]);
    OK(clReleaseEvent(gate) | clReleaseEvent(broken) | clReleaseEvent(written) | clReleaseEvent(skipped) |
       clReleaseEvent(read));
}

TEST(runs_out_of_order) {
    cl_command_queue own =
        clCreateCommandQueue(context, devices[0], CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    cl_mem buffer = buffer_of(2, "-");
    cl_event gate = clCreateUserEvent(context, NULL);
    OK(clEnqueueFillBuffer(own, buffer, "b", 1, 0, 2, 1, &gate, NULL));
    OK(clEnqueueWriteBuffer(own, buffer, CL_TRUE, 0, 2, "aa", NO_EVENTS));
    OK(clEnqueueBarrierWithWaitList(own, NO_EVENTS));
    OK(clEnqueueFillBuffer(own, buffer, "c", 1, 1, 1, NO_EVENTS));
    expect_contents(buffer, "aa", 2);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(own));
    expect_contents(buffer, "bc", 2);
    OK(clReleaseEvent(gate) | clReleaseMemObject(buffer) | clReleaseCommandQueue(own));
}

enum { THREAD_COUNT = 4, ROUNDS = 100 };

// cmocka's assertions are for one thread, so this gives whether any call failed.
static void *build_and_count(void *counter) {
    const char *source = "kernel void run(global int *counter) { atomic_inc(counter); }";
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    cl_int failure = clBuildProgram(program, 1, devices, NULL, NULL, NULL);
    cl_command_queue own = clCreateCommandQueue(context, devices[0], 0, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        cl_kernel kernel = clCreateKernel(program, "run", NULL);
        cl_event event = NULL;
        failure |= clSetKernelArg(kernel, 0, sizeof(cl_mem), counter);
        failure |= clEnqueueTask(queue, kernel, 0, NULL, &event);
        failure |= clEnqueueTask(own, kernel, 1, &event, NULL);
        if (round % 7 == 0) failure |= clFinish(round % 2 ? own : queue);
        failure |= clReleaseEvent(event) | clReleaseKernel(kernel);
    }
    failure |= clReleaseProgram(program) | clFinish(own);
    return failure | clReleaseCommandQueue(own) ? counter : NULL;
}

TEST(serves_many_threads) {
    pthread_t threads[THREAD_COUNT];
    cl_mem counter = buffer_of(sizeof(int), NULL);
    for (int i = 0; i < THREAD_COUNT; i++)
        OK(pthread_create(&threads[i], NULL, build_and_count, (void *)&counter));
    for (int i = 0; i < THREAD_COUNT; i++) {
        void *failure;
        OK(pthread_join(threads[i], &failure));
        assert_null(failure);
    }
    expect_contents(counter, &(int){2 * THREAD_COUNT * ROUNDS}, sizeof(int));
    OK(clReleaseMemObject(counter));
}
