// Launching kernels. Limits are checked here, so that both devices refuse the same launches the same way.
#include "runtime/core/core.h"

#include <limits.h>
#include <string.h>

enum { MAX_BLOCK_DEPTH = 64, LOCAL_ALIGNMENT = 128 };

static bool fits(dim3 size, unsigned width, unsigned height, unsigned depth) {
    return size.x >= 1 && size.x <= width && size.y >= 1 && size.y <= height && size.z >= 1 &&
           size.z <= depth;
}

static bool shape_is_allowed(const Launch *launch, unsigned grid_height) {
    const MiniccKernel *kernel = launch->kernel;
    const unsigned *required = kernel->required_block;
    dim3 block = launch->block;
    if (!fits(launch->grid, INT_MAX, grid_height, grid_height)) return false;
    if (!fits(block, MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_DEPTH)) return false;
    if (required[0] && (block.x != required[0] || block.y != required[1] || block.z != required[2]))
        return false;
    unsigned threads = block.x * block.y * block.z;
    return threads <= MAX_BLOCK_THREADS && (!kernel->max_threads || threads <= kernel->max_threads);
}

static unsigned dimensions_used(const Launch *launch) {
    if (launch->grid.z > 1 || launch->block.z > 1) return 3;
    return launch->grid.y > 1 || launch->block.y > 1 ? 2 : 1;
}

static cudaError_t pack_local(Launch *launch, char *slot, const void *argument) {
    size_t size, offset = round_up(launch->shared_size, LOCAL_ALIGNMENT);
    memcpy(&size, argument, sizeof size);
    if (size > INT_MAX) return cudaErrorInvalidConfiguration;
    memcpy(slot, &offset, sizeof offset);
    launch->shared_size = offset + size;
    return cudaSuccess;
}

static cudaError_t pack_parameters(Launch *launch, void **arguments) {
    for (unsigned i = 0; i < launch->kernel->parameter_count; i++) {
        const MiniccParameter *parameter = &launch->kernel->parameters[i];
        launch->parameters_size = (size_t)parameter->offset + parameter->size;
        if (launch->parameters_size > MAX_PARAMETER_BYTES) return cudaErrorInvalidValue;
        char *slot = launch->parameters + parameter->offset;
        if (parameter->kind == MINICC_PARAMETER_RANGE)
            memcpy(slot, &launch->range, sizeof launch->range);
        else if (parameter->kind == MINICC_PARAMETER_SLICE)
            *slice_of(launch) = (MiniccSlice){launch->range, .group_count = {launch->grid.y, launch->grid.z}};
        else if (!arguments || !arguments[i])
            return cudaErrorInvalidValue;
        else if (parameter->kind == MINICC_PARAMETER_LOCAL)
            TRY(pack_local(launch, slot, arguments[i]));
        else
            memcpy(slot, arguments[i], parameter->size);
    }
    return cudaSuccess;
}

// The program may have raised the limit through the driver API.
static bool allows_shared_size(const Symbol *symbol, const Binding *binding, size_t size) {
    struct cudaFuncAttributes now;
    return size <= (size_t)binding->settings.max_shared_size ||
           (minicc_backend.describe_kernel(&now, symbol, binding) == cudaSuccess &&
            size <= (size_t)now.maxDynamicSharedSizeBytes);
}

cudaError_t minicc_prepare_launch(Launch *launch, const void *handle, void **arguments,
                                  ParameterBuffer *buffer) {
    const Symbol *symbol;
    Binding binding;
    TRY(minicc_find_kernel(handle, &symbol, &binding));
    launch->handle = handle;
    launch->kernel = symbol->kernel;
    launch->code = binding.address;
    launch->settings = binding.settings;
    launch->parameters = buffer->bytes;
    launch->arguments = arguments;
    launch->find_cpu_state = symbol->image ? symbol->image->find_cpu_state : NULL;
    unsigned grid_height = launch->range.dimensions && slice_of(launch) ? INT_MAX : MAX_GRID_HEIGHT;
    if (!launch->range.dimensions) launch->range.dimensions = dimensions_used(launch);
    if (!shape_is_allowed(launch, grid_height) || launch->shared_size > INT_MAX)
        return cudaErrorInvalidConfiguration;
    TRY(pack_parameters(launch, arguments));
    return allows_shared_size(symbol, &binding, launch->shared_size) ? cudaSuccess
                                                                     : cudaErrorInvalidConfiguration;
}

