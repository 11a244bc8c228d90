// Gauss quadrature in double precision: double vectors, structs in constant and local memory, and a tree reduction.
// with: support/host.cu
// arguments: 1024 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define GROUP 64

typedef struct {
    double4 nodes, weights;
} Rule;

typedef struct {
    double sum;
    long checksum;
    short largest_exponent;
} Partial;

constant Rule gauss = {
    (double4)(-0.8611363115940526, -0.3399810435848563, 0.3399810435848563, 0.8611363115940526),
    (double4)(0.3478548451374538, 0.6521451548625461, 0.6521451548625461, 0.3478548451374538),
};

double4 integrand(int which, double4 x)
{
    switch (which % 4) {
    case 0: return exp(-x * x) * M_2_SQRTPI;
    case 1: return sqrt(1.0 + x * x * x);
    case 2: return log(2.0 + sin(M_PI * x));
    default: return atan(x) + tanh(x) / (1.0 + x);
    }
}

double integrate(constant Rule *rule, int which, double2 interval)
{
    const double radius = 0.5 * (interval.hi - interval.lo);
    return radius * dot(rule->weights, integrand(which, interval.lo + radius * (rule->nodes + 1.0)));
}

void merge(local Partial *into, local const Partial *from)
{
    into->sum += from->sum;
    into->checksum ^= from->checksum;
    into->largest_exponent = max(into->largest_exponent, from->largest_exponent);
}

kernel void run(global const float *fin, global const int *iin, global float *fout, global int *iout)
{
    local Partial partials[GROUP];
    const int id = get_global_id(0), lid = get_local_id(0), group = get_group_id(0);
    const double width = (1 + group / 4) / (double)GROUP;
    const double piece = integrate(&gauss, group, (double2)(lid, lid + 1) * width);

    // This product needs up to 39 bits, and a double holds it exactly.
    const double product = (double)iin[id] * fin[id];
    int exponent;
    frexp(product, &exponent);
    partials[lid] = (Partial){.sum = piece, .checksum = convert_long_rte(product), .largest_exponent = exponent};
    for (int stride = GROUP / 2; stride > 0; stride >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < stride) merge(&partials[lid], &partials[lid + stride]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const Partial total = partials[0];

    fout[id] = piece;
    fout[1024 + id] = convert_float(total.sum - piece);
    fout[2048 + id] = ((1.0 + piece * 1e-7) - 1.0) * 1e7;
    fout[3072 + id] = product - (float)product;

    const long2 negative = (double2)(product, fin[id]) < 0.0;
    iout[id] = convert_int_sat_rtn(product);
    iout[1024 + id] = as_int(convert_float_rtz(product));
    iout[2048 + id] = as_int2(product).y ^ (int)(negative.x + 2 * negative.y);
    iout[3072 + id] = (int)(total.checksum >> lid) ^ (total.largest_exponent - exponent);
}
