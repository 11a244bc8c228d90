#include "../support/expect.h"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

#define VALUE(T, lane) (T)((int)((lane) * 7 % 11) - 3)
#define ADD(a, b) (a + b)
#define MUL(a, b) (a * b)
#define AND(a, b) (a & b)
#define OR(a, b) (a | b)
#define XOR(a, b) (a ^ b)
#define BOTH(a, b) (a && b)
#define EITHER(a, b) (a || b)
#define ONE_OF(a, b) (!a != !b)

// What a loop over a set of lanes gives.
#define FOLDED(T, combine, identity, lanes)                          \
    ({                                                               \
        T all = identity;                                            \
        for (uint i = 0; i < size; i++)                              \
            if ((lanes) >> i & 1) all = combine(all, VALUE(T, i));   \
        all;                                                         \
    })

#define COLLECTIVE(prefix, name, T, combine, identity)                                                     \
    EXPECT(prefix##reduce_##name(VALUE(T, id)) == FOLDED(T, combine, identity, lanes));                    \
    EXPECT(prefix##scan_inclusive_##name(VALUE(T, id)) == FOLDED(T, combine, identity, lanes & (below | 1u << id))); \
    EXPECT(prefix##scan_exclusive_##name(VALUE(T, id)) == FOLDED(T, combine, identity, lanes & below))

#define NON_UNIFORM(name, T, combine, identity)                      \
    COLLECTIVE(sub_group_non_uniform_, name, T, combine, identity);  \
    EXPECT(sub_group_clustered_reduce_##name(VALUE(T, id), 4) == FOLDED(T, combine, identity, lanes & 15u << (id & ~3u)))

#define PLACE(width)                                                            \
    uint rank = get_local_linear_id(), id = rank % width;                       \
    uint size = min(45 - (rank - id), (uint)width), below = (1u << id) - 1;     \
    uint lanes = (uint)((1ul << size) - 1)

#define UNIFORM(width)                                                                              \
    PLACE(width);                                                                                   \
    uint whole = (uint)((1ul << width) - 1);                                                        \
    local uint board[45];                                                                           \
    EXPECT(get_sub_group_local_id() == id && get_sub_group_id() == rank / width);                   \
    EXPECT(get_sub_group_size() == size && get_max_sub_group_size() == width);                      \
    EXPECT(get_num_sub_groups() == 45 / width + 1 && get_enqueued_num_sub_groups() == 45 / width + 1); \
    EXPECT(sub_group_all(id < size) && !sub_group_all(id != 12));                                   \
    EXPECT(sub_group_any(id == 12) && !sub_group_any(id == size));                                  \
    EXPECT_ALL(sub_group_broadcast((long2)(rank, -(long)id), 5) == (long2)(rank - id + 5, -5));     \
    COLLECTIVE(sub_group_, add, double, ADD, 0);                                                    \
    COLLECTIVE(sub_group_, min, char, min, CHAR_MAX);                                               \
    COLLECTIVE(sub_group_, max, half, fmax, -INFINITY);                                             \
    board[rank] = rank;                                                                             \
    sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group);                                 \
    EXPECT(board[rank - id + (id + 1) % size] == rank - id + (id + 1) % size);                      \
    EXPECT(get_sub_group_eq_mask().x == 1u << id && get_sub_group_lt_mask().x == below);            \
    EXPECT(get_sub_group_le_mask().x == 2 * below + 1 && get_sub_group_ge_mask().x == (whole & ~below)); \
    EXPECT_ALL(get_sub_group_gt_mask() == (uint4)(whole & ~(2 * below + 1), 0, 0, 0));              \
    if (size < width) return; /* its neighbour in the warp goes on */                               \
    EXPECT(sub_group_reduce_add(1) == width && sub_group_ballot(id & 1).x == (lanes & 0xaaaaaaaa)); \
    EXPECT(sub_group_shuffle(rank, width - 1 - id) == rank - id + width - 1 - id);                  \
    EXPECT(sub_group_shuffle_xor((ulong)rank << 31, 5) == (ulong)(rank ^ 5) << 31);                 \
    uint before = sub_group_shuffle_up(rank, 3), after = sub_group_shuffle_down(rank, 2);           \
    EXPECT((id < 3 || before == rank - 3) && (id + 2 >= width || after == rank + 2));               \
    EXPECT(sub_group_rotate(id, -3) == (id - 3) % width);                                           \
    EXPECT(sub_group_clustered_rotate(id, 1, 4) == (id & ~3u) + (id + 1) % 4)

uint width_in_callee(void) { return get_max_sub_group_size(); }

kernel void whole_warps(global uint *counts) { UNIFORM(32); }

__attribute__((intel_reqd_sub_group_size(16))) kernel void half_warps(global uint *counts) {
    UNIFORM(16);
    EXPECT(width_in_callee() == 16);
}

kernel void some_lanes(global uint *counts) {
    PLACE(32);
    lanes &= 0x9d3a16e4;
    if (!(lanes >> id & 1)) return;
    uint4 active = sub_group_ballot(1);
    EXPECT_ALL(active == (uint4)(lanes, 0, 0, 0));
    EXPECT(!!sub_group_elect() == (id == 2) && sub_group_broadcast_first(rank) == rank - id + 2);
    EXPECT(sub_group_non_uniform_broadcast(0.5f * id, 9) == 4.5f);
    EXPECT(sub_group_non_uniform_all(id != 3) && !sub_group_non_uniform_all(id != 5));
    EXPECT(sub_group_non_uniform_any(id == 5) && !sub_group_non_uniform_any(id == 3));
    EXPECT(sub_group_non_uniform_all_equal(id & 1 ? 0.0f : -0.0f) && !sub_group_non_uniform_all_equal(id));
    EXPECT(!!sub_group_inverse_ballot((uint4)(0xff)) == (id < 8));
    EXPECT(sub_group_ballot_bit_extract(active, 5) && !sub_group_ballot_bit_extract(active, 4));
    EXPECT(sub_group_ballot_bit_count((uint4)(~0u)) == 32);
    EXPECT(sub_group_ballot_exclusive_scan(active) == popcount(lanes & below));
    EXPECT(sub_group_ballot_inclusive_scan(active) == popcount(lanes & below) + 1);
    EXPECT(sub_group_ballot_find_lsb(active) == 2 && sub_group_ballot_find_msb(active) == 31 - clz(lanes));
    NON_UNIFORM(add, float, ADD, 0);
    NON_UNIFORM(mul, ulong, MUL, 1);
    NON_UNIFORM(min, ushort, min, USHRT_MAX);
    NON_UNIFORM(max, int, max, INT_MIN);
    NON_UNIFORM(and, int, AND, ~0);
    NON_UNIFORM(or, int, OR, 0);
    NON_UNIFORM(xor, int, XOR, 0);
    NON_UNIFORM(logical_and, int, BOTH, 1);
    NON_UNIFORM(logical_or, int, EITHER, 0);
    NON_UNIFORM(logical_xor, int, ONE_OF, 0);
}

kernel void dot_products(global uint *counts) {
    uint one = get_local_size(0) / 2, a = 0x80ff0201 * one, b = 0x7ffe03ff * one;
    EXPECT(dot_4x8packed_uu_uint(a, b) == 255 + 6 + 255 * 254 + 128 * 127);
    EXPECT(dot_4x8packed_ss_int(a, b) == -1 + 6 + 2 - 128 * 127);
    EXPECT(dot_4x8packed_us_int(a, b) == -1 + 6 - 510 + 128 * 127);
    EXPECT(dot_4x8packed_su_int(a, b) == 255 + 6 - 254 - 128 * 127);
    EXPECT(dot_acc_sat_4x8packed_uu_uint(a, b, UINT_MAX - 9) == UINT_MAX);
    EXPECT(dot_acc_sat_4x8packed_ss_int(a, b, INT_MIN + 9) == INT_MIN);
    EXPECT(dot_acc_sat_4x8packed_us_int(a, b, INT_MAX - 9) == INT_MAX);
    EXPECT(dot_acc_sat_4x8packed_su_int(a, b, 9) == dot_4x8packed_su_int(a, b) + 9);
    EXPECT(dot_acc_sat(as_uchar4(a), as_char4(b), -9) == dot(as_uchar4(a), as_char4(b)) - 9);
}
