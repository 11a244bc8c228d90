// The runtime's own cost: 1,000 launches of a kernel that does almost nothing.
#include "bench.h"

__global__ void mark(float *out, int i) { out[i] = i; }

int main() {
    int n = 1000;
    float *out = poisoned_floats(n), ms;
    TIME(ms, for (int i = 0; i < n; i++) mark<<<1, 1>>>(out, i));
    return report("launch", ms, checksum(out, n));
}
