// A fixed-point audio mixer built from the integer functions: saturation, halving adds, 24-bit and high multiplies.
// with: support/host.cu
// arguments: 512 64

constant short taps[8] = {-410, 1203, -3377, 18968, 18968, -3377, 1203, -410};

int fir(short8 window)
{
    const int8 w = convert_int8(window), t = convert_int8(vload8(0, taps));
    const int4 partial = mad24(w.lo, t.lo, mul24(w.hi, t.hi));
    const int2 pair = hadd(partial.even, partial.odd);
    return add_sat(pair.x, pair.y);
}

// Sign, three exponent bits and four mantissa bits, as in telephone companding.
uchar compand(short sample)
{
    const ushort magnitude = min((ushort)(abs(sample) + 132), (ushort)32767);
    const int exponent = 8 - clz(magnitude);
    return ~((sample < 0 ? 0x80 : 0) | exponent << 4 | ((magnitude >> (exponent + 3)) & 15));
}

kernel void run(global const float *fin, global const int *iin, global float *fout, global int *iout)
{
    const size_t id = get_global_id(0);
    global const short *samples = (global const short *)iin;
    const short8 voice = vload8(0, samples + id * 13);
    const short8 music = convert_short8_sat_rte(vload8(id, fin) * 6000.5f);

    const short8 loud = add_sat(voice, music);
    const short8 side = sub_sat(voice, music);
    const short4 mono = rhadd(loud.even, loud.odd);
    const short4 quiet = mul_hi(mono, (short4)(23170, -23170, 16384, 32767));
    const ushort2 gap = abs_diff(voice.s01, music.s76);
    const short2 boosted = mad_sat(side.s23 >> 6, (short2)(90), side.s45);

    const int filtered = fir(loud);
    const int scaled = mad_hi(filtered, 0x5a82799a, (int)clamp(side.s0, (short)-1000, (short)1000));
    const uchar4 coded = (uchar4)(compand(quiet.x), compand(quiet.y), compand(side.s6), compand(music.s0));
    const ushort2 words = upsample(coded.hi, rotate(coded.lo, (uchar2)(3, 13)));
    const uchar4 ones = popcount(coded) + clz(coded) * (uchar)16;
    const long energy = upsample(scaled >> 12, as_uint(gap));

    int8 record;
    record.s01 = as_int2(quiet);
    record.s2 = upsample(boosted.x, as_ushort(boosted.y));
    record.s3 = scaled;
    record.s4 = upsample(words.x, words.y);
    record.s5 = as_int(add_sat(ones, coded));
    record.s6 = convert_int_sat(energy >> 17);
    record.s7 = popcount(energy) + 100 * clz(energy) + 10000 * (int)mul_hi(as_uint(gap), 1000u);
    vstore8(record, id, iout);
    vstore8(convert_float8(hadd(loud, side.s76543210)) / 32768.0f, id, fout);
}
