// The kernels that from_c.c and from_cuda.cu launch.

// Each work-group adds up its part of the numbers.
kernel void partial_sums(global const int *numbers, global int *sums, local int *scratch) {
    size_t id = get_local_id(0);
    scratch[id] = numbers[get_global_id(0)];
    for (size_t distance = get_local_size(0) / 2; distance > 0; distance /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < distance) scratch[id] += scratch[id + distance];
    }
    if (id == 0) sums[get_group_id(0)] = scratch[0];
}

kernel void resize(read_only image2d_t source, sampler_t sampler, write_only image2d_t target) {
    int2 position = (int2)(get_global_id(0), get_global_id(1));
    float2 place = (convert_float2(position) + 0.5f) / convert_float2(get_image_dim(target));
    write_imagef(target, position, read_imagef(source, sampler, place));
}
