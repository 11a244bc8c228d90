// What buffers and images share (OpenCL 5.5), and making buffers (5.2.1).
#include "opencl/api/memory/memory.h"

// malloc's. Kernels may assume that much of any buffer, and more only of wider vectors.
enum { LEAST_DIRECT_ALIGNMENT = 16 };

void *context_allocate(cl_context context, size_t size, MemoryKind kind) {
    cl_device_id device = context->allocator;
    return device->kind->enter(device) == cudaSuccess ? device->kind->allocate(size, kind) : NULL;
}

static void context_release(cl_context context, void *memory, MemoryKind kind) {
    cl_device_id device = context->allocator;
    if (memory && device->kind->enter(device) == cudaSuccess) device->kind->release(memory, kind);
}

// A blocking copy from pageable memory may return before it has arrived.
cl_int context_upload(cl_context context, void *to, const void *from, size_t size) {
    if (!is_gpu(context->allocator)) {
        memcpy(to, from, size);
        return CL_SUCCESS;
    }
    const Backend *backend = context->allocator->kind->backend;
    Command command = {COMMAND_COPY, true, .copy = copy_linear(to, from, size, cudaMemcpyHostToDevice)};
    DEMAND(backend->submit(&command, NULL) == cudaSuccess && backend->stream_synchronize(NULL) == cudaSuccess,
           CL_OUT_OF_RESOURCES);
    return CL_SUCCESS;
}

static void destroy_memory(void *object) {
    cl_mem memory = object;
    cl_context context = memory->handle.context;
    memory_forget_mappings(memory);
    context_release(context, memory->device_descriptor, context->memory_kind);
    context_release(context, memory->mirror, MEMORY_PINNED);
    if (!memory->parent && memory->storage != memory->host)
        context_release(context, memory->storage, context->memory_kind);
    handle_drop(memory->parent);
}

static bool has_several(cl_mem_flags flags) { return flags & (flags - 1); }

cl_int memory_check_flags(cl_mem_flags flags) {
    DEMAND(!(flags & ~(cl_mem_flags)(KERNEL_ACCESS | HOST_ACCESS | HOST_POINTER_USE)), CL_INVALID_VALUE);
    DEMAND(!has_several(flags & KERNEL_ACCESS) && !has_several(flags & HOST_ACCESS), CL_INVALID_VALUE);
    DEMAND(!(flags & CL_MEM_USE_HOST_PTR) || !has_several(flags & HOST_POINTER_USE), CL_INVALID_VALUE);
    return CL_SUCCESS;
}

cl_int memory_create(cl_mem *result, cl_context context, const cl_mem_properties *properties,
                     cl_mem_flags flags, void *host) {
    CHECK(handle_check(context, HANDLE_CONTEXT));
    DEMAND(!properties || !*properties, CL_INVALID_PROPERTY);
    CHECK(memory_check_flags(flags));
    DEMAND(!host == !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)), CL_INVALID_HOST_PTR);
    cl_mem memory = *result = handle_create(HANDLE_MEMORY, sizeof *memory, context, destroy_memory);
    DEMAND(memory, CL_OUT_OF_HOST_MEMORY);
    memory->type = CL_MEM_OBJECT_BUFFER;
    memory->flags = flags;
    properties_copy(&memory->properties, properties);
    return CL_SUCCESS;
}

