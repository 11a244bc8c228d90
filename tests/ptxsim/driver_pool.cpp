// Memory that streams and graphs allocate.
#include "driver.h"

namespace {

struct AccessDescription { // CUmemAccessDesc
    int location_type, device;
    unsigned flags;
};

// It is the set of the devices that may use its memory, and outlives its destruction as that memory does.
struct Pool : std::set<int> {
    enum { LAST_SWITCH = 3, THRESHOLD, RESERVED, RESERVED_PEAK, USED, USED_PEAK };
    int device;
    bool is_default, is_destroyed = false;
    u64 attributes[USED_PEAK + 1] = {0, 1, 1, 1};

    void account(i64 size) {
        for (int now : {RESERVED, USED})
            attributes[now + 1] = std::max(attributes[now + 1], attributes[now] += size);
    }
    void grant(const AccessDescription *list, size_t count) {
        for (const AccessDescription *entry = list; entry < list + count; entry++) {
            check_device(entry->device);
            entry->flags ? void(insert(entry->device)) : void(erase(entry->device));
        }
    }
};

auto &pools = *new std::deque<Pool>;
auto &chosen_pools = *new std::map<int, Pool *>;

Pool &new_pool(int device, bool is_default) {
    check_device(device);
    return pools.emplace_back(Pool{std::set<int>{device}, device, is_default});
}

Pool &new_pool(const AllocationParameters::Shape &shape) {
    if (shape.type != 1 || shape.location_type != 1) unsupported("a pool of anything but a device's memory");
    return new_pool(shape.device, false);
}

Pool &default_pool(int device) {
    for (Pool &pool : pools)
        if (pool.is_default && pool.device == device) return pool;
    return new_pool(device, true);
}

Pool &current_pool(int device) {
    Pool *chosen = chosen_pools[device];
    return chosen && !chosen->is_destroyed ? *chosen : default_pool(device);
}

Pool &live_pool(Pool *handle) {
    for (Pool &pool : pools)
        if (&pool == handle && !pool.is_destroyed) return pool;
    throw Failure{INVALID_VALUE};
}

u64 allocate_from(Pool &pool, u64 size, Context *owner, bool is_of_graph) {
    Region &region = allocate(owner, Region::Device, size);
    region.pool_devices = &pool, region.is_of_graph = is_of_graph;
    if (!is_of_graph) pool.account(size);
    return region.address;
}

u64 allocate_in_stream(Pool &pool, u64 size, Stream *handle) {
    if (!size) return 0;
    Stream &stream = stream_of(handle);
    u64 address = allocate_from(pool, size, stream.owner, stream.capture);
    submit(handle, Command{Command::Allocate}.with(
                       AllocationParameters{{1, 0, 1, pool.device, {}}, nullptr, 0, size, address}));
    return address;
}

} // namespace

bool give_back_to_pool(Region &region) {
    if (region.is_of_graph) return memset(region.bytes, JUNK, region.size), false;
    if (region.pool_devices)
        static_cast<Pool *>(const_cast<std::set<int> *>(region.pool_devices))->account(-i64(region.size));
    return true;
}

Command allocation_command(AllocationParameters &p) {
    Pool &pool = new_pool(p.shape);
    pool.grant((const AccessDescription *)p.access, p.access_count);
    p.address = allocate_from(pool, p.size, &current_context(), true);
    return Command{Command::Allocate}.with(p);
}

Command free_command(u64 address) {
    Region *region = region_at(address);
    require(region && region->address == address && region->kind == Region::Device && region->name.empty());
    return Command{Command::Free,
                   [=] {
                       if (give_back_to_pool(*region)) release(*region);
                   }}
        .with(address);
}

ENTRY(INITIALISATION, cuDeviceGetDefaultMemPool, (Pool * *pool, int device),
      { *pool = &default_pool(device); })
ENTRY(INITIALISATION, cuDeviceGetMemPool, (Pool * *pool, int device), { *pool = &current_pool(device); })
ENTRY(INITIALISATION, cuDeviceSetMemPool, (int device, Pool *pool),
      { require(live_pool(pool).device == device), chosen_pools[device] = pool; })
ENTRY(INITIALISATION, cuMemPoolCreate, (Pool * *pool, const AllocationParameters::Shape *shape),
      { *pool = &new_pool(*shape); })
ENTRY(INITIALISATION, cuMemPoolDestroy, (Pool * pool),
      { require(!live_pool(pool).is_default), pool->is_destroyed = true; })
ENTRY(INITIALISATION, cuMemPoolSetAccess, (Pool * pool, const AccessDescription *list, size_t count),
      { live_pool(pool).grant(list, count); })
ENTRY(INITIALISATION, cuMemPoolGetAccess, (unsigned *flags, Pool *pool, const AccessDescription *location),
      { *flags = live_pool(pool).count(location->device) ? 3 : 0; })
ENTRY(INITIALISATION, cuMemPoolGetAttribute, (Pool * pool, unsigned which, void *value), {
    require(which && which <= Pool::USED_PEAK);
    memcpy(value, &live_pool(pool).attributes[which], which <= Pool::LAST_SWITCH ? 4 : 8);
})
ENTRY(INITIALISATION, cuMemPoolSetAttribute, (Pool * pool, unsigned which, const void *value), {
    bool is_peak = which == Pool::RESERVED_PEAK || which == Pool::USED_PEAK;
    require(is_peak ? !*(const u64 *)value : which && which <= Pool::THRESHOLD);
    memcpy(&live_pool(pool).attributes[which], value, which <= Pool::LAST_SWITCH ? 4 : 8);
    pool->account(0);
})

ENTRY(CONTEXT, cuMemAllocAsync, (u64 * address, size_t size, Stream *stream),
      { *address = allocate_in_stream(current_pool(stream_of(stream).owner->device), size, stream); })
ENTRY(CONTEXT, cuMemAllocFromPoolAsync, (u64 * address, size_t size, Pool *pool, Stream *stream),
      { *address = allocate_in_stream(live_pool(pool), size, stream); })
ENTRY(CONTEXT, cuMemFreeAsync, (u64 address, Stream *stream), {
    if (address) submit(stream, free_command(address));
})
