// Command queues, markers and barriers (OpenCL 5.1, 5.12 and 5.15).
#include "opencl/api/api.h"

enum {
    HOST_FLAGS = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE,
    DEVICE_FLAGS = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT,
};

static void destroy_queue(void *object) {
    cl_command_queue queue = object;
    const DeviceKind *kind = queue->device->kind;
    if (queue->stream && kind->enter(queue->device) == cudaSuccess)
        kind->backend->stream_destroy(queue->stream);
    pthread_cond_destroy(&queue->call);
}

static cl_int check_flags(cl_command_queue_properties flags) {
    DEMAND(!(flags & ~(cl_bitfield)(HOST_FLAGS | DEVICE_FLAGS)), CL_INVALID_VALUE);
    DEMAND(flags & CL_QUEUE_ON_DEVICE || !(flags & CL_QUEUE_ON_DEVICE_DEFAULT), CL_INVALID_VALUE);
    return flags & DEVICE_FLAGS ? CL_INVALID_QUEUE_PROPERTIES : CL_SUCCESS;
}

static cl_int create_queue(cl_command_queue *result, cl_context context, cl_device_id device,
                           cl_command_queue_properties flags, const cl_queue_properties *list) {
    Properties properties;
    CHECK(handle_check(context, HANDLE_CONTEXT));
    DEMAND(device_position(&context->devices, device) >= 0, CL_INVALID_DEVICE);
    DEMAND(properties_copy(&properties, list), CL_INVALID_VALUE);
    for (const cl_properties *pair = properties.items; *pair; pair += 2)
        if (pair[0] == CL_QUEUE_PROPERTIES) flags = pair[1];
    CHECK(check_flags(flags));
    for (const cl_properties *pair = properties.items; *pair; pair += 2)
        DEMAND(pair[0] == CL_QUEUE_PROPERTIES, CL_INVALID_VALUE);

    cl_command_queue queue = *result = handle_create(HANDLE_QUEUE, sizeof *queue, context, destroy_queue);
    DEMAND(queue, CL_OUT_OF_HOST_MEMORY);
    queue->device = device;
    queue->flags = flags;
    queue->properties = properties;
    queue->end = &queue->first;
    pthread_cond_init(&queue->call, NULL);
    DEMAND(device->kind->enter(device) == cudaSuccess &&
               device->kind->backend->stream_create(&queue->stream, cudaStreamNonBlocking, 0) == cudaSuccess,
           CL_OUT_OF_RESOURCES);
    return CL_SUCCESS;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *errcode_ret) {
    cl_command_queue queue = NULL;
    cl_int status = create_queue(&queue, context, device, properties, NULL);
    return handle_deliver(queue, status, errcode_ret);
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties,
                                                    cl_int *errcode_ret) {
    cl_command_queue queue = NULL;
    cl_int status = create_queue(&queue, context, device, 0, properties);
    return handle_deliver(queue, status, errcode_ret);
}

cl_int clRetainCommandQueue(cl_command_queue command_queue) {
    return handle_retain(command_queue, HANDLE_QUEUE);
}

// Its thread holds it, and ends when no more commands can come.
cl_int clReleaseCommandQueue(cl_command_queue command_queue) {
    CHECK(handle_check(command_queue, HANDLE_QUEUE));
    handle_hold(command_queue);
    cl_int status = handle_release(command_queue, HANDLE_QUEUE);
    lock_driver();
    pthread_cond_signal(&command_queue->call);
    unlock_driver();
    handle_drop(command_queue);
    return status;
}

cl_int clGetCommandQueueInfo(cl_command_queue command_queue, cl_command_queue_info param_name,
                             INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    CHECK(handle_check(command_queue, HANDLE_QUEUE));
    switch (param_name) {
    case CL_QUEUE_CONTEXT: return REPLY(cl_context, command_queue->handle.context);
    case CL_QUEUE_DEVICE: return REPLY(cl_device_id, command_queue->device);
    case CL_QUEUE_REFERENCE_COUNT: return REPLY(cl_uint, command_queue->handle.references);
    case CL_QUEUE_PROPERTIES: return REPLY(cl_command_queue_properties, command_queue->flags);
    case CL_QUEUE_PROPERTIES_ARRAY:
        return reply_bytes(reply, command_queue->properties.items, command_queue->properties.size);
    case CL_QUEUE_DEVICE_DEFAULT: return REPLY(cl_command_queue, NULL);
    case CL_QUEUE_SIZE: return CL_INVALID_COMMAND_QUEUE;
    default: return CL_INVALID_VALUE;
    }
}

// A command starts as soon as it can.
cl_int clFlush(cl_command_queue command_queue) { return handle_check(command_queue, HANDLE_QUEUE); }

cl_int clFinish(cl_command_queue command_queue) {
    CHECK(handle_check(command_queue, HANDLE_QUEUE));
    return queue_finish(command_queue);
}

static cl_int give_empty(const Order *order) {
    CHECK(order_check(order));
    return order_give(order, NULL);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue command_queue, ORDER_PARAMETERS) {
    return give_empty(ORDER_OF(CL_COMMAND_MARKER, CL_FALSE));
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue command_queue, ORDER_PARAMETERS) {
    return give_empty(ORDER_OF(CL_COMMAND_BARRIER, CL_FALSE));
}

cl_int clEnqueueMarker(cl_command_queue command_queue, cl_event *event) {
    CHECK(handle_check(command_queue, HANDLE_QUEUE));
    DEMAND(event, CL_INVALID_VALUE);
    return clEnqueueMarkerWithWaitList(command_queue, 0, NULL, event);
}

cl_int clEnqueueBarrier(cl_command_queue command_queue) {
    return clEnqueueBarrierWithWaitList(command_queue, 0, NULL, NULL);
}

cl_int clEnqueueWaitForEvents(cl_command_queue command_queue, cl_uint num_events,
                              const cl_event *event_list) {
    CHECK(handle_check(command_queue, HANDLE_QUEUE));
    DEMAND(num_events && event_list, CL_INVALID_VALUE);
    cl_int status = clEnqueueBarrierWithWaitList(command_queue, num_events, event_list, NULL);
    return status == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : status;
}
