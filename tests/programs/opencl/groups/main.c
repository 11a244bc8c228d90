// flags: -cl-std=CL3.0
// flags: -cl-std=CL3.0 -O2
#include "../support/host.h"

MINICC_KERNEL(work_items);
MINICC_KERNEL(collectives);
MINICC_KERNEL(copies);

int main(void) {
    void *memory = shared_memory(4096);
    run_expectations("work-items", work_items, (miniccRange){3, {4, 6, 2}, {2, 3, 1}, {10, 20, 1UL << 33}},
                     &memory);
    run_expectations("collectives", collectives, (miniccRange){3, {10, 3, 3}, {5, 3, 3}, {0}}, NULL);
    run_expectations("copies", copies, (miniccRange){1, {16}, {16}, {0}}, &memory);
}
