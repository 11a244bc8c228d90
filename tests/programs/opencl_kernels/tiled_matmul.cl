// Tiled 64x64 matrix products in local memory: 2-D work-item functions, barriers and address-space pointers.
// with: support/host.cu
// arguments: 64x64 8x8
#define N 64
#define TILE 8

void load_tile(local float (*tile)[TILE + 1], global const float *matrix, size_t tile_row, size_t tile_column)
{
    const size_t x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = matrix[(tile_row * get_local_size(1) + y) * N + tile_column * get_local_size(0) + x];
}

static inline int low_digits(int x) { return (x >> 9) % 100; }

kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void run(global const float *fin, global const int *iin, global float *fout, global int *iout)
{
    local float a[TILE][TILE + 1], b[TILE][TILE + 1];
    local int p[TILE][TILE], q[TILE][TILE];

    const int x = get_local_id(0), y = get_local_id(1);
    const int column = get_global_id(0), row = get_global_id(1);
    float sum = 0.0f;
    int total = 0;

    for (size_t t = 0; t < get_num_groups(0); t++) {
        load_tile(a, fin, get_group_id(1), t);
        load_tile(b, fin, t, get_group_id(0));
        p[y][x] = low_digits(iin[row * N + t * TILE + x]);
        q[x][y] = low_digits(iin[(t * TILE + y) * N + column]);
        barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
        for (int k = 0; k < TILE; k++) {
            sum = fma(a[y][k], b[k][x], sum);
            total += p[y][k] * q[x][k];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    // Dimensions beyond the range have size one and index zero.
    const size_t plane = get_global_id(2) + get_group_id(2) + get_global_offset(0) + get_global_size(2) * get_local_size(2) - 1;
    const size_t index = (plane * get_global_size(1) + row) * get_global_size(0) + column;
    fout[index] = sum;
    iout[index] = total + (int)(sum * 256.0f);
}
