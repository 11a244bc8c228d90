kernel void twice(global int *values) { values[get_global_id(0)] *= 2; }
