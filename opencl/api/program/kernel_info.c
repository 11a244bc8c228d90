// Asking about kernels (OpenCL 5.9.4).
#include "opencl/api/program/program.h"

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info param_name, INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    CHECK(handle_check(kernel, HANDLE_KERNEL));
    const Function *function = kernel->first;
    switch (param_name) {
    case CL_KERNEL_FUNCTION_NAME:
        return reply_text(reply, module_text(function->module, function->record->name));
    case CL_KERNEL_NUM_ARGS: return REPLY(cl_uint, kernel_argument_count(kernel));
    case CL_KERNEL_REFERENCE_COUNT: return REPLY(cl_uint, kernel->handle.references);
    case CL_KERNEL_CONTEXT: return REPLY(cl_context, kernel->handle.context);
    case CL_KERNEL_PROGRAM: return REPLY(cl_program, kernel->program);
    case CL_KERNEL_ATTRIBUTES:
        return reply_text(reply, module_text(function->module, function->record->attributes));
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint arg_indx, cl_kernel_arg_info param_name,
                          INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    CHECK(handle_check(kernel, HANDLE_KERNEL));
    DEMAND(arg_indx < kernel_argument_count(kernel), CL_INVALID_ARG_INDEX);
    const ArgumentRecord *parameter = &kernel_parameters(kernel)[arg_indx];
    switch (param_name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return REPLY(cl_kernel_arg_address_qualifier, parameter->address_qualifier);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return REPLY(cl_kernel_arg_access_qualifier, parameter->access_qualifier);
    case CL_KERNEL_ARG_TYPE_QUALIFIER: return REPLY(cl_kernel_arg_type_qualifier, parameter->type_qualifiers);
    case CL_KERNEL_ARG_TYPE_NAME:
        return reply_text(reply, module_text(kernel->first->module, parameter->type_name));
    case CL_KERNEL_ARG_NAME: return reply_text(reply, module_text(kernel->first->module, parameter->name));
    default: return CL_INVALID_VALUE;
    }
}

// The device may be left out if there is only one.
static cl_int find_function(const Function **function, cl_kernel kernel, cl_device_id device) {
    CHECK(handle_check(kernel, HANDLE_KERNEL));
    const DeviceList *devices = &kernel->program->devices;
    int position = !device && devices->count == 1 ? 0 : device_position(devices, device);
    DEMAND(position >= 0 && (*function = kernel->functions[position]), CL_INVALID_DEVICE);
    return CL_SUCCESS;
}

static cl_ulong local_size_of(cl_kernel kernel, const Function *function) {
    lock_driver();
    size_t size = function->local_size + kernel_place_locals(kernel, NULL);
    unlock_driver();
    return size;
}

static size_t largest_group(const Function *function) {
    const unsigned *required = function->kernel->required_block;
    size_t size = (size_t)required[0] * required[1] * required[2];
    return size && size < function->largest_group ? size : function->largest_group;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info param_name,
                                INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    const Function *function;
    CHECK(find_function(&function, kernel, device));
    const unsigned *required = function->kernel->required_block;
    switch (param_name) {
    case CL_KERNEL_WORK_GROUP_SIZE: return REPLY(size_t, largest_group(function));
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE: return REPLY(size_t, required[0], required[1], required[2]);
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return REPLY(size_t, WARP_SIZE);
    case CL_KERNEL_LOCAL_MEM_SIZE: return REPLY(cl_ulong, local_size_of(kernel, function));
    case CL_KERNEL_PRIVATE_MEM_SIZE:
    case CL_KERNEL_SPILL_MEM_SIZE_INTEL: return REPLY(cl_ulong, function->private_size);
    default: return CL_INVALID_VALUE;
    }
}

static size_t sub_groups_in(const Function *function, size_t work_items) {
    return round_up(work_items, function->record->sub_group_size) / function->record->sub_group_size;
}

static bool is_range(size_t size) { return size && size % sizeof(size_t) == 0 && size <= 3 * sizeof(size_t); }

// It has as many dimensions as there is room for, and is all zeros if no group has that many sub-groups.
static cl_int reply_local_size(Reply reply, const Function *function, size_t count) {
    const unsigned *required = function->kernel->required_block;
    size_t sizes[3] = {0}, size = reply.value ? reply.room : sizeof sizes;
    DEMAND(is_range(size), CL_INVALID_VALUE);
    bool fits = count && count <= sub_groups_in(function, largest_group(function));
    if (fits && !required[0])
        memcpy(sizes, (size_t[]){count * function->record->sub_group_size, 1, 1}, sizeof sizes);
    if (required[0] && count == sub_groups_in(function, largest_group(function)))
        memcpy(sizes, (size_t[]){required[0], required[1], required[2]}, sizeof sizes);
    return reply_bytes(reply, sizes, size);
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info param_name,
                               size_t input_value_size, const void *input_value, INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    const Function *function;
    CHECK(find_function(&function, kernel, device));
    size_t width = function->record->sub_group_size, input[3] = {1, 1, 1};
    bool has_input = input_value && is_range(input_value_size);
    if (has_input) memcpy(input, input_value, input_value_size);
    switch (param_name) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE: return has_input ? REPLY(size_t, width) : CL_INVALID_VALUE;
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
        return has_input ? REPLY(size_t, sub_groups_in(function, input[0] * input[1] * input[2]))
                         : CL_INVALID_VALUE;
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
        return has_input && input_value_size == sizeof(size_t) ? reply_local_size(reply, function, input[0])
                                                               : CL_INVALID_VALUE;
    case CL_KERNEL_MAX_NUM_SUB_GROUPS: return REPLY(size_t, sub_groups_in(function, largest_group(function)));
    case CL_KERNEL_COMPILE_NUM_SUB_GROUPS: return REPLY(size_t, 0);
    case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL:
        return REPLY(size_t, function->record->requires_sub_group_size ? width : 0);
    default: return CL_INVALID_VALUE;
    }
}
