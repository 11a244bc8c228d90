// The room that a kernel has, and the variables that it can't change.
// flags: -verify-ignore-unexpected=note --cuda-device-only
struct Fits { char bytes[32764]; };
__global__ void fits(Fits) {}
__global__ void too_many(Fits, char) {} // expected-error {{take 32765 bytes, and the limit is 32764}}

__global__ void moves() { threadIdx.x = 1; } // expected-error {{const}}
__global__ void extended(long double) {}    // expected-warning {{'long double' is treated as 'double'}}
