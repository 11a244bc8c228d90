// What libcudadevrt.a gives kernels, after the chapter "CUDA Dynamic Parallelism" of the programming guide.
// The archive itself is machine code, so this stands in for it in a module that is linked with it.
#include "machine.h"

namespace {

// The runtime's codes, where the driver has none of that meaning.
constexpr Status INVALID_CONFIGURATION = Status(9), INVALID_FUNCTION = Status(98);

enum : u64 { BLOCK_STREAM, LEGACY_STREAM, THREAD_STREAM, TAIL_STREAM, FIRE_AND_FORGET, FIRST_HANDLE };

Offspring &offspring_of(const Caller &c) { return c.warp.block.cluster.offspring; }
Owner &owner_of(const Caller &c) { return c.warp.block.launch.owner(); }
u64 thread_of(const Caller &c) { return c.warp.index * 32 + c.lane; }
u32 &last_error(const Caller &c) { return offspring_of(c).errors[{c.warp.block.number, thread_of(c)}]; }

// The child that a stream or an event stands after.
size_t &latest_of(const Caller &c, u64 handle) {
    auto &latest = offspring_of(c).latest;
    require(handle < FIRST_HANDLE ? handle < TAIL_STREAM : latest.count({handle}), INVALID_HANDLE);
    if (handle >= FIRST_HANDLE) return latest[{handle}];
    u64 thread = handle == THREAD_STREAM ? thread_of(c) + 1 : 0;
    return latest.try_emplace({BLOCK_STREAM, c.warp.block.number, thread}, SIZE_MAX).first->second;
}

u64 give(const Caller &c, u64 stream, Offspring::Child child) {
    Offspring &offspring = offspring_of(c);
    if (stream != TAIL_STREAM && stream != FIRE_AND_FORGET)
        child.after.push_back(std::exchange(latest_of(c, stream), offspring.children.size()));
    (stream == TAIL_STREAM ? offspring.tails : offspring.children).push_back(std::move(child));
    return 0;
}

Kernel &kernel_at(const Caller &c, u64 address) {
    Module &module = c.warp.frame->function->module;
    Function *function = module.function_at(address);
    require(function && function->routine.is_kernel, INVALID_FUNCTION);
    return module.kernel(*function);
}

// The kernel is the first argument, and its shape starts at `shape`.
Launch launch_of(const Caller &c, size_t shape) {
    return {&kernel_at(c, c.argument(0)),
            c.argument<Extent>(shape),
            c.argument<Extent>(shape + 1),
            c.argument<u32>(shape + 2),
            {}};
}

u64 new_buffer(const Caller &c, u64 size, const Launch &launch) {
    u64 address = allocate(&owner_of(c), Region::Variable, size, 64, "a buffer of parameters").address;
    offspring_of(c).buffers[address] = launch;
    return address;
}

u64 launch_child(const Caller &c, Launch launch, u64 buffer, u64 stream) {
    require(launch.kernel && (!buffer || offspring_of(c).buffers.erase(buffer)));
    if (Region *region = region_at(buffer))
        launch.parameters.assign(region->bytes, region->bytes + region->size), release(*region);
    require(launch.parameters.size() >= launch.kernel->parameter_size);
    try {
        check_launch(launch);
    } catch (const Failure &failure) {
        throw Failure{failure.status == INVALID_VALUE ? INVALID_CONFIGURATION : failure.status};
    }
    return give(c, stream, {launch});
}

u8 *global_bytes(u64 address, u64 size) {
    Region *region = region_at(address);
    if (!region || !region->holds(address, size))
        throw Failure{ILLEGAL_ADDRESS, "a kernel's copy or fill of " + describe_address(address)};
    return region->at(address);
}

u64 copy_rows(Caller &c, u64 to, u64 to_pitch, u64 from, u64 from_pitch, u64 width, u64 height, u64 stream) {
    return give(c, stream, {{}, [=] {
                                for (u64 y = 0; width && y < height; y++)
                                    memmove(global_bytes(to + y * to_pitch, width),
                                            global_bytes(from + y * from_pitch, width), width);
                            }});
}

u64 fill_rows(Caller &c, u64 to, u64 pitch, u8 value, u64 width, u64 height, u64 stream) {
    return give(c, stream, {{}, [=] {
                                for (u64 y = 0; width && y < height; y++)
                                    memset(global_bytes(to + y * pitch, width), value, width);
                            }});
}

template <class Value> u64 answer(Caller &c, Value value) { return c.write(c.argument(0), value), 0; }

u64 new_handle(Caller &c, u32 only_flag) {
    static u64 next = FIRST_HANDLE;
    require(c.argument(1) == only_flag);
    offspring_of(c).latest[{next}] = SIZE_MAX;
    return answer(c, next++);
}

u64 destroy_handle(Caller &c) {
    require(c.argument(0) >= FIRST_HANDLE && offspring_of(c).latest.erase({c.argument(0)}), INVALID_HANDLE);
    return 0;
}

u64 ordinary(u64 stream) { return require(stream != TAIL_STREAM && stream != FIRE_AND_FORGET), stream; }
u64 record(Caller &c) { return latest_of(c, c.argument(0)) = latest_of(c, ordinary(c.argument(1))), 0; }

u64 allocate_for(Caller &c) {
    u64 address = c.allocate_on_heap(c.argument(1));
    answer(c, address);
    return require(address, OUT_OF_MEMORY), 0;
}

// The first members of cudaFuncAttributes.
u64 describe_function(Caller &c) {
    const Kernel &kernel = kernel_at(c, c.argument(1));
    const Function &function = kernel.function;
    u64 at = c.argument(0);
    for (u64 size : {kernel.shared_size, function.module.constant_size, kernel.local_size})
        c.write(at, size), at += 8;
    for (int value : {int(function.routine.max_threads), 32, function.unit.target,
                      owner_of(c).model.architecture, 0, int(kernel.dynamic_shared_limit)})
        c.write(at, value), at += 4;
    return 0;
}

u64 occupancy(Caller &c) {
    return answer(c, resident_blocks(kernel_at(c, c.argument(1)), c.argument(2), c.argument(3)));
}

struct RuntimeCall {
    std::vector<size_t> sizes;
    u64 (*run)(Caller &);
    bool gives_pointer = false;
};

// clang-format off
#define A c.argument
#define BODY(...) [](Caller &c) -> u64 { return __VA_ARGS__; }
const auto &RUNTIME_CALLS = *new std::map<std::string, RuntimeCall>{
    {"GetParameterBuffer", {{8, 8}, BODY(new_buffer(c, A(1), {})), true}},
    {"GetParameterBufferV2", {{8, 12, 12, 4}, BODY(new_buffer(c, kernel_at(c, A(0)).parameter_size, launch_of(c, 1))), true}},
    {"LaunchDevice", {{8, 8, 12, 12, 4, 8}, BODY(launch_child(c, launch_of(c, 2), A(1), A(5)))}},
    {"LaunchDeviceV2", {{8, 8}, BODY(require(offspring_of(c).buffers.count(A(0))), launch_child(c, offspring_of(c).buffers[A(0)], A(0), A(1)))}},
    {"GetLastError", {{}, BODY(std::exchange(last_error(c), 0))}},
    {"PeekAtLastError", {{}, BODY(last_error(c))}},
    {"StreamCreateWithFlags", {{8, 4}, BODY(new_handle(c, 1))}},
    {"StreamDestroy", {{8}, destroy_handle}},
    {"StreamWaitEvent", {{8, 8, 4}, BODY(give(c, ordinary(A(0)), {{}, nullptr, {latest_of(c, A(1))}}))}},
    {"EventCreateWithFlags", {{8, 4}, BODY(new_handle(c, 2))}},
    {"EventRecord", {{8, 8}, record}},
    {"EventRecordWithFlags", {{8, 8, 4}, record}},
    {"EventDestroy", {{8}, destroy_handle}},
    {"Malloc", {{8, 8}, allocate_for}},
    {"Free", {{8}, BODY(c.free_on_heap(A(0)), 0)}},
    {"MemcpyAsync", {{8, 8, 8, 4, 8}, BODY(copy_rows(c, A(0), 0, A(1), 0, A(2), 1, A(4)))}},
    {"Memcpy2DAsync", {{8, 8, 8, 8, 8, 8, 4, 8}, BODY(copy_rows(c, A(0), A(1), A(2), A(3), A(4), A(5), A(7)))}},
    {"MemsetAsync", {{8, 4, 8, 8}, BODY(fill_rows(c, A(0), 0, A(1), A(2), 1, A(3)))}},
    {"Memset2DAsync", {{8, 8, 4, 8, 8, 8}, BODY(fill_rows(c, A(0), A(1), A(2), A(3), A(4), A(5)))}},
    {"GetDevice", {{8}, BODY(answer(c, owner_of(c).device))}},
    {"GetDeviceCount", {{8}, BODY(answer(c, int(device_models().size())))}},
    {"RuntimeGetVersion", {{8}, BODY(answer(c, DRIVER_VERSION))}},
    {"DeviceGetAttribute", {{8, 4, 4}, BODY(require(A(2) < device_models().size(), INVALID_DEVICE), answer(c, device_attribute(A(1), A(2))))}},
    {"FuncGetAttributes", {{8, 8}, describe_function}},
    {"OccupancyMaxActiveBlocksPerMultiprocessor", {{8, 8, 4, 8}, occupancy}},
    {"OccupancyMaxActiveBlocksPerMultiprocessorWithFlags", {{8, 8, 4, 8, 4}, occupancy}},
};
#undef A
#undef BODY
// clang-format on

} // namespace

u64 call_device_runtime(const std::string &name, Caller &caller) {
    auto found = RUNTIME_CALLS.find(name);
    if (found == RUNTIME_CALLS.end()) unsupported("cuda" + name + " in a kernel");
    caller.expect_sizes(name, found->second.sizes);
    try {
        return found->second.run(caller);
    } catch (const Failure &failure) {
        if (!failure.message.empty()) throw;
        last_error(caller) = failure.status;
        return found->second.gives_pointer ? 0 : failure.status;
    }
}

// The latest child first, as far as streams and events allow, and then the tails in their order.
void Offspring::hand_over(std::deque<Child> &pending) {
    std::vector<Child> order;
    std::vector<bool> seen(children.size());
    std::function<void(size_t)> visit = [&](size_t index) {
        if (index == SIZE_MAX || seen[index]) return;
        seen[index] = true;
        for (size_t earlier : children[index].after) visit(earlier);
        order.push_back(children[index]);
    };
    for (size_t index = children.size(); index--;) visit(index);
    order.insert(order.end(), tails.begin(), tails.end());
    pending.insert(pending.begin(), order.begin(), order.end());
    for (auto &[address, launch] : buffers) release(*region_at(address));
}