static cudaError_t submit(Launch launch, const void *handle, void **arguments, cudaStream_t stream) {
    ParameterBuffer buffer;
    Command command = {.kind = COMMAND_LAUNCH, .launch = launch};
    TRY(minicc_prepare_launch(&command.launch, handle, arguments, &buffer));
    return minicc_backend.submit(&command, stream);
}

cudaError_t cudaLaunchKernel(const void *handle, dim3 grid, dim3 block, void **arguments, size_t shared_size,
                             cudaStream_t stream) {
    Launch launch = {.grid = grid, .block = block, .shared_size = shared_size};
    return ON_DEVICE(submit(launch, handle, arguments, stream));
}

cudaError_t cudaLaunchCooperativeKernel(const void *handle, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_size, cudaStream_t stream) {
    Launch launch = {.grid = grid, .block = block, .shared_size = shared_size, .cooperative = true};
    return ON_DEVICE(submit(launch, handle, arguments, stream));
}

cudaError_t minicc_apply_attribute(Launch *launch, cudaLaunchAttributeID id,
                                   const cudaLaunchAttributeValue *value) {
    if (id > cudaLaunchAttributeNvlinkUtilCentricScheduling) return cudaErrorInvalidValue;
    if (id == cudaLaunchAttributeCooperative) launch->cooperative = value->cooperative;
    if (id == cudaLaunchAttributeClusterDimension)
        launch->cluster = (dim3){value->clusterDim.x, value->clusterDim.y, value->clusterDim.z};
    return cudaSuccess;
}

cudaError_t minicc_configure_launch(Launch *launch, const cudaLaunchConfig_t *config) {
    if (!config || (!config->attrs && config->numAttrs)) return cudaErrorInvalidValue;
    *launch = (Launch){.grid = config->gridDim,
                       .block = config->blockDim,
                       .shared_size = config->dynamicSmemBytes,
                       .attributes = config->attrs,
                       .attribute_count = config->numAttrs};
    for (unsigned i = 0; i < config->numAttrs; i++)
        TRY(minicc_apply_attribute(launch, config->attrs[i].id, &config->attrs[i].val));
    return cudaSuccess;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *handle, void **arguments) {
    Launch launch;
    TRY(minicc_record(minicc_configure_launch(&launch, config)));
    return ON_DEVICE(submit(launch, handle, arguments, config->stream));
}

int __minicc_launch_range_v1(const void *handle, const unsigned grid[3], const unsigned block[3],
                             const MiniccRange *range, void **arguments, void *stream) {
    REQUIRE(range->dimensions >= 1 && range->dimensions <= 3);
    Launch launch = {
        .grid = {grid[0], grid[1], grid[2]}, .block = {block[0], block[1], block[2]}, .range = *range};
    return ON_DEVICE(submit(launch, handle, arguments, stream));
}

// A launch's arguments may themselves launch, so configurations form a stack. An argument that throws leaves
// its configuration behind for ever; the stack is a ring, in which such leftovers are overwritten.
enum { CONFIGURATION_DEPTH = 32 };

typedef struct Configuration {
    dim3 grid, block;
    size_t shared_size;
    cudaStream_t stream;
} Configuration;

static _Thread_local struct {
    Configuration ring[CONFIGURATION_DEPTH];
    unsigned top, count;
} pending;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_size, cudaStream_t stream) {
    pending.ring[pending.top++ % CONFIGURATION_DEPTH] = (Configuration){grid, block, shared_size, stream};
    if (pending.count < CONFIGURATION_DEPTH) pending.count++;
    return 0;
}

// nvcc's stubs call this.
cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_size, cudaStream_t *stream);
cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_size, cudaStream_t *stream) {
    if (!pending.count) return minicc_record(cudaErrorMissingConfiguration);
    pending.count--;
    const Configuration *given = &pending.ring[--pending.top % CONFIGURATION_DEPTH];
    *grid = given->grid;
    *block = given->block;
    *shared_size = given->shared_size;
    *stream = given->stream;
    return cudaSuccess;
}

void __minicc_launch_v1(const void *handle, void **arguments) {
    Configuration given = {0};
    if (__cudaPopCallConfiguration(&given.grid, &given.block, &given.shared_size, &given.stream) ==
        cudaSuccess)
        cudaLaunchKernel(handle, given.grid, given.block, arguments, given.shared_size, given.stream);
}