cl_int memory_allocate(cl_mem memory, void *host, size_t host_size) {
    cl_context context = memory->handle.context;
    if (!memory->flags) memory->flags = CL_MEM_READ_WRITE;
    if (memory->flags & CL_MEM_USE_HOST_PTR) memory->host = host;
    bool is_direct =
        memory->host && !is_gpu(context->allocator) && (uintptr_t)host % LEAST_DIRECT_ALIGNMENT == 0;
    memory->storage = is_direct ? host : context_allocate(context, memory->size, context->memory_kind);
    DEMAND(memory->storage, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    return host && !is_direct ? context_upload(context, memory->storage, host, host_size) : CL_SUCCESS;
}

// It may have less access than its parent, but no more.
cl_int memory_share(cl_mem memory, cl_mem parent, size_t origin) {
    cl_mem_flags kernel = memory->flags & KERNEL_ACCESS, host = memory->flags & HOST_ACCESS;
    cl_mem_flags parent_kernel = parent->flags & KERNEL_ACCESS, parent_host = parent->flags & HOST_ACCESS;
    DEMAND(!kernel || kernel == parent_kernel || parent_kernel <= CL_MEM_READ_WRITE, CL_INVALID_VALUE);
    DEMAND(!host || host == parent_host || !parent_host || host == CL_MEM_HOST_NO_ACCESS, CL_INVALID_VALUE);
    DEMAND(!(memory->flags & HOST_POINTER_USE), CL_INVALID_VALUE);
    memory->flags =
        (kernel ? kernel : parent_kernel) | (host ? host : parent_host) | (parent->flags & HOST_POINTER_USE);
    memory->parent = handle_hold(parent);
    memory->origin = origin;
    memory->storage = parent->storage + origin;
    memory->host = parent->host ? parent->host + origin : NULL;
    return CL_SUCCESS;
}

bool context_can_allocate(cl_context context, size_t size) {
    for (cl_uint i = 0; i < context->devices.count; i++)
        if (size <= largest_allocation(context->devices.items[i])) return true;
    return false;
}

static cl_int fill_buffer(cl_mem buffer, size_t size, void *host) {
    DEMAND(size && context_can_allocate(buffer->handle.context, size), CL_INVALID_BUFFER_SIZE);
    buffer->size = size;
    return memory_allocate(buffer, host, size);
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties,
                                    cl_mem_flags flags, size_t size, void *host_ptr, cl_int *errcode_ret) {
    cl_mem buffer = NULL;
    cl_int status = memory_create(&buffer, context, properties, flags, host_ptr);
    if (status == CL_SUCCESS) status = fill_buffer(buffer, size, host_ptr);
    return handle_deliver(buffer, status, errcode_ret);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret) {
    return clCreateBufferWithProperties(context, NULL, flags, size, host_ptr, errcode_ret);
}

static cl_int create_sub_buffer(cl_mem *result, cl_mem parent, cl_mem_flags flags,
                                const cl_buffer_region *region) {
    DEMAND(is_buffer(parent) && !parent->parent, CL_INVALID_MEM_OBJECT);
    DEMAND(region && !(flags & HOST_POINTER_USE), CL_INVALID_VALUE);
    DEMAND(region->size, CL_INVALID_BUFFER_SIZE);
    CHECK(end_in_buffer(&(BoxEnd){0}, parent, region->origin, region->size));
    DEMAND(region->origin % DRIVER_BUFFER_ALIGNMENT == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET);
    CHECK(memory_create(result, parent->handle.context, NULL, flags, NULL));
    (*result)->size = region->size;
    return memory_share(*result, parent, region->origin);
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type buffer_create_type,
                         const void *buffer_create_info, cl_int *errcode_ret) {
    cl_mem part = NULL;
    cl_int status = create_sub_buffer(
        &part, buffer, flags, buffer_create_type == CL_BUFFER_CREATE_TYPE_REGION ? buffer_create_info : NULL);
    return handle_deliver(part, status, errcode_ret);
}

cl_int clRetainMemObject(cl_mem memobj) { return handle_retain(memobj, HANDLE_MEMORY); }

cl_int clReleaseMemObject(cl_mem memobj) { return handle_release(memobj, HANDLE_MEMORY); }

cl_int clSetMemObjectDestructorCallback(cl_mem memobj, void(CL_CALLBACK *pfn_notify)(cl_mem, void *),
                                        void *user_data) {
    return handle_add_farewell(memobj, HANDLE_MEMORY, (Farewell *)pfn_notify, user_data);
}

cl_int clGetMemObjectInfo(cl_mem memobj, cl_mem_info param_name, INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    CHECK(handle_check(memobj, HANDLE_MEMORY));
    switch (param_name) {
    case CL_MEM_TYPE: return REPLY(cl_mem_object_type, memobj->type);
    case CL_MEM_FLAGS: return REPLY(cl_mem_flags, memobj->flags);
    case CL_MEM_SIZE: return REPLY(size_t, memobj->size);
    case CL_MEM_HOST_PTR: return REPLY(void *, memobj->host);
    case CL_MEM_MAP_COUNT: return REPLY(cl_uint, memobj->map_count);
    case CL_MEM_REFERENCE_COUNT: return REPLY(cl_uint, memobj->handle.references);
    case CL_MEM_CONTEXT: return REPLY(cl_context, memobj->handle.context);
    case CL_MEM_ASSOCIATED_MEMOBJECT: return REPLY(cl_mem, memobj->parent);
    case CL_MEM_OFFSET: return REPLY(size_t, memobj->origin);
    case CL_MEM_USES_SVM_POINTER: return REPLY(cl_bool, CL_FALSE);
    case CL_MEM_PROPERTIES: return reply_bytes(reply, memobj->properties.items, memobj->properties.size);
    default: return CL_INVALID_VALUE;
    }
}

// All the devices of a context reach the one copy.
cl_int clEnqueueMigrateMemObjects(cl_command_queue command_queue, cl_uint num_mem_objects,
                                  const cl_mem *mem_objects, cl_mem_migration_flags flags, ORDER_PARAMETERS) {
    const Order *order = ORDER_OF(CL_COMMAND_MIGRATE_MEM_OBJECTS, CL_FALSE);
    CHECK(order_check(order));
    DEMAND(num_mem_objects && mem_objects &&
               flags <= (CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED),
           CL_INVALID_VALUE);
    for (cl_uint i = 0; i < num_mem_objects; i++) CHECK(order_check_memory(order, mem_objects[i], is_memory));
    return order_give(order, NULL);
}
