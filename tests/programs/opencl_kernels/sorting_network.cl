// Bitonic networks inside vectors: comparisons that give -1, select, bitselect, the vector ternary, any, all and shuffles.
// with: support/host.cu
// arguments: 256 64

constant uint8 lanes = (uint8)(0, 1, 2, 3, 4, 5, 6, 7);

int8 exchange_ints(int8 v, uint size, uint stride)
{
    const int8 partner = shuffle(v, lanes ^ stride);
    const int8 wants_low = ((lanes & stride) == 0) == ((lanes & size) == 0);
    return select(max(v, partner), min(v, partner), wants_low);
}

int8 sort_ints(int8 v)
{
    for (uint size = 2; size <= 8; size *= 2)
        for (uint stride = size / 2; stride; stride /= 2) v = exchange_ints(v, size, stride);
    return v;
}

float16 sort_floats(float16 v)
{
    const uint16 index = (uint16)(lanes, lanes + 8);
    for (uint size = 2; size <= 16; size *= 2) {
        for (uint stride = size / 2; stride; stride /= 2) {
            const float16 partner = shuffle2(v.lo, v.hi, index ^ stride);
            const int16 wants_low = !(index & stride) ^ ((index & size) != 0);
            const int16 take = (wants_low && partner < v) || (!wants_low && isgreater(partner, v));
            v = take ? partner : v;
        }
    }
    return v;
}

kernel void run(global const float *fin, global const int *iin, global float *fout, global int *iout)
{
    const size_t id = get_global_id(0);
    const float16 values = vload16(id, fin);
    float16 sorted = sort_floats(values);
    const int ascending = all(sorted.even <= sorted.odd);

    // Give the two middle values the signs of the first two inputs.
    sorted.s78 = bitselect(sorted.s78, values.s01, (float2)(-0.0f));
    vstore16(sorted, id, fout);

    const int8 keys = vload8(id, iin), others = vload8(id + 256, iin);
    vstore8(sort_ints(keys), id, iout);

    // Only the low bits of a shuffle mask count, and only the top bit of a vector selector.
    const int4 picked = shuffle2(keys, others, as_uint4(others.odd));
    const int4 by_top_bit = select(picked, ~picked, keys.hi);
    vstore4(bitselect(by_top_bit, keys.lo, (int4)(0x00ff00f0)), id, iout + 2048);

    const int16 moved = sorted != values;
    const int8 m8 = moved.lo + moved.hi;
    const int4 m4 = m8.lo + m8.hi;
    const char4 small = as_char4(keys.s0) < (char4)(40);
    const int flags = ascending | any(values.lo > 6.0f) << 1 | all(keys.s01) << 2 | any(keys.s23 & 0x7fffffff) << 3 |
                      (keys.s0 < keys.s1) << 4 | select(0, 32, keys.s2 & 1);
    vstore4((int4)(m4.x + m4.y + m4.z + m4.w, as_int(small), flags, convert_int(sorted.s8 * 16.0f)), id, iout + 3072);
}
