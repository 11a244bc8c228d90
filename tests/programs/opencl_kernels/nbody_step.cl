// One softened n-body step: float3, structs, geometric functions and tiles fetched with async_work_group_copy.
// with: support/host.cu
// arguments: 512 64
#define GROUP 64

typedef struct {
    float3 position;
    float3 velocity;
    float mass;
} Body;

typedef struct {
    float3 force;
    float potential;
    int close;
} Field;

Body unpack(float4 record)
{
    Body b = {record.xyz, cross(record.xyz, (float3)(0.0f, 0.125f, 0.5f)), 1.0f + fabs(record.w)};
    return b;
}

void attract(Field *field, const Body *self, local const float4 *tile)
{
    for (int k = 0; k < GROUP; k++) {
        const Body other = unpack(tile[k]);
        const float3 d = other.position - self->position;
        const float inverse = rsqrt(dot(d, d) + 4.0f);
        field->force += d * (other.mass * pown(inverse, 3));
        field->potential -= other.mass * inverse;
        field->close += all(fabs(d) < 1.5f);
    }
}

kernel void run(global const float *fin, global const int *iin, global float *fout, global int *iout)
{
    local float4 tile[GROUP];
    local int summary[GROUP * 8];
    const size_t id = get_global_id(0);
    global const float4 *records = (global const float4 *)fin;

    Body self = unpack(records[id]);
    self.position += convert_float3(vload3(id, iin) >> 28) * 0.25f;
    Field field = {(float3)(0.0f), 0.0f, 0};
    for (size_t first = 0; first < get_global_size(0); first += GROUP) {
        event_t copied = async_work_group_copy(tile, records + first, GROUP, 0);
        wait_group_events(1, &copied);
        attract(&field, &self, tile);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    const float3 start = self.position;
    self.velocity += 0.05f * field.force;
    self.position = mad(self.velocity, (float3)(0.05f), self.position);
    vstore3(self.position, id, fout);
    vstore3(normalize(self.velocity), id, fout + 1536);
    fout[3072 + id] = field.potential + 0.5f * self.mass * length(self.velocity);
    fout[3584 + id] = distance(start.xy, self.position.yx);

    const int3 cell = convert_int3(floor(start));
    const int3 upper = start > 0.0f;
    vstore8((int8)(cell, upper, field.close, (int)(sizeof(Body) + sizeof(Field) + vec_step(float3))), get_local_id(0), summary);
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t stored = async_work_group_copy(iout + get_group_id(0) * GROUP * 8, summary, GROUP * 8, 0);
    wait_group_events(1, &stored);
}
