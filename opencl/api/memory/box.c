// Every read, write, copy and fill is of a box, and becomes copies of the back end's.
#include "opencl/api/memory/memory.h"

enum { LONGEST_PATTERN = 128 };

typedef struct BoxTask {
    Task task;
    Box box;
    size_t pattern_size;
    char pattern[LONGEST_PATTERN];
} BoxTask;

static bool is_within(size_t start, size_t length, size_t whole) {
    return start <= whole && length <= whole - start;
}

cl_int end_in_buffer(BoxEnd *end, cl_mem buffer, size_t offset, size_t size) {
    DEMAND(is_within(offset, size, buffer->size), CL_INVALID_VALUE);
    end->memory = buffer;
    end->start = buffer->storage + offset;
    return CL_SUCCESS;
}

cl_int end_in_image(BoxEnd *end, size_t extent[3], cl_mem image, const size_t *origin, const size_t *region) {
    DEMAND(origin && region, CL_INVALID_VALUE);
    *end = (BoxEnd){image, image->storage, image->steps[1], image->steps[2]};
    for (int axis = 0; axis < 3; axis++) {
        DEMAND(region[axis] && is_within(origin[axis], region[axis], image->extent[axis]), CL_INVALID_VALUE);
        end->start += origin[axis] * image->steps[axis];
        extent[axis] = region[axis] * (axis ? 1 : image->texel_size);
    }
    return CL_SUCCESS;
}

size_t box_span(const BoxEnd *end, const size_t extent[3]) {
    size_t rows, slices, span;
    bool overflows = __builtin_mul_overflow(extent[1] - 1, end->row_pitch, &rows) ||
                     __builtin_mul_overflow(extent[2] - 1, end->slice_pitch, &slices) ||
                     __builtin_add_overflow(rows, slices, &span) ||
                     __builtin_add_overflow(span, extent[0], &span);
    return overflows ? SIZE_MAX : span;
}

cl_int order_check_memory(const Order *order, cl_mem memory, bool (*is_suitable)(cl_mem)) {
    CHECK(order_check(order));
    DEMAND(is_suitable(memory), CL_INVALID_MEM_OBJECT);
    DEMAND(memory->handle.context == order->queue->handle.context, CL_INVALID_CONTEXT);
    return CL_SUCCESS;
}

cl_int check_host_access(cl_mem memory, bool reads, bool writes) {
    cl_mem_flags forbidding = (reads ? CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS : 0) |
                              (writes ? CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS : 0);
    return memory->flags & forbidding ? CL_INVALID_OPERATION : CL_SUCCESS;
}

// To the CPU's back end, the driver's memory is the host's.
static enum cudaMemcpyKind direction_of(cl_command_queue queue, const Box *box) {
    if (!is_gpu(queue->device)) return cudaMemcpyHostToHost;
    if (!box->from.memory) return cudaMemcpyHostToDevice;
    return box->to.memory ? cudaMemcpyDeviceToDevice : cudaMemcpyDeviceToHost;
}

// A slice at a time, since a back end's slices are whole rows apart and OpenCL's needn't be.
static cudaError_t submit_box(cl_command_queue queue, const Box *box) {
    size_t width = box->extent[0], rows = box->extent[1];
    Command command = {
        COMMAND_COPY,
        .copy = {.to = {box->to.start, rows > 1 ? box->to.row_pitch : width, .rows = rows},
                 .from = {box->from.start, rows > 1 ? box->from.row_pitch : width, .rows = rows},
                 .extent = {width, rows, 1},
                 .kind = direction_of(queue, box)}};
    for (size_t slice = 0; slice < box->extent[2]; slice++) {
        command.copy.to.pointer = box->to.start + slice * box->to.slice_pitch;
        command.copy.from.pointer = box->from.start + slice * box->from.slice_pitch;
        TRY(queue_submit(queue, &command));
    }
    return cudaSuccess;
}

static cudaError_t submit_copy(Task *task, cl_command_queue queue) {
    const Box *box = &((BoxTask *)task)->box;
    return box->to.start == box->from.start || !box->extent[0] ? cudaSuccess : submit_box(queue, box);
}

// Writes the pattern once, and doubles what has been written along each axis in turn.
static cudaError_t submit_fill(Task *task, cl_command_queue queue) {
    BoxTask *fill = (BoxTask *)task;
    const BoxEnd *target = &fill->box.to;
    const size_t steps[] = {1, target->row_pitch, target->slice_pitch};
    Box done = {*target, {.start = fill->pattern}, {fill->pattern_size, 1, 1}};
    if (!fill->box.extent[0]) return cudaSuccess;
    TRY(submit_box(queue, &done));
    done.from = *target;
    for (int axis = 0; axis < 3; axis++) {
        for (size_t rest; (rest = fill->box.extent[axis] - done.extent[axis]);) {
            Box next = done;
            next.to.start += done.extent[axis] * steps[axis];
            if (rest < next.extent[axis]) next.extent[axis] = rest;
            TRY(submit_box(queue, &next));
            done.extent[axis] += next.extent[axis];
        }
    }
    return cudaSuccess;
}

static BoxTask *create_task(const Box *box, cudaError_t (*submit)(Task *, cl_command_queue)) {
    BoxTask *task = task_create(sizeof *task, submit, 2);
    if (!task) return NULL;
    task->box = *box;
    if (box->to.memory) task_hold(&task->task, box->to.memory);
    if (box->from.memory) task_hold(&task->task, box->from.memory);
    return task;
}

cl_int give_unchecked_copy(const Order *order, const Box *box) {
    BoxTask *task = create_task(box, submit_copy);
    DEMAND(task, CL_OUT_OF_HOST_MEMORY);
    return order_give(order, &task->task);
}

// The rows of each end lie in rising order, so one walk along both finds any two that meet.
static bool overlaps(const Box *box) {
    const BoxEnd *to = &box->to, *from = &box->from;
    if (to->start >= from->start + box_span(from, box->extent) ||
        from->start >= to->start + box_span(to, box->extent))
        return false;
    size_t row_count = box->extent[1] * box->extent[2], width = box->extent[0], height = box->extent[1];
    for (size_t read = 0, written = 0; read < row_count && written < row_count;) {
        const char *source =
            from->start + read / height * from->slice_pitch + read % height * from->row_pitch;
        const char *target =
            to->start + written / height * to->slice_pitch + written % height * to->row_pitch;
        if (source < target + width && target < source + width) return true;
        ++*(source < target ? &read : &written);
    }
    return false;
}

cl_int give_copy(const Order *order, const Box *box) {
    if (!box->to.memory) CHECK(check_host_access(box->from.memory, true, false));
    if (!box->from.memory) CHECK(check_host_access(box->to.memory, false, true));
    DEMAND(!box->to.memory || !box->from.memory || !overlaps(box), CL_MEM_COPY_OVERLAP);
    return give_unchecked_copy(order, box);
}

cl_int give_fill(const Order *order, const Box *box, const void *pattern, size_t pattern_size) {
    DEMAND(pattern_size <= LONGEST_PATTERN, CL_INVALID_VALUE);
    BoxTask *task = create_task(box, submit_fill);
    DEMAND(task, CL_OUT_OF_HOST_MEMORY);
    memcpy(task->pattern, pattern, task->pattern_size = pattern_size);
    return order_give(order, &task->task);
}
