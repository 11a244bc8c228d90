// Commands, streams and events on a GPU.
#include "runtime/cuda_driver/cuda_driver.h"

DriverKernelNode minicc_gpu_describe_launch(const Launch *launch, void **pointers) {
    const MiniccKernel *kernel = launch->kernel;
    for (unsigned i = 0; i < kernel->parameter_count; i++)
        pointers[i] = launch->parameters + kernel->parameters[i].offset;
    pointers[kernel->parameter_count] = NULL;
    return (DriverKernelNode){launch->code,
                              launch->grid,
                              launch->block,
                              (unsigned)launch->shared_size,
                              kernel->parameter_count ? pointers : launch->arguments,
                              NULL};
}

DriverLaunch minicc_gpu_configure_launch(const Launch *launch, cudaStream_t stream) {
    return (DriverLaunch){launch->grid, launch->block,      (unsigned)launch->shared_size,
                          stream,       launch->attributes, launch->attribute_count};
}

// Whether it has an attribute that does more than permit the device to be quicker, and that a plain launch
// lacks.
static bool needs_attributes(const Launch *launch) {
    for (unsigned i = 0; i < launch->attribute_count; i++)
        if (event_of_attribute(&launch->attributes[i])) return true;
    return volume(launch->cluster) > 1;
}

static cudaError_t submit_launch(const Launch *launch, cudaStream_t stream) {
    void *pointers[launch->kernel->parameter_count + 1];
    DriverKernelNode node = minicc_gpu_describe_launch(launch, pointers);
    dim3 grid = node.grid, block = node.block;
    if (launch->attribute_count && (minicc_driver.cuLaunchKernelEx || needs_attributes(launch))) {
        DriverLaunch configuration = minicc_gpu_configure_launch(launch, stream);
        return CALL_IF_THERE(cuLaunchKernelEx, &configuration, node.function, node.parameters, NULL);
    }
    if (launch->cooperative)
        return minicc_driver.cuLaunchCooperativeKernel(node.function, grid.x, grid.y, grid.z, block.x,
                                                       block.y, block.z, node.shared_size, stream,
                                                       node.parameters);
    return minicc_driver.cuLaunchKernel(node.function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                        node.shared_size, stream, node.parameters, NULL);
}

static unsigned slice_length(unsigned rest) { return rest < MAX_GRID_HEIGHT ? rest : MAX_GRID_HEIGHT; }

static cudaError_t submit_slices(const Launch *whole, MiniccSlice *slice, cudaStream_t stream) {
    Launch part = *whole;
    for (unsigned z = 0; z < whole->grid.z; z += part.grid.z) {
        for (unsigned y = 0; y < whole->grid.y; y += part.grid.y) {
            part.grid.y = slice_length(whole->grid.y - y);
            part.grid.z = slice_length(whole->grid.z - z);
            slice->first_group[0] = y;
            slice->first_group[1] = z;
            TRY(submit_launch(&part, stream));
        }
    }
    return cudaSuccess;
}

static DriverCopyEnd describe_end(const Copy *copy, const CopyEnd *end, bool on_device) {
    if (end->array) {
        struct cudaPos at = end->position;
        return (DriverCopyEnd){
            .memory_type = DRIVER_ARRAY, .array = end->array, .x = at.x, .y = at.y, .z = at.z};
    }
    DriverCopyEnd result = {.pitch = end->pitch,
                            .rows = copy->extent.depth > 1 ? end->rows : copy->extent.height};
    if (on_device || copy->kind == cudaMemcpyDefault) {
        result.memory_type = on_device ? DRIVER_DEVICE : DRIVER_UNIFIED;
        result.device = address_of(end->pointer);
    } else {
        result.memory_type = DRIVER_HOST;
        result.host = end->pointer;
    }
    return result;
}

DriverCopy minicc_gpu_describe_copy(const Copy *copy) {
    return (DriverCopy){.from = describe_end(copy, &copy->from, copy_reads_device(copy)),
                        .to = describe_end(copy, &copy->to, copy_writes_device(copy)),
                        .extent = copy->extent};
}

static CopyEnd read_end(const DriverCopyEnd *end) {
    if (end->memory_type == DRIVER_ARRAY)
        return (CopyEnd){.array = end->array, .position = {end->x, end->y, end->z}};
    char *start = end->memory_type == DRIVER_HOST ? end->host : pointer_at(end->device);
    return (CopyEnd){.pointer = start + (end->z * end->rows + end->y) * end->pitch + end->x,
                     .pitch = end->pitch,
                     .rows = end->rows};
}

