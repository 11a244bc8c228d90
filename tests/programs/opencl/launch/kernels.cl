typedef struct {
    char tag;
    double weight;
    short codes[5];
} Record;

// Enough vectors that the host passes some in registers and some on the stack.
kernel void receive(char a, float4 b, uchar4 c, float3 d, Record e, double2 f, int4 g, short2 h, float4 i,
                    float2 j, float4 k, local int *scratch, double l) {
    scratch[get_local_id(0)] = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) || get_global_id(1)) return;
    printf("%d %v4hlg %v4hhu %v3hlg %d %g %d\n", a, b, c, d, e.tag, e.weight, e.codes[4]);
    printf("%v2lg %v4hld %v2hd %v4hlg %v2hlg %v4hlg %d %g\n", f, g, h, i, j, k, scratch[3], l);
    printf("%u dimensions, %ld x %ld from %ld\n", get_work_dim(), get_global_size(0), get_global_size(1),
           get_global_offset(0));
}

typedef struct {
    float4 lanes;
} Wide;
typedef struct {
    int2 lanes[2];
} Pairs;

kernel void send(Wide a, Pairs b) { printf("%v4hlg %v2hld\n", a.lanes, b.lanes[1]); }
