// A ChaCha-style stream cipher on uint16 state: numeric swizzles, rotate, shifts masked by width, vload16 and vstore16.
// with: support/host.cu
// arguments: 256 32

constant uint4 sigma = (uint4)(0x61707865u, 0x3320646eu, 0x79622d32u, 0x6b206574u);

// Shift counts are taken modulo the width, so a negated count shifts by the remaining bits.
uint4 rotate_by_shifts(uint4 v, int n) { return v << n | v >> -n; }

void quarter_rounds(private uint16 *s)
{
    uint4 a = (*s).s0123, b = (*s).lo.hi, c = (*s).s89ab, d = (*s).sCDEF;
    a += b; d = rotate(d ^ a, (uint4)(16));
    c += d; b = rotate_by_shifts(b ^ c, 12);
    a += b; d = as_uint4(as_uchar16(d ^ a).s30127456b89afcde);
    c += d; b = rotate(b ^ c, (uint4)(7 + 32));
    *s = (uint16)(a, b, c, d);
}

uint16 block(uint8 key, uint counter, uint3 nonce)
{
    const uint16 initial = (uint16)(sigma, key, counter, nonce);
    uint16 s = initial;
    for (int round = 0; round < 10; round++) {
        quarter_rounds(&s);
        s.s4567 = s.s5674;
        s.hi = s.sab89fcde;
        quarter_rounds(&s);
        s.s5674 = s.s4567;
        s.sab89fcde = s.hi;
    }
    return s + initial;
}

kernel void run(global const float *fin, global const int *iin, global float *fout, global int *iout)
{
    const uint id = get_global_id(0);
    const uint8 key = as_uint8(vload8(1, iin));
    const uint3 nonce = as_uint3(vload3(get_group_id(0), fin));
    const uint16 stream = block(key, id, nonce);

    // Whiten the message with data-dependent shifts at each element width.
    int16 message = vload16(id, iin);
    message.s0123 >>= as_int4(stream.s4567);
    message.s45 = as_int2(as_ulong(message.s45) << stream.s0);
    message.s67 = as_int2(as_short4(message.s67) >> as_short4(stream.s12));
    message.s89 = as_int2(as_uchar8(message.s89) << as_uchar8(stream.sef));
    message.sa = (uint)message.sa >> id;
    message.sb = as_uchar4(message.sb).w << (id & 47);
    vstore16(message ^ as_int16(stream), id, iout);

    // The same stream as uniform numbers in [0, 1).
    const float16 uniform = as_float16(stream >> 9 | 0x3f800000u) - 1.0f;
    float16 noise;
    noise.even = uniform.lo + uniform.hi;
    noise.odd = uniform.even * vload8(id, fin);
    vstore16(noise, id, fout);
}
