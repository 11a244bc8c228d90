// Samplers (OpenCL 5.7).
#include "opencl/api/memory/memory.h"
#include "runtime/include/minicc/opencl_constants.h"

unsigned sampler_bits(cl_sampler sampler) {
    static const unsigned modes[] = {CLK_ADDRESS_NONE, CLK_ADDRESS_CLAMP_TO_EDGE, CLK_ADDRESS_CLAMP,
                                     CLK_ADDRESS_REPEAT, CLK_ADDRESS_MIRRORED_REPEAT};
    return modes[sampler->addressing - CL_ADDRESS_NONE] |
           (sampler->is_normalized ? CLK_NORMALIZED_COORDS_TRUE : 0) |
           (sampler->filter == CL_FILTER_LINEAR ? CLK_FILTER_LINEAR : CLK_FILTER_NEAREST);
}

cl_sampler clCreateSampler(cl_context context, cl_bool normalized_coords, cl_addressing_mode addressing_mode,
                           cl_filter_mode filter_mode, cl_int *errcode_ret) {
    bool is_valid = normalized_coords <= CL_TRUE && addressing_mode >= CL_ADDRESS_NONE &&
                    addressing_mode <= CL_ADDRESS_MIRRORED_REPEAT &&
                    (filter_mode == CL_FILTER_NEAREST || filter_mode == CL_FILTER_LINEAR);
    if (!is_valid || !handle_is(context, HANDLE_CONTEXT))
        return refuse_creation(context, CL_INVALID_VALUE, errcode_ret);
    cl_sampler sampler = handle_create(HANDLE_SAMPLER, sizeof *sampler, context, NULL);
    if (!sampler) return handle_deliver(NULL, CL_OUT_OF_HOST_MEMORY, errcode_ret);
    sampler->is_normalized = normalized_coords;
    sampler->addressing = addressing_mode;
    sampler->filter = filter_mode;
    return handle_deliver(sampler, CL_SUCCESS, errcode_ret);
}

cl_sampler clCreateSamplerWithProperties(cl_context context, const cl_sampler_properties *sampler_properties,
                                         cl_int *errcode_ret) {
    cl_uint values[] = {CL_TRUE, CL_ADDRESS_CLAMP,
                        CL_FILTER_NEAREST}; // in the order of the properties' names
    Properties properties;
    if (!properties_copy(&properties, sampler_properties))
        return refuse_creation(context, CL_INVALID_VALUE, errcode_ret);
    for (const cl_properties *pair = properties.items; *pair; pair += 2) {
        size_t index = pair[0] - CL_SAMPLER_NORMALIZED_COORDS;
        if (index >= COUNT_OF(values) || pair[1] > CL_UINT_MAX)
            return refuse_creation(context, CL_INVALID_VALUE, errcode_ret);
        values[index] = (cl_uint)pair[1];
    }
    cl_sampler sampler = clCreateSampler(context, values[0], values[1], values[2], errcode_ret);
    if (sampler) sampler->properties = properties;
    return sampler;
}

cl_int clRetainSampler(cl_sampler sampler) { return handle_retain(sampler, HANDLE_SAMPLER); }

cl_int clReleaseSampler(cl_sampler sampler) { return handle_release(sampler, HANDLE_SAMPLER); }

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info param_name, INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    CHECK(handle_check(sampler, HANDLE_SAMPLER));
    switch (param_name) {
    case CL_SAMPLER_REFERENCE_COUNT: return REPLY(cl_uint, sampler->handle.references);
    case CL_SAMPLER_CONTEXT: return REPLY(cl_context, sampler->handle.context);
    case CL_SAMPLER_NORMALIZED_COORDS: return REPLY(cl_bool, sampler->is_normalized);
    case CL_SAMPLER_ADDRESSING_MODE: return REPLY(cl_addressing_mode, sampler->addressing);
    case CL_SAMPLER_FILTER_MODE: return REPLY(cl_filter_mode, sampler->filter);
    case CL_SAMPLER_PROPERTIES:
        return reply_bytes(reply, sampler->properties.items, sampler->properties.size);
    default: return CL_INVALID_VALUE;
    }
}
