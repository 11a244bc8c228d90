// The address space behind a generic pointer, and the way there and back.
// flags:
// flags: -O2
#include <cstdio>

__constant__ int in_constant = 1;
__device__ int in_global = 2;

__device__ __noinline__ void tell(const int *place, const void *again) {
    unsigned is_global = __isGlobal(place) && !__isConstant(place); // a GPU may keep constants there
    printf("%u%u%u%u %d\n", __isConstant(place), is_global, __isShared(place), __isLocal(place),
           *(const int *)again);
}

struct Box {
    int value;
};

__global__ void spaces(const __grid_constant__ Box box) {
    __shared__ int in_shared;
    int in_local = 4;
    in_shared = 3;
    tell(&in_constant, __cvta_constant_to_generic(__cvta_generic_to_constant(&in_constant)));
    tell(&in_global, __cvta_global_to_generic(__cvta_generic_to_global(&in_global)));
    tell(&in_shared, __cvta_shared_to_generic(__cvta_generic_to_shared(&in_shared)));
    tell(&in_local, __cvta_local_to_generic(__cvta_generic_to_local(&in_local)));
    printf("%u%u %d\n", __isGridConstant(&box), __isGridConstant(&in_global),
           *(int *)__cvta_grid_constant_to_generic(__cvta_generic_to_grid_constant(&box)));
}

int main() {
    spaces<<<1, 1>>>({5});
    return cudaDeviceSynchronize();
}
