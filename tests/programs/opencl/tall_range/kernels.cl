__attribute__((noinline)) static uint place(int axis) { return get_global_id(axis) - get_global_offset(axis); }

kernel void mark(global uint *marks, int axis) {
    marks[place(axis)] = get_group_id(axis) + get_num_groups(axis) + get_global_size(axis) + get_work_dim();
}
