// What OpenCL's calls have in common. Their parameters have the names that <CL/cl.h> gives them.
#pragma once

#include "frontend/base/base.h"
#include "opencl/core/core.h"

#define DRIVER_VERSION_TEXT "OpenCL 3.0 minicc " MINICC_VERSION
#define DRIVER_VENDOR "The minicc project"

#define INFO_PARAMETERS size_t param_value_size, void *param_value, size_t *param_value_size_ret
#define INFO_REPLY ((Reply){param_value_size, param_value, param_value_size_ret})

#define ORDER_PARAMETERS cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event
#define ORDER_OF(type, is_blocking)                                                                     \
    (&(Order){command_queue, type, (is_blocking) != CL_FALSE, num_events_in_wait_list, event_wait_list, \
              event})

cl_int check_platform(cl_platform_id platform); // null stands for ours

static inline cl_int reply_devices(Reply reply, const DeviceList *devices) {
    return reply_bytes(reply, (const void *)devices->items, devices->count * sizeof(cl_device_id));
}

// For a call that would create what no device has.
static inline void *refuse_creation(cl_context context, cl_int error, cl_int *status_result) {
    return handle_deliver(NULL, handle_is(context, HANDLE_CONTEXT) ? error : CL_INVALID_CONTEXT,
                          status_result);
}
