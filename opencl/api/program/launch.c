// Running kernels (OpenCL 5.10).
#include "opencl/api/memory/memory.h"
#include "opencl/api/program/program.h"

#include <limits.h>

enum { PREFERRED_GROUP_SIZE = 256, GROUPS_PER_UNIT = 4, MOST_PARTS = 1 << 3 };

typedef struct LaunchTask {
    Task task;
    const Function *function;
    unsigned dimensions;
    MiniccWholeRange whole;
    MiniccWholeRange parts[MOST_PARTS]; // which the CPU reads while it runs
    size_t local_size, values_size;
    _Alignas(MiniccSlice) char values[];
} LaunchTask;

// Along each axis a part has either all the full groups, or by its bit in `number` the smaller last one.
static cudaError_t submit_part(LaunchTask *task, unsigned number, cl_command_queue queue) {
    MiniccWholeRange *part = &task->parts[number];
    MiniccRange range = {.dimensions = task->dimensions};
    unsigned grid[3], block[3];
    *part = task->whole;
    for (int axis = 0; axis < 3; axis++) {
        size_t size = part->group_size[axis], full_count = part->size[axis] / size;
        bool is_last = number >> axis & 1;
        part->first_group[axis] = is_last ? full_count : 0;
        range.offset[axis] = part->offset[axis] + part->first_group[axis] * size;
        grid[axis] = is_last ? 1 : (unsigned)full_count;
        block[axis] = (unsigned)(is_last ? part->size[axis] % size : size);
        if (!grid[axis] || !block[axis]) return cudaSuccess;
    }
    Command command = {COMMAND_LAUNCH, .launch = {.kernel = task->function->kernel,
                                                  .code = task->function->code,
                                                  .find_cpu_state = cpu_thread_state,
                                                  .grid = {grid[0], grid[1], grid[2]},
                                                  .block = {block[0], block[1], block[2]},
                                                  .shared_size = task->local_size,
                                                  .parameters = task->values,
                                                  .parameters_size = task->values_size,
                                                  .range = range,
                                                  .whole_range = part}};
    MiniccSlice *slice = slice_of(&command.launch);
    *slice = (MiniccSlice){range, .group_count = {grid[1], grid[2]}};
    memcpy(slice + 1, part, sizeof *part);
    return queue_submit(queue, &command);
}

static cudaError_t submit_launch(Task *task, cl_command_queue queue) {
    for (unsigned number = 0; number < MOST_PARTS; number++)
        TRY(submit_part((LaunchTask *)task, number, queue));
    return cudaSuccess;
}

// ---- The range ----

typedef struct GivenRange {
    cl_uint dimensions;
    const size_t *offset, *size, *group_size;
} GivenRange;

static size_t axis_limit(int axis) { return axis == 2 ? DRIVER_GROUP_DEPTH : MAX_BLOCK_THREADS; }

// The largest divisor that is whole warps, or failing that any.
static size_t choose_divisor(size_t number, size_t limit) {
    for (size_t size = limit / WARP_SIZE * WARP_SIZE; size; size -= WARP_SIZE)
        if (number % size == 0) return size;
    while (number % limit) limit--;
    return limit;
}

// A small range gets small groups, so that every compute unit has some.
static void choose_group(MiniccWholeRange *whole, const Function *function, cl_device_id device) {
    double share = (double)whole->size[0] * (double)whole->size[1] * (double)whole->size[2] /
                   (GROUPS_PER_UNIT * device->compute_units);
    size_t room = share > PREFERRED_GROUP_SIZE ? PREFERRED_GROUP_SIZE
                  : share > WARP_SIZE          ? (size_t)share
                                               : WARP_SIZE;
    if (room > function->largest_group) room = function->largest_group;
    for (int axis = 0; axis < 3; axis++) {
        whole->group_size[axis] =
            choose_divisor(whole->size[axis], room < axis_limit(axis) ? room : axis_limit(axis));
        room /= whole->group_size[axis];
    }
}

static cl_int take_group(MiniccWholeRange *whole, const GivenRange *given, const Function *function,
                         bool may_be_uneven) {
    const unsigned *required = function->kernel->required_block;
    size_t work_items = 1;
    for (int axis = 0; axis < 3; axis++) {
        size_t size = !given->group_size              ? required[axis]
                      : axis < (int)given->dimensions ? given->group_size[axis]
                                                      : 1;
        DEMAND(size && (!required[0] || size == required[axis]), CL_INVALID_WORK_GROUP_SIZE);
        DEMAND(size <= axis_limit(axis), CL_INVALID_WORK_ITEM_SIZE);
        DEMAND(may_be_uneven || whole->size[axis] % size == 0, CL_INVALID_WORK_GROUP_SIZE);
        work_items *= whole->group_size[axis] = size;
    }
    return work_items <= function->largest_group ? CL_SUCCESS : CL_INVALID_WORK_GROUP_SIZE;
}

