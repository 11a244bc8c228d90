#include "../support/expect.h"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Not inlined, so that the range has to reach it.
__attribute__((noinline)) size_t id_along(uint axis) { return get_global_id(axis); }

// The range is 4 x 6 x 2 in groups of 2 x 3 x 1, at the offset (10, 20, 1 << 33).
kernel void work_items(global uint *counts, global int *visits) {
    const size_t sizes[] = {4, 6, 2, 1}, groups[] = {2, 3, 1, 1}, offsets[] = {10, 20, 1UL << 33, 0};
    EXPECT(get_work_dim() == 3);
    for (uint axis = 0; axis < 4; axis++) {
        EXPECT(get_global_size(axis) == sizes[axis] && get_global_offset(axis) == offsets[axis]);
        EXPECT(get_local_size(axis) == groups[axis] && get_enqueued_local_size(axis) == groups[axis]);
        EXPECT(get_num_groups(axis) == sizes[axis] / groups[axis] && get_local_id(axis) < groups[axis]);
        EXPECT(id_along(axis) == offsets[axis] + get_group_id(axis) * groups[axis] + get_local_id(axis));
    }
    EXPECT(get_local_linear_id() == get_local_id(1) * 2 + get_local_id(0));
    size_t linear = ((get_global_id(2) - offsets[2]) * 6 + get_global_id(1) - 20) * 4 + get_global_id(0) - 10;
    EXPECT(get_global_linear_id() == linear && atomic_inc(&visits[linear]) == 0);
}

#define VALUE(T, id) ((T)((int)((id) * 7 % 11) - 3))
#define COLLECTIVES(T, lowest, highest)                                                                      \
    {                                                                                                        \
        T own = VALUE(T, id), sum = 0, least = highest, most = lowest;                                       \
        T sum_before = work_group_scan_exclusive_add(own), sum_through = work_group_scan_inclusive_add(own); \
        T least_before = work_group_scan_exclusive_min(own),                                                 \
          least_through = work_group_scan_inclusive_min(own);                                                \
        T most_before = work_group_scan_exclusive_max(own),                                                  \
          most_through = work_group_scan_inclusive_max(own);                                                 \
        for (int i = 0; i < size; i++) {                                                                     \
            if (i == id) EXPECT(sum_before == sum && least_before == least && most_before == most);          \
            sum += VALUE(T, i);                                                                              \
            least = min(least, VALUE(T, i));                                                                 \
            most = max(most, VALUE(T, i));                                                                   \
            if (i == id) EXPECT(sum_through == sum && least_through == least && most_through == most);       \
        }                                                                                                    \
        EXPECT(work_group_reduce_add(own) == sum);                                                           \
        EXPECT(work_group_reduce_min(own) == least);                                                         \
        EXPECT(work_group_reduce_max(own) == most);                                                          \
        EXPECT(work_group_broadcast(own, 4, 2, 1) == VALUE(T, 29));                                          \
    }

// In groups of 5 x 3 x 3.
kernel void collectives(global uint *counts) {
    int id = get_local_linear_id(), size = 45;
    COLLECTIVES(int, INT_MIN, INT_MAX)
    COLLECTIVES(ulong, 0, ULONG_MAX)
    COLLECTIVES(half, -INFINITY, INFINITY)
    COLLECTIVES(double, -INFINITY, INFINITY)
    EXPECT(work_group_broadcast(id, 3) == 3);
    EXPECT(work_group_broadcast(id, 3, 1) == 8);
    EXPECT(work_group_all(id + 1));
    EXPECT(!work_group_all(id - 44));
    EXPECT(work_group_any(-(id == 17)));
    EXPECT(!work_group_any(0));
}

// One group of 16 copies 40 elements in, and then out again with gaps.
kernel void copies(global uint *counts, global int3 *data) {
    local int3 tile[40];
    local uchar bytes[20];
    int id = get_local_id(0);
    for (int i = id; i < 120; i += 16) data[i] = (int3)(i, -i, 7);
    work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
    prefetch(data, 40);
    event_t event = async_work_group_copy(tile, data + 1, 40, 0);
    event = async_work_group_strided_copy(bytes, (global uchar *)data, 20, 2 * sizeof(int3), event);
    wait_group_events(1, &event);
    EXPECT_ALL(tile[39 - id] == (int3)(40 - id, id - 40, 7));
    EXPECT(bytes[19 - id] == 2 * (19 - id));
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    event = async_work_group_strided_copy(data + 40, tile, 40, 2, 0);
    wait_group_events(1, &event);
    barrier(CLK_GLOBAL_MEM_FENCE);
    EXPECT(data[118 - 2 * id].x == 40 - id && data[119 - 2 * id].x == 119 - 2 * id);
}
