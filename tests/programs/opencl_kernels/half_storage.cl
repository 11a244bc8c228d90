// Weights kept in half precision: vload_half and vstore_half at several widths, rounding modes and address spaces.
// with: support/host.cu
// arguments: 512 32
#define GROUP 32

// 1, -0.5, 0.333, 2, the largest half, the smallest normal half and two subnormals.
constant ushort scale_bits[8] = {0x3c00, 0xb800, 0x3555, 0x4000, 0x7bff, 0x0400, 0x0001, 0x83ff};

float round_trip(float x)
{
    ushort bits;
    vstore_half(x, 0, (private half *)&bits);
    return vload_half(0, (private const half *)&bits);
}

void store_bounds(float2 x, size_t slot, global half *out)
{
    vstore_half2_rtn(x, 2 * slot, out);
    vstore_half2_rtp(x, 2 * slot + 1, out);
}

kernel void run(global const float *fin, global const int *iin, global float *fout, global int *iout)
{
    local ushort4 storage[GROUP];
    local half *shared_weights = (local half *)storage;
    constant half *scales = (constant half *)scale_bits;
    const size_t id = get_global_id(0), lid = get_local_id(0);

    // Twenty significant bits: exact as floats, too many for a half.
    const float8 weights = convert_float8(vload8(id, iin) >> 12) * 0x1p-14f;
    vstore_half8_rte(weights, id, (global half *)iout);
    store_bounds(weights.s05 * 0x1p-16f, id, (global half *)(iout + 2048));

    // Large values overflow to infinity when rounding to nearest, but not towards zero.
    global half *extremes = (global half *)(iout + 3072);
    vstore_half(weights.s1 * 4096.0f, 4 * id, extremes);
    vstore_half_rtz(weights.s1 * 4096.0f, 4 * id + 1, extremes);
    vstore_half2(vload_half2(2 + id % 2, scales) * fin[id], 2 * id + 1, extremes);

    vstorea_half4(weights.odd, lid, shared_weights);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    const float4 next = vloada_half4((lid + 1) % GROUP, shared_weights);
    const float3 straddling = vload_half3(lid, shared_weights);
    const float8 partner = vload_half8(id ^ 1, (global const half *)iout);
    vstore4(next * vload_half4(0, scales), id, fout);
    vstore3(straddling + partner.s036, id, fout + 2048);
    fout[3584 + id] = (round_trip(weights.s2) - weights.s2) * 1024.0f;
}
