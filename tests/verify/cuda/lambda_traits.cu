// nvcc's traits for lambdas that host code marks for the device.
// flags: -nocudainc
// expected-no-diagnostics
#include "support/keywords.h"

template <class T> constexpr int kind() {
    return __nv_is_extended_device_lambda_closure_type(T) + 2 * __nv_is_extended_host_device_lambda_closure_type(T);
}

void host() {
    auto plain = [] {};
    auto device = [] __device__() -> int { return 1; };
    auto generic = [] __device__(auto) {};
    auto both = [] __host__ __device__ {};
    static_assert(kind<int>() == 0 && kind<decltype(plain)>() == 0);
    static_assert(kind<decltype(device)>() == 1 && kind<decltype(generic)>() == 1);
    static_assert(kind<decltype(both)>() == 2);
    static_assert(__nv_is_extended_device_lambda_with_preserved_return_type(decltype(device)));
    static_assert(!__nv_is_extended_device_lambda_with_preserved_return_type(decltype(both)));
}

__global__ void kernel() {
    auto inner = [] __device__ {};
    static_assert(kind<decltype(inner)>() == 0);
}
