#include "../support/expect.h"

// Each step expects the value that the one before it left.
#define CLASSIC(T, prefix, p)                                                                 \
    *p = 10;                                                                                  \
    EXPECT(prefix##add(p, (T)5) == 10 && prefix##sub(p, (T)3) == 15 && prefix##inc(p) == 12); \
    EXPECT(prefix##dec(p) == 13 && prefix##xchg(p, (T)6) == 12 && prefix##and(p, (T)3) == 6); \
    EXPECT(prefix##or(p, (T)9) == 2 && prefix##xor(p, (T)1) == 11);                           \
    EXPECT(prefix##cmpxchg(p, (T)9, (T)1) == 10 && prefix##cmpxchg(p, (T)10, (T)4) == 10);    \
    EXPECT(prefix##min(p, (T) - 1) == 4 && prefix##max(p, (T)2) == min((T) - 1, (T)4) &&      \
           *p == ((T) - 1 < 0 ? 2 : 4));

// `...` is the orders and the scope that follow the operands.
#define ORDERED(T, p, suffix, ...)                                               \
    atomic_init(p, (T)10);                                                       \
    EXPECT(atomic_fetch_add##suffix(p, (T)5 __VA_ARGS__) == 10 &&                \
           atomic_fetch_sub##suffix(p, (T)9 __VA_ARGS__) == 15);                 \
    EXPECT(atomic_fetch_and##suffix(p, (T)3 __VA_ARGS__) == 6 &&                 \
           atomic_fetch_or##suffix(p, (T)9 __VA_ARGS__) == 2);                   \
    EXPECT(atomic_fetch_xor##suffix(p, (T)1 __VA_ARGS__) == 11 &&                \
           atomic_exchange##suffix(p, (T)4 __VA_ARGS__) == 10);                  \
    EXPECT(atomic_fetch_min##suffix(p, (T) - 1 __VA_ARGS__) == 4);               \
    EXPECT(atomic_fetch_max##suffix(p, (T)7 __VA_ARGS__) == min((T) - 1, (T)4)); \
    EXPECT(atomic_load##suffix(p __VA_ARGS__) == 7);                             \
    atomic_store##suffix(p, (T)8 __VA_ARGS__);                                   \
    EXPECT(atomic_load(p) == 8);

kernel void in_turn(global uint *counts, global void *memory) {
    local uint near_uint;
    local long near_long;
    local atomic_ulong near_atomic;
    local atomic_flag flag;
    CLASSIC(int, atomic_, (global int *)memory)
    CLASSIC(uint, atomic_, &near_uint)
    CLASSIC(ulong, atom_, (global ulong *)memory)
    CLASSIC(long, atom_, &near_long)
    ORDERED(int, (global atomic_int *)memory, , )
    ORDERED(ulong, &near_atomic, _explicit, , memory_order_relaxed)
    ORDERED(long, (atomic_long *)memory, _explicit, , memory_order_seq_cst, memory_scope_device)

    global float *real = memory;
    *real = 1.5f;
    EXPECT(atomic_xchg(real, -2.0f) == 1.5f && *real == -2.0f);
    global atomic_double *wide = memory;
    double expected = 1;
    atomic_store(wide, 2.5);
    EXPECT(!atomic_compare_exchange_strong(wide, &expected, 3.0) && expected == 2.5);
    EXPECT(atomic_compare_exchange_strong_explicit(wide, &expected, 3.0, memory_order_acq_rel,
                                                   memory_order_acquire, memory_scope_device));
    EXPECT(expected == 2.5 && atomic_exchange(wide, 0.0) == 3.0);

    atomic_flag_clear(&flag);
    EXPECT(!atomic_flag_test_and_set(&flag) &&
           atomic_flag_test_and_set_explicit(&flag, memory_order_acquire));
    atomic_flag_clear_explicit(&flag, memory_order_release, memory_scope_work_group);
    EXPECT(!atomic_flag_test_and_set(&flag));
}

// Whoever takes the last ticket must see what all the others added.
kernel void contended(global uint *counts, global atomic_int *totals) {
    int seen = atomic_load_explicit(totals, memory_order_relaxed);
    while (!atomic_compare_exchange_weak(totals, &seen, seen + 2)) continue;
    seen = 0;
    while (!atomic_compare_exchange_weak_explicit(totals + 1, &seen, seen + 3, memory_order_relaxed,
                                                  memory_order_relaxed))
        continue;
    write_mem_fence(CLK_GLOBAL_MEM_FENCE);
    mem_fence(CLK_LOCAL_MEM_FENCE);
    if (atomic_fetch_add(totals + 2, 1) != get_global_size(0) - 1) return;
    read_mem_fence(CLK_GLOBAL_MEM_FENCE);
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
    EXPECT(atomic_load(totals) == 2 * get_global_size(0) &&
           atomic_load(totals + 1) == 3 * get_global_size(0));
}

global int at_program_scope = 5;

__attribute__((noinline)) int spaces_of(int *p) {
    return (to_global(p) == p) + 2 * (to_local(p) == p) + 4 * (to_private(p) == p);
}

kernel void spaces(global uint *counts, local int *given) {
    local int shared;
    int own = 0;
    EXPECT(spaces_of(&at_program_scope) == 1 && spaces_of((global int *)counts) == 1 &&
           at_program_scope++ == 5);
    EXPECT(spaces_of(&shared) == 2 && spaces_of(given) == 2);
    EXPECT(spaces_of(&own) == 4);
    EXPECT(get_fence((int *)given) == CLK_LOCAL_MEM_FENCE &&
           get_fence((const uint *)counts) == CLK_GLOBAL_MEM_FENCE);
}
