// Turns an NDRange into a grid of blocks.
#include "runtime/core/core.h"

#include "runtime/include/minicc/opencl.h"
#include <limits.h>

enum { PREFERRED_GROUP_SIZE = 256, DEEPEST_GROUP = 64 };

static unsigned largest_divisor(size_t number, unsigned limit) {
    while (number % limit) limit--;
    return limit;
}

static cudaError_t choose_block(const void *handle, const miniccRange *range, size_t block[3]) {
    const Symbol *symbol;
    Binding binding;
    TRY(minicc_find_kernel(handle, &symbol, &binding));
    const unsigned *required = symbol->kernel->required_block;
    unsigned room = PREFERRED_GROUP_SIZE;
    for (unsigned axis = 0; axis < range->dimensions; axis++) {
        if (axis == 2 && room > DEEPEST_GROUP) room = DEEPEST_GROUP;
        unsigned chosen = largest_divisor(range->global[axis], room);
        room /= chosen;
        block[axis] = range->local[0] ? range->local[axis] : required[0] ? required[axis] : chosen;
    }
    return cudaSuccess;
}

static cudaError_t launch(const void *handle, const miniccRange *range, void **arguments,
                          cudaStream_t stream) {
    size_t sizes[3];
    TRY(choose_block(handle, range, sizes));
    unsigned grid[3] = {1, 1, 1}, block[3] = {1, 1, 1};
    MiniccRange rest = {.dimensions = range->dimensions};
    for (unsigned axis = 0; axis < range->dimensions; axis++) {
        size_t size = sizes[axis], global = range->global[axis];
        if (!size || size > UINT_MAX || global % size || global / size > UINT_MAX)
            return cudaErrorInvalidConfiguration;
        block[axis] = (unsigned)size;
        grid[axis] = (unsigned)(global / size);
        rest.offset[axis] = range->offset[axis];
    }
    return (cudaError_t)__minicc_launch_range_v1(handle, grid, block, &rest, arguments, stream);
}

cudaError_t miniccLaunchRange(const void *kernel, const miniccRange *range, void **arguments,
                              cudaStream_t stream) {
    REQUIRE(range && range->dimensions >= 1 && range->dimensions <= 3);
    return ON_DEVICE(launch(kernel, range, arguments, stream));
}
