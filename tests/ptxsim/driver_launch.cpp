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

// What a node gives back as its parameters.
struct KeptLaunch : KernelParameters {
    std::vector<u8> bytes;
    std::vector<void *> pointers = {};
};

std::shared_ptr<KernelParameters> keep_launch(const KernelParameters &p, const Launch &launch) {
    auto kept = std::make_shared<KeptLaunch>(KeptLaunch{p, launch.parameters});
    for (const Variable *parameter : launch.kernel->function.routine.parameters)
        kept->pointers.push_back(&kept->bytes[parameter->address - PARAM_BASE]);
    kept->arguments = kept->pointers.data(), kept->extra = nullptr;
    return kept;
}

void launch_kernel(const KernelParameters &p, Stream *stream, bool cooperative,
                   std::optional<Extent> cluster = {}) {
    require_same_owner(lookup(p.kernel), stream_of(stream).owner);
    submit(stream, launch_command(p, cooperative, cluster));
}

struct Configuration { // CUlaunchConfig
    enum Id : u32 { COOPERATIVE = 2, CLUSTER = 4, PROGRAMMATIC_EVENT = 7, COMPLETION_EVENT = 12, UPDATABLE };
    struct Attribute {
        Id id;
        union {
            u8 room[64];
            int flag;
            Extent extent;
            Event *event;
        };
    };
    Extent grid, block;
    u32 dynamic_shared;
    Stream *stream;
    const Attribute *attributes;
    u32 count;

    const Attribute *find(Id id) const {
        auto *found = std::find_if(attributes, attributes + count, [=](auto &each) { return each.id == id; });
        return found == attributes + count ? nullptr : found;
    }
    bool is_set(Id id) const { return find(id) && find(id)->flag; }
    std::optional<Extent> cluster() const {
        if (!find(CLUSTER) || find(CLUSTER)->extent == Extent{}) return std::nullopt;
        return find(CLUSTER)->extent;
    }
};

enum { DYNAMIC_SHARED = 8, CARVEOUT, CLUSTER_WIDTH = 11, LARGE_CLUSTER = 14, CLUSTER_POLICY };

void set_attribute(KernelHandle &handle, unsigned which, int value) {
    Kernel &kernel = *handle.kernel;
    require(which >= DYNAMIC_SHARED && which <= CLUSTER_POLICY && which != CLUSTER_WIDTH - 1 &&
            value >= -(which == CARVEOUT));
    switch (which) {
    case DYNAMIC_SHARED:
        require(value + kernel.shared_size <= handle.owner->model.shared_limit);
        kernel.dynamic_shared_limit = value;
        break;
    case CARVEOUT: require(value <= 100), handle.carveout = value; break;
    case LARGE_CLUSTER: kernel.allows_large_cluster = value; break;
    case CLUSTER_POLICY: require(value <= 2), handle.cluster_policy = value; break;
    default:
        require(kernel.function.routine.required_cluster.empty(), NOT_PERMITTED);
        kernel.required_cluster[which - CLUSTER_WIDTH] = value;
    }
}

} // namespace

Command launch_command(const KernelParameters &p, bool cooperative, std::optional<Extent> cluster) {
    Launch launch{lookup(p.kernel).kernel, p.grid, p.block, p.dynamic_shared, {}, cooperative, cluster};
    check_launch(launch);
    launch.parameters = pack_arguments(*launch.kernel, p.arguments, p.extra);
    return {Command::Kernel,
            [=, handle = p.kernel->weak_from_this()] {
                if (handle.expired())
                    throw Failure{INVALID_PC, "a launch of a kernel that has been unloaded"};
                execute(launch);
            },
            keep_launch(p, launch)};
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
                          handle->carveout,
                          function.routine.needs_cluster,
                          kernel.required_cluster[0],
                          kernel.required_cluster[1],
                          kernel.required_cluster[2],
                          kernel.allows_large_cluster,
                          handle->cluster_policy};
    if (which >= std::size(values)) unsupported(format("function attribute %u", which));
    *value = values[which];
})
ENTRY(CONTEXT, cuFuncSetAttribute, (KernelHandle * handle, unsigned which, int value),
      { set_attribute(lookup(handle), which, value); })
ENTRY(CONTEXT, cuFuncGetName, (const char **name, KernelHandle *handle),
      { *name = lookup(handle).kernel->function.routine.name.c_str(); })
ENTRY(CONTEXT, cuFuncGetParamInfo, (KernelHandle * handle, size_t index, size_t *offset, size_t *size), {
    const auto &parameters = lookup(handle).kernel->function.routine.parameters;
    require(index < parameters.size());
    *offset = parameters[index]->address - PARAM_BASE;
    if (size) *size = parameters[index]->size;
})
ENTRY(CONTEXT, cuOccupancyMaxActiveClusters, (int *count, KernelHandle *handle, const Configuration *c), {
    Launch launch{lookup(handle).kernel, c->grid, c->block, c->dynamic_shared, {}, false, c->cluster()};
    check_launch(launch);
    require(launch.cluster.has_value(), INVALID_CLUSTER_SIZE);
    *count = MULTIPROCESSORS * resident_blocks(*launch.kernel, c->block.count(), c->dynamic_shared) /
             launch.cluster_size().count();
})
ENTRY(CONTEXT, cuOccupancyMaxPotentialClusterSize, (int *size, KernelHandle *handle), {
    const auto &required = lookup(handle).kernel->required_cluster;
    *size = required[0] ? required[0] * required[1] * required[2] : handle->kernel->cluster_limit();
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
ENTRY(CONTEXT, cuLaunchKernelEx,
      (const Configuration *c, KernelHandle *kernel, void **arguments, void **extra), {
          if (c->is_set(c->UPDATABLE)) unsupported("nodes that kernels update");
          launch_kernel({kernel, c->grid, c->block, c->dynamic_shared, arguments, extra}, c->stream,
                        c->is_set(c->COOPERATIVE), c->cluster());
          for (auto id : {c->PROGRAMMATIC_EVENT, c->COMPLETION_EVENT})
              if (c->find(id)) record_event(c->find(id)->event, c->stream);
      })
