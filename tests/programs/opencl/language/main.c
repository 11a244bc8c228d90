// flags:
// flags: -O2
#include "../support/host.h"

MINICC_KERNEL(vectors);
MINICC_KERNEL(local_pointers);
MINICC_KERNEL(print);

int main(void) {
    miniccRange single = {.dimensions = 1, .global = {1}}, range = {.dimensions = 1, .global = {32}};
    int one = 1;
    run_expectations("vectors", vectors, single, &one);

    unsigned *counts = shared_memory(2 * sizeof *counts);
    int *out = shared_memory(32 * sizeof *out);
    size_t first = 8, second = 1024;
    LAUNCH(local_pointers, range, &counts, &first, &second, &out);
    CHECK(cudaDeviceSynchronize());
    printf("local pointers: %u of %u\n", counts[0], counts[1]);

    CHECK(miniccLaunchRange(print, &single, NULL, NULL));
    CHECK(cudaDeviceSynchronize());

    void *arguments[] = {&counts, &first, &second, &out};
    const miniccRange refused[] = {
        {1, {32}, {16}, {0}}, {1, {30}, {8}, {0}}, {1, {0}, {8}, {0}}, {4, {32}, {8}, {0}}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        puts(cudaGetErrorName(miniccLaunchRange(local_pointers, &refused[i], arguments, NULL)));
}