Copy minicc_gpu_read_copy(const DriverCopy *copy) {
    static const enum cudaMemcpyKind kinds[2][2] = {{cudaMemcpyDeviceToDevice, cudaMemcpyDeviceToHost},
                                                    {cudaMemcpyHostToDevice, cudaMemcpyHostToHost}};
    unsigned from = copy->from.memory_type, to = copy->to.memory_type;
    Copy result = {read_end(&copy->to), read_end(&copy->from), copy->extent,
                   from == DRIVER_UNIFIED || to == DRIVER_UNIFIED
                       ? cudaMemcpyDefault
                       : kinds[from == DRIVER_HOST][to == DRIVER_HOST]};
    // The driver may leave out the pitch of a single row.
    if (is_linear(&result))
        return copy_linear(result.to.pointer, result.from.pointer, copy->extent.width, result.kind);
    return result;
}

static cudaError_t submit_copy(const Copy *copy, cudaStream_t stream, bool blocking) {
    const Driver *driver = &minicc_driver;
    if (!is_linear(copy)) {
        DriverCopy box = minicc_gpu_describe_copy(copy);
        return blocking ? driver->cuMemcpy3D(&box) : driver->cuMemcpy3DAsync(&box, stream);
    }
    DriverAddress to = address_of(copy->to.pointer), from = address_of(copy->from.pointer);
    size_t size = copy->extent.width;
    switch (copy->kind) {
    case cudaMemcpyHostToDevice:
        return blocking ? driver->cuMemcpyHtoD(to, copy->from.pointer, size)
                        : driver->cuMemcpyHtoDAsync(to, copy->from.pointer, size, stream);
    case cudaMemcpyDeviceToHost:
        return blocking ? driver->cuMemcpyDtoH(copy->to.pointer, from, size)
                        : driver->cuMemcpyDtoHAsync(copy->to.pointer, from, size, stream);
    case cudaMemcpyDeviceToDevice:
        return blocking ? driver->cuMemcpyDtoD(to, from, size)
                        : driver->cuMemcpyDtoDAsync(to, from, size, stream);
    default:
        return blocking ? driver->cuMemcpy(to, from, size) : driver->cuMemcpyAsync(to, from, size, stream);
    }
}

// Only graphs have fills of wider elements.
static cudaError_t submit_fill(const struct cudaMemsetParams *fill, cudaStream_t stream, bool blocking) {
    const Driver *driver = &minicc_driver;
    DriverAddress target = address_of(fill->dst);
    unsigned char byte = (unsigned char)fill->value;
    if (fill->height == 1)
        return blocking ? driver->cuMemsetD8(target, byte, fill->width)
                        : driver->cuMemsetD8Async(target, byte, fill->width, stream);
    if (blocking) return driver->cuMemsetD2D8(target, fill->pitch, byte, fill->width, fill->height);
    return driver->cuMemsetD2D8Async(target, fill->pitch, byte, fill->width, fill->height, stream);
}

static cudaError_t submit(const Command *command, cudaStream_t stream) {
    switch (command->kind) {
    case COMMAND_LAUNCH: {
        MiniccSlice *slice = slice_of(&command->launch);
        return slice ? submit_slices(&command->launch, slice, stream)
                     : submit_launch(&command->launch, stream);
    }
    case COMMAND_COPY: return submit_copy(&command->copy, stream, command->blocking);
    case COMMAND_FILL: return submit_fill(&command->fill, stream, command->blocking);
    case COMMAND_HOST:
        return minicc_driver.cuLaunchHostFunc(stream, command->host.fn, command->host.userData);
    default: return cudaErrorInvalidValue;
    }
}

static cudaError_t event_record(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    return flags ? CALL_IF_THERE(cuEventRecordWithFlags, event, stream, flags)
                 : minicc_driver.cuEventRecord(event, stream);
}

void minicc_gpu_provide_streams(Backend *backend) {
    backend->submit = submit;
    backend->stream_create = minicc_driver.cuStreamCreateWithPriority;
    backend->stream_destroy = minicc_driver.cuStreamDestroy;
    backend->stream_synchronize = minicc_driver.cuStreamSynchronize;
    backend->stream_query = minicc_driver.cuStreamQuery;
    backend->stream_wait = minicc_driver.cuStreamWaitEvent;
    backend->stream_callback = minicc_driver.cuStreamAddCallback;
    backend->stream_flags = minicc_driver.cuStreamGetFlags;
    backend->stream_priority = minicc_driver.cuStreamGetPriority;
    backend->stream_id = minicc_driver.cuStreamGetId;
    backend->stream_device = minicc_gpu_stream_device;
    backend->get_stream_attribute = minicc_driver.cuStreamGetAttribute;
    backend->set_stream_attribute = minicc_driver.cuStreamSetAttribute;
    backend->copy_stream_attributes = minicc_driver.cuStreamCopyAttributes;
    backend->priority_range = minicc_driver.cuCtxGetStreamPriorityRange;
    backend->event_create = minicc_driver.cuEventCreate;
    backend->event_destroy = minicc_driver.cuEventDestroy;
    backend->event_record = event_record;
    backend->event_synchronize = minicc_driver.cuEventSynchronize;
    backend->event_query = minicc_driver.cuEventQuery;
    backend->event_elapsed = minicc_driver.cuEventElapsedTime;
}
