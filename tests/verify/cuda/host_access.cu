// Host code has only a shadow of a device-side variable, and each side judges the calls of what it emits.
// flags: -verify-ignore-unexpected=note -nocudainc
#include "support/keywords.h"

struct Pair { int first, second; };
__device__ int counter;
__constant__ Pair table[2];
__device__ int *pointer;
__device__ const Pair fixed = {1, 2};
__managed__ int managed;

int early = counter; // expected-warning {{host code cannot read the device-side variable 'counter' directly}}
int harmless() { return fixed.second + managed + sizeof counter + (&counter != &table[1].first); }
void touches(Pair pair) {
    pair.first = table[1].second; // expected-warning {{cannot read the device-side variable 'table'}}
    Pair copy = table[0];         // expected-warning {{cannot read}}
    table[0] = copy;              // expected-warning {{cannot write the device-side variable 'table'}}
    counter = 1;                  // expected-warning {{cannot write}}
    counter++;                    // expected-warning {{cannot read}}
    *pointer = 1;                 // expected-warning {{cannot read the device-side variable 'pointer'}}
}
inline __host__ __device__ int never_on_host() { return counter; }
__host__ __device__ int on_both() { return counter; } // expected-warning {{cannot read}}

__device__ int on_device();
int on_host();
int host_calls() { return on_device(); }            // expected-error {{no matching function}}
__device__ int device_calls() { return on_host(); } // expected-error {{no matching function}}
constexpr __device__ int relaxed(int n) { return n ? on_device() : 0; } // expected-error {{reference to __device__ function 'on_device'}}
int host_relaxes(int n) { return relaxed(n); }

#pragma nv_exec_check_disable
template <class F> __host__ __device__ int unchecked(F f) { return f(); }
template <class F> __host__ __device__ int checked(F f) { return f(); } // expected-error {{reference to __host__ function}}
struct OnHost { int operator()(); };
__global__ void kernel() { unchecked(OnHost()), checked(OnHost()); }
