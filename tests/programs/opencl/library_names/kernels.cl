float expf(float x) { return exp(x) + 1; }

kernel void free(global int *p) { *p = 1; }
kernel void memcpy(global int *p) { *p = 2; }

kernel void compute(global float *values) {
    values[0] = expf(values[0]);
    values[1] = pow(values[1], values[2]);
}
