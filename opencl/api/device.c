// clGetDeviceInfo (OpenCL 4.2, table 5).
#include "opencl/api/api.h"

#define FIRST_VERSION(name) {CL_MAKE_VERSION(1, 0, 0), name}
#define FEATURE(name) {CL_MAKE_VERSION(3, 0, 0), "__opencl_c_" name}
#define LANGUAGE(major, minor) {CL_MAKE_VERSION(major, minor, 0), "OpenCL C"}

// These two agree with the macros of opencl_implicit.h.
static const cl_name_version extensions[] = {
    FIRST_VERSION("cl_khr_3d_image_writes"),
    FIRST_VERSION("cl_khr_byte_addressable_store"),
    FIRST_VERSION("cl_khr_depth_images"),
    FIRST_VERSION("cl_khr_fp16"),
    FIRST_VERSION("cl_khr_fp64"),
    FIRST_VERSION("cl_khr_global_int32_base_atomics"),
    FIRST_VERSION("cl_khr_global_int32_extended_atomics"),
    FIRST_VERSION("cl_khr_icd"),
    FIRST_VERSION("cl_khr_int64_base_atomics"),
    FIRST_VERSION("cl_khr_int64_extended_atomics"),
    {CL_MAKE_VERSION(2, 0, 0), "cl_khr_integer_dot_product"},
    FIRST_VERSION("cl_khr_local_int32_base_atomics"),
    FIRST_VERSION("cl_khr_local_int32_extended_atomics"),
    FIRST_VERSION("cl_khr_subgroup_ballot"),
    FIRST_VERSION("cl_khr_subgroup_clustered_reduce"),
    FIRST_VERSION("cl_khr_subgroup_extended_types"),
    FIRST_VERSION("cl_khr_subgroup_non_uniform_arithmetic"),
    FIRST_VERSION("cl_khr_subgroup_non_uniform_vote"),
    FIRST_VERSION("cl_khr_subgroup_rotate"),
    FIRST_VERSION("cl_khr_subgroup_shuffle"),
    FIRST_VERSION("cl_khr_subgroup_shuffle_relative"),
    FIRST_VERSION("cl_khr_subgroups"),
    FIRST_VERSION("cl_intel_required_subgroup_size"),
};

static const cl_name_version features[] = {
    FEATURE("3d_image_writes"),
    FEATURE("atomic_order_acq_rel"),
    FEATURE("atomic_order_seq_cst"),
    FEATURE("atomic_scope_all_devices"),
    FEATURE("atomic_scope_device"),
    FEATURE("fp64"),
    FEATURE("generic_address_space"),
    FEATURE("images"),
    FEATURE("int64"),
    FEATURE("integer_dot_product_input_4x8bit"),
    FEATURE("integer_dot_product_input_4x8bit_packed"),
    FEATURE("program_scope_global_variables"),
    FEATURE("read_write_images"),
    FEATURE("subgroups"),
    FEATURE("work_group_collective_functions"),
};

enum {
    IEEE_754 = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO |
               CL_FP_ROUND_TO_INF | CL_FP_FMA,
    ORDERS_AND_SCOPES = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
                        CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
                        CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES,
    NVIDIA_VENDOR_ID = 0x10de,
    FIRST_WITH_DOT_PRODUCTS = 61,
};

