// Histograms and per-bin statistics gathered with atomics on local memory, then merged with atomics on global memory.
// with: support/host.cu
// arguments: 1024 128
#define BINS 256

enum Section { COUNT, LOWEST, HIGHEST, ANY_BITS, PARITY, BALANCE, PRODUCT, GROUP_COUNTS = 8 };

volatile global int *section(global int *out, enum Section s) { return out + s * BINS; }

// Multiplication modulo a prime commutes, so the order of arrival does not matter. Zero stands for one.
void atomic_multiply(volatile global int *p, int factor)
{
    int seen, expected = 0;
    while ((seen = atomic_cmpxchg(p, expected, (expected ? expected : 1) * factor % 32749)) != expected) expected = seen;
}

// The inputs are multiples of 1/16, so these sums are exact in any order.
void atomic_add_float(volatile global float *p, float amount)
{
    union { uint bits; float value; } before, after;
    uint seen = 0;
    do {
        before.bits = seen;
        after.value = before.value + amount;
        seen = atomic_cmpxchg((volatile global uint *)p, before.bits, after.bits);
    } while (seen != before.bits);
}

__kernel void run(__global const float *fin, __global const int *iin, __global float *fout, __global int *iout)
{
    __local uint counts[BINS];
    __local int lowest[BINS];
    __local uint highest[BINS];
    __local int negatives;
    const uint lid = get_local_id(0), group_size = get_local_size(0);

    for (uint b = lid; b < BINS; b += group_size) {
        counts[b] = highest[b] = 0;
        lowest[b] = INT_MAX;
    }
    if (lid == 0) negatives = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = get_global_id(0); i < 4096; i += get_global_size(0)) {
        const int key = iin[i];
        const uchar bin = (uint)key * (uint)key >> 24;
        atomic_inc(&counts[bin]);
        atomic_min(&lowest[bin], key);
        atomic_max(&highest[bin], (uint)key);
        if (fin[i] < 0) atomic_dec(&negatives);
        atomic_or(section(iout, ANY_BITS) + bin, 1 << (i % 31));
        atomic_xor(section(iout, PARITY) + bin, key);
        atomic_sub(section(iout, BALANCE) + bin, (int)(fin[i] * 16));
        atomic_multiply(section(iout, PRODUCT) + bin, 1 + (key & 1023));
        atomic_add_float(fout + bin, fin[i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint b = lid; b < BINS; b += group_size) {
        atomic_add(section(iout, COUNT) + b, (int)counts[b]);
        atomic_min(section(iout, LOWEST) + b, lowest[b]);
        atomic_max((volatile global uint *)section(iout, HIGHEST) + b, highest[b]);
        atomic_xchg(section(iout, GROUP_COUNTS) + get_group_id(0) * BINS + b, (int)counts[b] + negatives);
        atomic_xchg(fout + (1 + get_group_id(0)) * BINS + b, counts[b] / (float)-negatives);
    }
}
