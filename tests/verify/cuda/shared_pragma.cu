// nvcc lets a kernel's __shared__ object go unconstructed. A pragma, or a library's class, says that this is meant.
#include <bitset>
struct Counted {
    int count;
    __device__ Counted() : count(1) {}
};

__global__ void kernel() {
    __shared__ std::bitset<8> bits; // expected-warning {{neither constructed nor destroyed}}
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ Counted meant;
}