// The answers that are one number, and the same for every device. cl_bool is a cl_uint, and size_t and the
// bit fields are as wide as a cl_ulong.
#define NARROW(name, value) {CL_DEVICE_##name, sizeof(cl_uint), value}
#define WIDE(name, value) {CL_DEVICE_##name, sizeof(cl_ulong), value}
// Work-items are what is vectorised, so scalars are best.
#define WIDTHS(type) NARROW(PREFERRED_VECTOR_WIDTH_##type, 1), NARROW(NATIVE_VECTOR_WIDTH_##type, 1)
static const struct {
    cl_device_info name;
    size_t size;
    cl_ulong value;
} numbers[] = {
    WIDTHS(CHAR),
    WIDTHS(SHORT),
    WIDTHS(INT),
    WIDTHS(LONG),
    WIDTHS(HALF),
    WIDTHS(FLOAT),
    WIDTHS(DOUBLE),
    NARROW(NUMERIC_VERSION, CL_MAKE_VERSION(3, 0, 0)),
    NARROW(AVAILABLE, CL_TRUE),
    NARROW(COMPILER_AVAILABLE, CL_TRUE),
    NARROW(LINKER_AVAILABLE, CL_TRUE),
    NARROW(ENDIAN_LITTLE, CL_TRUE),
    NARROW(ADDRESS_BITS, 64),
    NARROW(REFERENCE_COUNT, 1),
    NARROW(PREFERRED_INTEROP_USER_SYNC, CL_TRUE),
    WIDE(EXECUTION_CAPABILITIES, CL_EXEC_KERNEL),
    WIDE(QUEUE_ON_HOST_PROPERTIES, CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
    WIDE(PROFILING_TIMER_RESOLUTION, 1),
    WIDE(PRINTF_BUFFER_SIZE, 1 << 20),

    NARROW(MAX_WORK_ITEM_DIMENSIONS, 3),
    WIDE(MAX_WORK_GROUP_SIZE, MAX_BLOCK_THREADS),
    WIDE(PREFERRED_WORK_GROUP_SIZE_MULTIPLE, WARP_SIZE),
    NARROW(MAX_NUM_SUB_GROUPS, MAX_BLOCK_THREADS / 8),
    NARROW(SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, CL_TRUE),
    NARROW(NON_UNIFORM_WORK_GROUP_SUPPORT, CL_TRUE),
    NARROW(WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, CL_TRUE),
    NARROW(GENERIC_ADDRESS_SPACE_SUPPORT, CL_TRUE),

    WIDE(HALF_FP_CONFIG, IEEE_754),
    WIDE(SINGLE_FP_CONFIG, IEEE_754 | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
    WIDE(DOUBLE_FP_CONFIG, IEEE_754),
    WIDE(INTEGER_DOT_PRODUCT_CAPABILITIES_KHR, CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR |
                                                   CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR),
    WIDE(ATOMIC_MEMORY_CAPABILITIES, ORDERS_AND_SCOPES),
    WIDE(ATOMIC_FENCE_CAPABILITIES, ORDERS_AND_SCOPES | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM),
    NARROW(PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, 0),
    NARROW(PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, 0),
    NARROW(PREFERRED_LOCAL_ATOMIC_ALIGNMENT, 0),

    NARROW(MEM_BASE_ADDR_ALIGN, 8 * DRIVER_BUFFER_ALIGNMENT),
    NARROW(MIN_DATA_TYPE_ALIGN_SIZE, DRIVER_BUFFER_ALIGNMENT),
    NARROW(GLOBAL_MEM_CACHE_TYPE, CL_READ_WRITE_CACHE),
    WIDE(LOCAL_MEM_SIZE, DRIVER_LOCAL_SIZE),
    WIDE(MAX_PARAMETER_SIZE, 2048),
    WIDE(MAX_CONSTANT_BUFFER_SIZE, 64 << 10),
    NARROW(MAX_CONSTANT_ARGS, 16),
    WIDE(MAX_GLOBAL_VARIABLE_SIZE, 1 << 20),
    WIDE(GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, 1 << 20),

    NARROW(IMAGE_SUPPORT, CL_TRUE),
    NARROW(MAX_READ_IMAGE_ARGS, 128),
    NARROW(MAX_WRITE_IMAGE_ARGS, 128),
    NARROW(MAX_READ_WRITE_IMAGE_ARGS, 128),
    NARROW(MAX_SAMPLERS, 32),
    WIDE(IMAGE2D_MAX_WIDTH, DRIVER_IMAGE_SIDE),
    WIDE(IMAGE2D_MAX_HEIGHT, DRIVER_IMAGE_SIDE),
    WIDE(IMAGE3D_MAX_WIDTH, DRIVER_IMAGE_3D_SIDE),
    WIDE(IMAGE3D_MAX_HEIGHT, DRIVER_IMAGE_3D_SIDE),
    WIDE(IMAGE3D_MAX_DEPTH, DRIVER_IMAGE_3D_SIDE),
    WIDE(IMAGE_MAX_BUFFER_SIZE, DRIVER_IMAGE_BUFFER_SIZE),
    WIDE(IMAGE_MAX_ARRAY_SIZE, DRIVER_IMAGE_LAYERS),

    // What no device has.
    NARROW(IMAGE_PITCH_ALIGNMENT, 0),
    NARROW(IMAGE_BASE_ADDRESS_ALIGNMENT, 0),
    WIDE(PARENT_DEVICE, 0),
    NARROW(PARTITION_MAX_SUB_DEVICES, 0),
    WIDE(PARTITION_PROPERTIES, 0),
    WIDE(PARTITION_AFFINITY_DOMAIN, 0),
    WIDE(SVM_CAPABILITIES, 0),
    NARROW(PIPE_SUPPORT, CL_FALSE),
    NARROW(MAX_PIPE_ARGS, 0),
    NARROW(PIPE_MAX_ACTIVE_RESERVATIONS, 0),
    NARROW(PIPE_MAX_PACKET_SIZE, 0),
    WIDE(DEVICE_ENQUEUE_CAPABILITIES, 0),
    WIDE(QUEUE_ON_DEVICE_PROPERTIES, 0),
    NARROW(QUEUE_ON_DEVICE_PREFERRED_SIZE, 0),
    NARROW(QUEUE_ON_DEVICE_MAX_SIZE, 0),
    NARROW(MAX_ON_DEVICE_QUEUES, 0),
    NARROW(MAX_ON_DEVICE_EVENTS, 0),
};

static cl_int reply_number(Reply reply, cl_device_info name) {
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (numbers[i].name == name) return reply_bytes(reply, &numbers[i].value, numbers[i].size);
    return CL_INVALID_VALUE;
}

static cl_int reply_extension_names(Reply reply) {
    char names[sizeof extensions], *end = names;
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        end = stpcpy(stpcpy(end, i ? " " : ""), extensions[i].name);
    return reply_text(reply, names);
}

static cl_int reply_dot_products(Reply reply, cl_device_id device) {
    cl_bool is_fast = device->architecture >= FIRST_WITH_DOT_PRODUCTS;
    return REPLY(cl_bool, is_fast, is_fast, is_fast, CL_FALSE, CL_FALSE, CL_FALSE);
}

static cl_int reply_of_hardware(Reply reply, cl_device_id device, cl_device_info name) {
    switch (name) {
    case CL_DEVICE_TYPE: return REPLY(cl_device_type, device->kind->type);
    case CL_DEVICE_NAME: return reply_text(reply, device->name);
    case CL_DEVICE_VENDOR_ID: return REPLY(cl_uint, is_gpu(device) ? NVIDIA_VENDOR_ID : 0);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return REPLY(cl_uint, device->compute_units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
        return REPLY(cl_uint, device_attribute(device, cudaDevAttrClockRate) / 1000);
    case CL_DEVICE_GLOBAL_MEM_SIZE: return REPLY(cl_ulong, device->memory_size);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return REPLY(cl_ulong, largest_allocation(device));
    case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: return REPLY(cl_uint, is_gpu(device) ? 128 : 64);
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE:
        return REPLY(cl_ulong, device_attribute(device, cudaDevAttrL2CacheSize));
    case CL_DEVICE_LOCAL_MEM_TYPE:
        return REPLY(cl_device_local_mem_type, is_gpu(device) ? CL_LOCAL : CL_GLOBAL);
    case CL_DEVICE_ERROR_CORRECTION_SUPPORT:
        return REPLY(cl_bool, device_attribute(device, cudaDevAttrEccEnabled));
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return REPLY(cl_bool, !is_gpu(device));
    case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR:
    case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR:
        return reply_dot_products(reply, device);
    default: return reply_number(reply, name);
    }
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    DEMAND(is_device(device), CL_INVALID_DEVICE);
    switch (param_name) {
    case CL_DEVICE_PLATFORM: return REPLY(cl_platform_id, &driver_platform);
    // Programs give NVIDIA's options to a vendor of that name.
    case CL_DEVICE_VENDOR: return reply_text(reply, DRIVER_VENDOR);
    case CL_DRIVER_VERSION: return reply_text(reply, MINICC_VERSION);
    case CL_DEVICE_PROFILE: return reply_text(reply, "FULL_PROFILE");
    case CL_DEVICE_VERSION: return reply_text(reply, DRIVER_VERSION_TEXT);
    case CL_DEVICE_OPENCL_C_VERSION: return reply_text(reply, "OpenCL C 1.2 minicc");
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
        return REPLY(cl_name_version, LANGUAGE(1, 0), LANGUAGE(1, 1), LANGUAGE(1, 2), LANGUAGE(3, 0));
    case CL_DEVICE_OPENCL_C_FEATURES: return reply_bytes(reply, features, sizeof features);
    case CL_DEVICE_EXTENSIONS: return reply_extension_names(reply);
    case CL_DEVICE_EXTENSIONS_WITH_VERSION: return reply_bytes(reply, extensions, sizeof extensions);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return REPLY(size_t, MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, DRIVER_GROUP_DEPTH);
    case CL_DEVICE_SUB_GROUP_SIZES_INTEL: return REPLY(size_t, 8, 16, WARP_SIZE);
    // None has been.
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: return reply_text(reply, "v0000-01-01-00");
    case CL_DEVICE_BUILT_IN_KERNELS:
    case CL_DEVICE_IL_VERSION: return reply_text(reply, "");
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
    case CL_DEVICE_ILS_WITH_VERSION:
    case CL_DEVICE_PARTITION_TYPE: return reply_bytes(reply, NULL, 0);
    default: return reply_of_hardware(reply, device, param_name);
    }
}
