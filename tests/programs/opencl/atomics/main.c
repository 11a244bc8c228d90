// flags: -cl-std=CL3.0
// flags: -cl-std=CL3.0 -O2
#include "../support/host.h"

MINICC_KERNEL(in_turn);
MINICC_KERNEL(contended);
MINICC_KERNEL(spaces);

int main(void) {
    miniccRange one = {.dimensions = 1, .global = {1}};
    void *memory = shared_memory(16), *totals = shared_memory(16);
    size_t local_size = 64;
    run_expectations("in turn", in_turn, one, &memory);
    run_expectations("contended", contended, (miniccRange){.dimensions = 1, .global = {3000}}, &totals);
    run_expectations("address spaces", spaces, one, &local_size);
}
