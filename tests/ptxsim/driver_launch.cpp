// Kernels: their attributes and their launches.
#include "driver_module.h"

namespace {

std::vector<u8> pack_arguments(const Kernel &kernel, void **arguments, void **extra) {
    std::vector<u8> bytes(kernel.parameter_size, JUNK);
    if (extra) { // CU_LAUNCH_PARAM_BUFFER_POINTER is 1, and CU_LAUNCH_PARAM_BUFFER_SIZE 2
        void *values[3] = {};
        for (; extra[0]; extra += 2) require(u64(extra[0]) <= 2), values[u64(extra[0])] = extra[1];
        require(!arguments && values[1] && values[2] && *(size_t *)values[2] >= bytes.size());
        std::copy_n((u8 *)values[1], bytes.size(), bytes.begin());
        return bytes;
    }
    for (const Variable *parameter : kernel.function.routine.parameters) {
        require(arguments && *arguments);
        memcpy(&bytes[parameter->address - PARAM_BASE], *arguments++, parameter->size);
    }
    return bytes;
}

void launch_kernel(const KernelParameters &p, Stream *stream, bool cooperative) {
    require_same_owner(lookup(p.kernel), stream_of(stream).owner);
    submit(stream, launch_command(p, cooperative));
}

} // namespace

Command launch_command(const KernelParameters &p, bool cooperative) {
    Kernel &kernel = *lookup(p.kernel).kernel;
    const Routine &routine = kernel.function.routine;
    require(p.grid.x && p.grid.y && p.grid.z && p.grid.x <= INT32_MAX && p.grid.y <= 65535 &&
            p.grid.z <= 65535);
    require(p.block.x <= 1024 && p.block.y <= 1024 && p.block.z <= 64);
    require(p.block.count() && p.block.count() <= routine.max_threads);
    require(routine.required_block.empty() ||
            routine.required_block == std::vector<u32>{p.block.x, p.block.y, p.block.z});
    require(p.dynamic_shared <= kernel.dynamic_shared_limit);
    require(!cooperative || p.grid.count() <=
                                MULTIPROCESSORS * resident_blocks(kernel, p.block.count(), p.dynamic_shared),
            COOPERATIVE_LAUNCH_TOO_LARGE);
    Launch launch{&kernel,    p.grid, p.block, p.dynamic_shared, pack_arguments(kernel, p.arguments, p.extra),
                  cooperative};
    return {Command::Kernel, [=, handle = p.kernel->weak_from_this()] {
                if (handle.expired())
                    throw Failure{INVALID_PC, "a launch of a kernel that has been unloaded"};
                execute(launch);
            }};
}

ENTRY(CONTEXT, cuFuncGetAttribute, (int *value, unsigned which, KernelHandle *handle), {
    const Kernel &kernel = *lookup(handle).kernel;
    const Function &function = kernel.function;
    const i64 values[] = {function.routine.max_threads,
                          i64(kernel.shared_size),
                          i64(function.module.constant_size),
                          i64(kernel.local_size),
                          /* registers */ 32,
                          function.unit.target,
                          handle->owner->model.architecture,
                          /* cache mode */ 0,
                          i64(kernel.dynamic_shared_limit),
                          handle->carveout};
    if (which >= std::size(values)) unsupported(format("function attribute %u", which));
    *value = values[which];
})
ENTRY(CONTEXT, cuFuncSetAttribute, (KernelHandle * handle, unsigned which, int value), {
    Kernel &kernel = *lookup(handle).kernel;
    if (which == 8)
        require(value >= 0 && value + kernel.shared_size <= handle->owner->model.shared_limit),
            kernel.dynamic_shared_limit = value;
    else
        require(which == 9 && value >= -1 && value <= 100), handle->carveout = value;
})
ENTRY(CONTEXT, cuOccupancyMaxActiveBlocksPerMultiprocessor,
      (int *blocks, KernelHandle *handle, int threads, size_t shared), {
          require(threads > 0);
          *blocks = resident_blocks(*lookup(handle).kernel, threads, shared);
      })

#define SHAPE KernelHandle *kernel, u32 gx, u32 gy, u32 gz, u32 bx, u32 by, u32 bz, u32 shared, Stream *stream
ENTRY(CONTEXT, cuLaunchKernel, (SHAPE, void **arguments, void **extra),
      { launch_kernel({kernel, {gx, gy, gz}, {bx, by, bz}, shared, arguments, extra}, stream, false); })
ENTRY(CONTEXT, cuLaunchCooperativeKernel, (SHAPE, void **arguments),
      { launch_kernel({kernel, {gx, gy, gz}, {bx, by, bz}, shared, arguments, nullptr}, stream, true); })
#undef SHAPE
