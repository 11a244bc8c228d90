// Colour grading of packed RGBA pixels: swizzles as values and lvalues, constant tables, as_T and rounding conversions.
// with: support/host.cu
// arguments: 32x32 16x4

// All coefficients are multiples of 1/16, so every product below is exact.
constant float4 grade[3] = {
    (float4)(1.125f, 0.25f, -0.125f, -8.0f),
    (float4)(-0.0625f, 1.0f, 0.1875f, 2.5f),
    (float4)(0.125f, -0.375f, 1.5f, 0.0f),
};
constant uchar bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

float4 apply_grade(float4 pixel, constant float4 *rows)
{
    const float4 v = (float4)(pixel.xyz, 1.0f);
    float4 result = pixel;
    result.x = dot(rows[0], v);
    result.yz = (float2)(dot(rows[1], v), dot(rows[2], v));
    return result;
}

uchar4 to_bgra(uchar4 rgba)
{
    rgba.xz = rgba.zx;
    return rgba;
}

kernel void run(global const float *fin, global const int *iin, global float *fout, global int *iout)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    const int index = at.y * 32 + at.x;
    const int2 right = min(at + (int2)(1, 0), 31);

    const float4 pixel = convert_float4(as_uchar4(iin[index]));
    const float4 neighbour = convert_float4(vload4(right.s1 * 32 + right.s0, (global const uchar *)iin));
    const float4 graded = apply_grade(pixel, grade);
    const float4 blended = mix(graded, neighbour.wzyx, 0.25f);

    // Plane 0: nearest, ties to even, clamped to a byte.
    iout[index] = as_int(to_bgra(convert_uchar4_sat_rte(graded)));

    // Plane 1: ordered dither to RGB565.
    const float threshold = bayer[at.y & 3][at.x & 3] * 0.0625f;
    uint3 levels = convert_uint3_sat_rtz(blended.xyz * (float3)(0.125f, 0.25f, 0.125f) + threshold);
    levels = min(levels, (uint3)(31, 63, 31)) << (uint3)(11, 5, 0);
    iout[1024 + index] = levels.x | levels.y | levels.z;

    // Plane 2: signed differences rounded down and up.
    const float4 change = blended - pixel;
    char4 packed;
    packed.even = convert_char2_sat_rtn(change.lo);
    packed.odd = convert_char2_sat_rtp(change.hi);
    iout[2048 + index] = as_int(packed);

    // Plane 3: one bit for each clipped channel, beside the exposure as a saturated short.
    const int4 clipped = (graded < 0.0f) | (graded > 255.0f);
    const int4 bits = clipped & (int4)(1, 2, 4, 8);
    iout[3072 + index] = as_int((short2)((short)(bits.x + bits.y + bits.z + bits.w), convert_short_sat(fin[index] * 8000.0f)));

    float4 shown = clamp(blended * (1.0f / 255.0f), 0.0f, 1.0f);
    shown.xyz = pow(shown.zyx, (float3)(1.0f / 2.2f));
    shown.w *= fin[index];
    vstore4(shown, index, fout);
}
