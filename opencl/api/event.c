// Events and profiling (OpenCL 5.11 and 5.14).
#include "opencl/api/api.h"

cl_event clCreateUserEvent(cl_context context, cl_int *errcode_ret) {
    if (!handle_is(context, HANDLE_CONTEXT)) return handle_deliver(NULL, CL_INVALID_CONTEXT, errcode_ret);
    cl_event event = event_create(context, CL_COMMAND_USER);
    return handle_deliver(event, event ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, errcode_ret);
}

cl_int clSetUserEventStatus(cl_event event, cl_int execution_status) {
    DEMAND(handle_is(event, HANDLE_EVENT) && !event->queue, CL_INVALID_EVENT);
    DEMAND(execution_status <= CL_COMPLETE, CL_INVALID_VALUE);
    return event_set_status(event, execution_status) ? CL_SUCCESS : CL_INVALID_OPERATION;
}

cl_int clRetainEvent(cl_event event) { return handle_retain(event, HANDLE_EVENT); }

cl_int clReleaseEvent(cl_event event) { return handle_release(event, HANDLE_EVENT); }

cl_int clWaitForEvents(cl_uint num_events, const cl_event *event_list) {
    DEMAND(num_events && event_list, CL_INVALID_VALUE);
    for (cl_uint i = 0; i < num_events; i++) {
        CHECK(handle_check(event_list[i], HANDLE_EVENT));
        DEMAND(event_list[i]->handle.context == event_list[0]->handle.context, CL_INVALID_CONTEXT);
    }
    // A callback may release an event before it is waited for.
    bool has_failed = false;
    for (cl_uint i = 0; i < num_events; i++) handle_hold(event_list[i]);
    for (cl_uint i = 0; i < num_events; i++) {
        has_failed |= event_wait(event_list[i]) != CL_COMPLETE;
        handle_drop(event_list[i]);
    }
    return has_failed ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS;
}

cl_int clSetEventCallback(cl_event event, cl_int command_exec_callback_type, EventCall *pfn_notify,
                          void *user_data) {
    CHECK(handle_check(event, HANDLE_EVENT));
    DEMAND(pfn_notify && command_exec_callback_type >= CL_COMPLETE &&
               command_exec_callback_type <= CL_SUBMITTED,
           CL_INVALID_VALUE);
    return event_watch(event, command_exec_callback_type, pfn_notify, user_data);
}

cl_int clGetEventInfo(cl_event event, cl_event_info param_name, INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    CHECK(handle_check(event, HANDLE_EVENT));
    switch (param_name) {
    case CL_EVENT_COMMAND_QUEUE: return REPLY(cl_command_queue, event->queue);
    case CL_EVENT_CONTEXT: return REPLY(cl_context, event->handle.context);
    case CL_EVENT_COMMAND_TYPE: return REPLY(cl_command_type, event->type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS: return REPLY(cl_int, event->status);
    case CL_EVENT_REFERENCE_COUNT: return REPLY(cl_uint, event->handle.references);
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info param_name, INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    CHECK(handle_check(event, HANDLE_EVENT));
    DEMAND(event->queue && event->queue->flags & CL_QUEUE_PROFILING_ENABLE && event->status == CL_COMPLETE,
           CL_PROFILING_INFO_NOT_AVAILABLE);
    switch (param_name) {
    case CL_PROFILING_COMMAND_QUEUED: return REPLY(cl_ulong, event->times[CL_QUEUED]);
    case CL_PROFILING_COMMAND_SUBMIT: return REPLY(cl_ulong, event->times[CL_SUBMITTED]);
    case CL_PROFILING_COMMAND_START: return REPLY(cl_ulong, event->times[CL_RUNNING]);
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE: return REPLY(cl_ulong, event->times[CL_COMPLETE]);
    default: return CL_INVALID_VALUE;
    }
}
