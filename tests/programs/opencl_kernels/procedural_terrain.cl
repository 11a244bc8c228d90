// Value-noise terrain and its lighting: math functions with pointer results, common functions and predefined constants.
// with: support/host.cu
// arguments: 32x32 8x8

float lattice(global const float *table, int2 cell) { return table[(cell.x * 7 + cell.y * cell.y * 13) & 4095]; }

float value_noise(global const float *table, float2 p)
{
    float2 whole;
    const float2 t = smoothstep(0.0f, 1.0f, fract(p, &whole));
    const int2 c = convert_int2(whole);
    const float2 left = (float2)(lattice(table, c), lattice(table, c + (int2)(0, 1)));
    const float2 right = (float2)(lattice(table, c + (int2)(1, 0)), lattice(table, c + 1));
    const float2 across = mix(left, right, t.x);
    return mix(across.x, across.y, t.y);
}

float height(global const float *table, float2 p)
{
    float sum = 8.0f;
    for (int octave = 0; octave < 4; octave++) sum += ldexp(value_noise(table, ldexp(p, octave)), -octave - 1);
    return sum;
}

kernel void run(global const float *fin, global const int *iin, global float *fout, global int *iout)
{
    local float sun_cosine[64];
    const int index = get_global_id(1) * get_global_size(0) + get_global_id(0);
    const int lid = get_local_id(1) * 8 + get_local_id(0);
    const float2 p = ((float2)(get_global_id(0), get_global_id(1)) - 13.0f) * 0.21875f;

    const float h = height(fin, p);
    const float2 slope = (float2)(height(fin, p + (float2)(0.25f, 0.0f)), height(fin, p + (float2)(0.0f, 0.25f))) - h;
    const float3 normal = normalize((float3)(-slope, 2.0f));

    const float sun_sine = sincos(radians(20.0f + 2.0f * lid), &sun_cosine[lid]);
    barrier(CLK_LOCAL_MEM_FENCE);
    const float3 sun = (float3)(sun_cosine[63 - lid], 0.25f, sun_sine);
    const float light = max(dot(normal, sun), 0.0f) + 0.1f * exp(-h * M_1_PI_F);
    fout[index] = h;
    fout[1024 + index] = light * (1.0f + step(0.5f, p.x)) * sign(p.y);
    fout[2048 + index] = degrees(atan2(hypot(normal.x, normal.y), normal.z)) + cospi(p.x) * log1p(h) + cbrt(p.y);

    // Survey marks split exact values, so their parts can be compared bit for bit.
    const float mark = fin[index] * 3.25f;
    int exponent;
    const float mantissa = frexp(mark, &exponent);
    const float fraction = modf(mark, fout + 3072 + index);
    iout[index] = (int)(mantissa * 4096.0f) * 64 + exponent;
    iout[1024 + index] = (int)(fraction * 64.0f) + 1000 * (int)(fmod(mark, 2.5f) * 64.0f);
    const float4 rounded = (float4)(round(mark), rint(mark), trunc(mark), ceil(mark));
    iout[2048 + index] = as_int(convert_char4(rounded));
    frexp(copysign((float)(iin[index] >> (8 + index % 20)), mark), iout + 3072 + index);
}
