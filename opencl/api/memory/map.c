// Mapping buffers and images (OpenCL 5.2.4, 5.3.6 and 5.5.2). The host sees an object in the same layout as
// kernels do: in the program's own memory, in the storage itself if it can reach that, or else in a mirror.
#include "opencl/api/memory/memory.h"

typedef struct Mapping {
    struct Mapping *next;
    Box box; // to the host
    bool writes;
} Mapping;

void memory_forget_mappings(cl_mem memory) {
    for (Mapping *mapping; (mapping = memory->mappings); free(mapping)) memory->mappings = mapping->next;
}

static char *mirror_of(cl_mem memory) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!memory->mirror)
        memory->mirror = context_allocate(memory->handle.context, memory->size, MEMORY_PINNED);
    char *mirror = memory->mirror;
    pthread_mutex_unlock(&lock);
    return mirror;
}

// Null if memory is short.
static char *view_of(cl_mem memory) {
    cl_context context = memory->handle.context;
    if (memory->host) return memory->host;
    return is_gpu(context->allocator) && context->memory_kind == MEMORY_DEVICE ? mirror_of(memory)
                                                                               : memory->storage;
}

static void add_mapping(cl_mem memory, Mapping *mapping) {
    lock_driver();
    mapping->next = memory->mappings;
    memory->mappings = mapping;
    memory->map_count++;
    unlock_driver();
}

// Of several at one address, one that only reads goes first, so that none that writes is ended too early.
static Mapping *take_mapping(cl_mem memory, const void *pointer) {
    Mapping **found = NULL;
    lock_driver();
    for (Mapping **link = &memory->mappings; *link; link = &(*link)->next)
        if ((*link)->box.to.start == pointer && (!found || !(*link)->writes)) found = link;
    Mapping *mapping = found ? *found : NULL;
    if (mapping) {
        *found = mapping->next;
        memory->map_count--;
    }
    unlock_driver();
    return mapping;
}

// The box has its source and its extent.
static cl_int map(const Order *order, Box *box, cl_map_flags flags) {
    cl_mem memory = box->from.memory;
    bool discards = flags == CL_MAP_WRITE_INVALIDATE_REGION, writes = flags != CL_MAP_READ;
    DEMAND(discards || flags <= (CL_MAP_READ | CL_MAP_WRITE), CL_INVALID_VALUE);
    CHECK(check_host_access(memory, flags & CL_MAP_READ, writes && flags));
    char *view = view_of(memory);
    DEMAND(view, CL_MAP_FAILURE);
    box->to = (BoxEnd){NULL, view + (box->from.start - memory->storage), box->from.row_pitch,
                       box->from.slice_pitch};
    Mapping *mapping = malloc(sizeof *mapping);
    DEMAND(mapping, CL_OUT_OF_HOST_MEMORY);
    *mapping = (Mapping){.box = *box, .writes = writes};
    cl_int status = discards ? order_give(order, NULL) : give_unchecked_copy(order, box);
    if (status == CL_SUCCESS)
        add_mapping(memory, mapping);
    else
        free(mapping);
    return status;
}

static void *deliver_pointer(const Box *box, cl_int status, cl_int *status_result) {
    if (status_result) *status_result = status;
    return status == CL_SUCCESS ? box->to.start : NULL;
}

void *clEnqueueMapBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map,
                         cl_map_flags map_flags, size_t offset, size_t size, ORDER_PARAMETERS,
                         cl_int *errcode_ret) {
    const Order *order = ORDER_OF(CL_COMMAND_MAP_BUFFER, blocking_map);
    Box box = {.extent = {size, 1, 1}};
    cl_int status = order_check_memory(order, buffer, is_buffer);
    if (status == CL_SUCCESS)
        status = size ? end_in_buffer(&box.from, buffer, offset, size) : CL_INVALID_VALUE;
    if (status == CL_SUCCESS) status = map(order, &box, map_flags);
    return deliver_pointer(&box, status, errcode_ret);
}

static cl_int give_pitches(cl_mem image, size_t *row_pitch, size_t *slice_pitch) {
    DEMAND(row_pitch && (slice_pitch || !image->shape.image_slice_pitch), CL_INVALID_VALUE);
    *row_pitch = image->shape.image_row_pitch;
    if (slice_pitch) *slice_pitch = image->shape.image_slice_pitch;
    return CL_SUCCESS;
}

void *clEnqueueMapImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_map,
                        cl_map_flags map_flags, const size_t *origin, const size_t *region,
                        size_t *image_row_pitch, size_t *image_slice_pitch, ORDER_PARAMETERS,
                        cl_int *errcode_ret) {
    const Order *order = ORDER_OF(CL_COMMAND_MAP_IMAGE, blocking_map);
    Box box = {0};
    cl_int status = order_check_memory(order, image, is_image);
    if (status == CL_SUCCESS) status = end_in_image(&box.from, box.extent, image, origin, region);
    if (status == CL_SUCCESS) status = give_pitches(image, image_row_pitch, image_slice_pitch);
    if (status == CL_SUCCESS) status = map(order, &box, map_flags);
    return deliver_pointer(&box, status, errcode_ret);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue command_queue, cl_mem memobj, void *mapped_ptr,
                               ORDER_PARAMETERS) {
    const Order *order = ORDER_OF(CL_COMMAND_UNMAP_MEM_OBJECT, CL_FALSE);
    CHECK(order_check_memory(order, memobj, is_memory));
    Mapping *mapping = take_mapping(memobj, mapped_ptr);
    DEMAND(mapping, CL_INVALID_VALUE);
    Box back = mapping->box;
    back.to = mapping->box.from;
    if (mapping->writes) back.from = mapping->box.to;
    free(mapping);
    return give_unchecked_copy(order, &back);
}
