// flags: -cl-std=CL3.0 -O2
#include "../support/host.h"

MINICC_KERNEL(whole_warps);
MINICC_KERNEL(half_warps);
MINICC_KERNEL(some_lanes);
MINICC_KERNEL(dot_products);

// A group of 45 ends in a sub-group of 13, whether they have 16 or 32.
int main(void) {
    miniccRange range = {2, {18, 5}, {9, 5}, {0}};
    run_expectations("whole warps", whole_warps, range, NULL);
    run_expectations("half warps", half_warps, range, NULL);
    run_expectations("some lanes", some_lanes, range, NULL);
    run_expectations("dot products", dot_products, (miniccRange){1, {2}, {2}, {0}}, NULL);
}