static cl_int take_range(LaunchTask *task, const GivenRange *given, const Executable *executable) {
    MiniccWholeRange *whole = &task->whole;
    DEMAND(given->dimensions >= 1 && given->dimensions <= 3, CL_INVALID_WORK_DIMENSION);
    task->dimensions = given->dimensions;
    for (cl_uint axis = 0; axis < 3; axis++) {
        bool is_given = axis < given->dimensions;
        whole->size[axis] = !given->size ? 0 : is_given ? given->size[axis] : 1;
        whole->offset[axis] = is_given && given->offset ? given->offset[axis] : 0;
        DEMAND(whole->offset[axis] <= SIZE_MAX - whole->size[axis], CL_INVALID_GLOBAL_OFFSET);
    }
    if (given->group_size || task->function->kernel->required_block[0])
        CHECK(take_group(whole, given, task->function, executable->has_uneven_groups));
    else
        choose_group(whole, task->function, executable->device);
    for (int axis = 0; axis < 3; axis++) {
        whole->group_count[axis] =
            whole->size[axis] / whole->group_size[axis] + (whole->size[axis] % whole->group_size[axis] != 0);
        DEMAND(whole->group_count[axis] <= INT_MAX, CL_INVALID_GLOBAL_WORK_SIZE);
    }
    return CL_SUCCESS;
}

// ---- The arguments ----

// The lock must be held.
static cl_int take_arguments(LaunchTask *task, cl_kernel kernel) {
    memcpy(task->values, kernel->values, task->values_size = kernel->values_size);
    for (cl_uint i = 0; i < kernel_argument_count(kernel); i++) {
        cl_mem memory = kernel->arguments[i].memory;
        bool is_of_image = kernel_parameters(kernel)[i].kind == ARGUMENT_IMAGE;
        DEMAND(kernel->arguments[i].is_set, CL_INVALID_KERNEL_ARGS);
        if (!memory) continue;
        DEMAND((is_of_image ? is_image : is_buffer)(memory), CL_INVALID_KERNEL_ARGS);
        task_hold(&task->task, memory);
        const void *address = is_of_image ? memory->device_descriptor : memory->storage;
        memcpy(task->values + task->function->kernel->parameters[i].offset, (const void *)&address,
               sizeof address);
    }
    task->local_size = kernel_place_locals(kernel, task->values);
    return task->local_size + task->function->local_size <= DRIVER_LOCAL_SIZE ? CL_SUCCESS
                                                                              : CL_OUT_OF_RESOURCES;
}

static cl_int launch(const Order *order, cl_kernel kernel, GivenRange range) {
    CHECK(order_check(order));
    CHECK(handle_check(kernel, HANDLE_KERNEL));
    DEMAND(kernel->handle.context == order->queue->handle.context, CL_INVALID_CONTEXT);
    int position = device_position(&kernel->program->devices, order->queue->device);
    DEMAND(position >= 0 && kernel->functions[position], CL_INVALID_PROGRAM_EXECUTABLE);
    Executable *executable = kernel->program->builds[position].executable;
    LaunchTask *task = task_create(sizeof *task + kernel->values_size, submit_launch,
                                   (size_t)kernel_argument_count(kernel) + 1);
    DEMAND(task, CL_OUT_OF_HOST_MEMORY);
    task->function = kernel->functions[position];
    task_hold(&task->task, executable);
    lock_driver();
    cl_int status = take_arguments(task, kernel);
    unlock_driver();
    if (status == CL_SUCCESS) status = take_range(task, &range, executable);
    if (status == CL_SUCCESS) return order_give(order, &task->task);
    task_destroy(&task->task);
    return status;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, ORDER_PARAMETERS) {
    return launch(ORDER_OF(CL_COMMAND_NDRANGE_KERNEL, CL_FALSE), kernel,
                  (GivenRange){work_dim, global_work_offset, global_work_size, local_work_size});
}

cl_int clEnqueueTask(cl_command_queue command_queue, cl_kernel kernel, ORDER_PARAMETERS) {
    const size_t one = 1;
    return launch(ORDER_OF(CL_COMMAND_TASK, CL_FALSE), kernel, (GivenRange){1, NULL, &one, &one});
}
