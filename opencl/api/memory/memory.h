// Buffers, images and samplers.
#pragma once

#include "opencl/api/api.h"
#include "runtime/include/minicc/opencl_image.h"

enum {
    KERNEL_ACCESS = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY,
    HOST_ACCESS = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
    HOST_POINTER_USE = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR,
};

struct _cl_mem {
    Handle handle;
    cl_mem_object_type type;
    cl_mem_flags flags;
    Properties properties;
    size_t size;
    char *storage; // as the context's devices reach it
    char *host;    // the program's memory, with CL_MEM_USE_HOST_PTR
    char *mirror;  // the driver's for maps, once the first needs it
    cl_mem parent; // of a sub-buffer or an image of a buffer
    size_t origin; // in that
    struct Mapping *mappings;
    atomic_uint map_count;

    // An image's coordinates count texels, then rows or a 1D array's layers, then slices or layers.
    cl_image_format format;
    cl_image_desc shape;
    size_t texel_size, extent[3], steps[3];
    MiniccImageDescriptor descriptor;
    void *device_descriptor; // a kernel's argument
};

struct _cl_sampler {
    Handle handle;
    Properties properties;
    cl_bool is_normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
};

static inline bool is_memory(cl_mem memory) { return handle_is(memory, HANDLE_MEMORY); }
static inline bool is_buffer(cl_mem memory) {
    return is_memory(memory) && memory->type == CL_MEM_OBJECT_BUFFER;
}
static inline bool is_image(cl_mem memory) {
    return is_memory(memory) && memory->type != CL_MEM_OBJECT_BUFFER;
}

static inline bool is_image_type(cl_mem_object_type type) {
    return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

// ---- object.c ----

cl_int memory_check_flags(cl_mem_flags flags);
// Checks what buffers and images have in common, and gives one with no storage.
cl_int memory_create(cl_mem *result, cl_context context, const cl_mem_properties *properties,
                     cl_mem_flags flags, void *host);
// Once it has its size. The host's memory may be shorter, by the padding after an image's last row.
cl_int memory_allocate(cl_mem memory, void *host, size_t host_size);
cl_int memory_share(cl_mem memory, cl_mem parent, size_t origin);
bool context_can_allocate(cl_context context, size_t size);
void *context_allocate(cl_context context, size_t size, MemoryKind kind);
// Waits for no queue. The device's memory must be new.
cl_int context_upload(cl_context context, void *to, const void *from, size_t size);

// ---- box.c: copies and fills of up to three dimensions ----

typedef struct BoxEnd {
    cl_mem memory; // null for the host's
    char *start;
    size_t row_pitch, slice_pitch;
} BoxEnd;

typedef struct Box {
    BoxEnd to, from;
    size_t extent[3]; // in bytes, rows and slices
} Box;

// Each gives CL_INVALID_VALUE for what lies outside the object.
cl_int end_in_buffer(BoxEnd *end, cl_mem buffer, size_t offset, size_t size);
cl_int end_in_image(BoxEnd *end, size_t extent[3], cl_mem image, const size_t *origin, const size_t *region);
// From the first byte to the last; SIZE_MAX if that is too many to count.
size_t box_span(const BoxEnd *end, const size_t extent[3]);
cl_int order_check_memory(const Order *order, cl_mem memory, bool (*is_suitable)(cl_mem));
// These check the host's access too.
cl_int give_copy(const Order *order, const Box *box);
cl_int give_fill(const Order *order, const Box *box, const void *pattern, size_t pattern_size);
// For a map, whose access is checked apart. A box that is its own source costs nothing.
cl_int give_unchecked_copy(const Order *order, const Box *box);
cl_int check_host_access(cl_mem memory, bool reads, bool writes);

// ---- map.c ----

void memory_forget_mappings(cl_mem memory);

// ---- format.c ----

cl_int image_check_format(const cl_image_format *format, cl_mem_object_type type);

// ---- sampler.c ----

unsigned sampler_bits(cl_sampler sampler); // as a kernel has it
