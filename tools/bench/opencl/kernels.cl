// Eight kinds of kernel, for timing a CPU device. main.c has their ranges. The input lies in [0, 1).
#define BUFFERS global float *out, global const float *in, int n

enum { TILE = 16, GROUP = 256, BINS = 256 };

kernel void streaming(BUFFERS) {
    int i = get_global_id(0);
    if (i < n) out[i] = 2.5f * in[i] + in[n + i];
}

kernel void stencil(BUFFERS) {
    int x = get_global_id(0), y = get_global_id(1), i = y * n + x;
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1)
        out[i] = 0.5f * in[i] + 0.125f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}

kernel void product(BUFFERS) {
    local float a[TILE][TILE], b[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        a[y][x] = in[row * n + start + x];
        b[y][x] = in[n * n + (start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) sum += a[y][k] * b[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * n + column] = sum;
}

kernel void reduction(BUFFERS) {
    local float partial[GROUP];
    int own = get_local_id(0), i = get_global_id(0);
    partial[own] = in[i] + in[n + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
        if (own < step) partial[own] += partial[own + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (own == 0) out[get_group_id(0)] = partial[0];
}

kernel void scan(BUFFERS) {
    local float sums[GROUP];
    int own = get_local_id(0), i = get_global_id(0);
    sums[own] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 1; step < get_local_size(0); step *= 2) {
        float before = own >= step ? sums[own - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[own] += before;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[i] = sums[own];
}

kernel void histogram(BUFFERS) {
    local int counts[BINS];
    int own = get_local_id(0), share = n / get_num_groups(0);
    counts[own] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = own; i < share; i += GROUP) atomic_inc(&counts[(int)(in[get_group_id(0) * share + i] * BINS)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = counts[own];
}

kernel void math(BUFFERS) {
    int i = get_global_id(0);
    float x = in[i] + 0.5f, y = in[n + i] + 0.5f;
    out[i] = exp(-x * y) * sin(8 * x) + log(x + y) * cos(5 * y) + sqrt(x) * pow(y, x);
}

kernel void divergent(BUFFERS) {
    int column = get_global_id(0), row = get_global_id(1), turns = 0;
    float real = 3.0f * column / n - 2, imaginary = 3.0f * row / n - 1.5f, x = 0, y = 0;
    for (; turns < 128 && x * x + y * y < 4; turns++) {
        float next = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next;
    }
    out[row * n + column] = turns;
}
