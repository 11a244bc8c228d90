// Calls across targets, and the choice among overloads. A result's type shows which one was chosen.
// flags: -verify=expected,host -verify-ignore-unexpected=note -nocudainc --cuda-host-only
// flags: -verify=expected,device -verify-ignore-unexpected=note -nocudainc --cuda-device-only
#include "support/keywords.h"

struct FromHost {};
struct FromDevice {};
struct FromBoth {};
struct FromTemplate {};
#ifdef __CUDA_ARCH__
typedef FromDevice FromThisSide;
#else
typedef FromHost FromThisSide;
#endif

FromHost host_only() { return {}; }
__device__ FromDevice device_only() { return {}; }
__host__ __device__ FromBoth both() { return {}; }
__global__ void kernel() {}
FromHost twin() { return {}; }
__device__ FromDevice twin() { return {}; }
extern "C" FromHost c_twin() { return {}; }
extern "C" __device__ FromDevice c_twin() { return {}; }
extern "C" __device__ FromDevice c_device_only() { return {}; }

void host_caller() {
    FromHost results[] = {host_only(), twin(), c_twin()};
    FromHost (*pointers[])() = {host_only, twin, c_twin};
    both();
    device_only();   // expected-error {{no matching function for call to 'device_only'}}
    c_device_only(); // expected-error {{no matching function for call to 'c_device_only'}}
    FromDevice (*across)() = device_only; // host-error {{reference to __device__ function 'device_only' in __host__ function}}
    FromDevice (*chosen)() = twin; // expected-error {{address of overloaded function 'twin' does not match required type}}
    kernel<<<1, 1>>>();
    kernel();              // expected-error {{call to global function 'kernel' not configured}}
    host_only<<<1, 1>>>(); // expected-error {{kernel call to non-global function 'host_only'}}
}

__device__ void device_caller() {
    FromDevice results[] = {device_only(), c_device_only(), twin(), c_twin()};
    FromDevice (*pointers[])() = {device_only, twin, c_twin};
    both();
    host_only();              // expected-error {{no matching function for call to 'host_only'}}
    (void)sizeof host_only(); // expected-error {{no matching function for call to 'host_only'}}
    FromHost (*across)() = host_only; // device-error {{reference to __host__ function 'host_only' in __device__ function}}
    void (*address)() = kernel;
    kernel();           // expected-error {{call to global function 'kernel' not configured}}
    kernel<<<1, 1>>>(); // expected-error {{requires relocatable device code}}
}

__global__ void kernel_caller() {
    FromDevice results[] = {device_only(), c_device_only(), twin(), c_twin()};
    host_only(); // expected-error {{no matching function for call to 'host_only'}}
}

__host__ __device__ void shared_caller() {
    FromThisSide results[] = {twin(), c_twin()};
    FromThisSide (*pointer)() = twin;
    FromHost first = host_only();       // device-error {{reference to __host__ function 'host_only' in __host__ __device__ function}}
    FromDevice second = device_only();  // host-error {{reference to __device__ function 'device_only' in __host__ __device__ function}}
    FromDevice third = c_device_only(); // host-error {{reference to __device__ function 'c_device_only'}}
    kernel<<<1, 1>>>();                 // device-error {{requires relocatable device code}}
}

// C++ ranks what the targets leave.
template <class Type> __host__ __device__ FromTemplate mixed(Type) { return {}; }
__device__ FromDevice mixed(float) { return {}; }
FromHost mixed(double) { return {}; }

void host_ranks() {
    FromTemplate first = mixed(1.0f);
    FromHost second = mixed(1.0);
}
__device__ void device_ranks() {
    FromDevice first = mixed(1.0f);
    FromTemplate second = mixed(1.0);
}
#ifdef __CUDA_ARCH__
typedef FromDevice BestOnThisSide;
#else
typedef FromTemplate BestOnThisSide;
#endif
__host__ __device__ void shared_ranks() { BestOnThisSide exact = mixed(1.0f); }

// A same-side candidate drops a better one from the wrong side.
template <class Type> FromHost sided(Type) { return {}; }
__device__ FromDevice sided(float) { return {}; }
__host__ __device__ void drops_wrong_side() { FromThisSide first = sided(1.0f); }

// Only a tie goes to the better preference.
__device__ FromDevice tied(long);
__host__ __device__ FromBoth tied(unsigned);
__device__ void still_tied(long);
__device__ void still_tied(unsigned);
__device__ void breaks_tie() {
    FromDevice native = tied(1);
    still_tied(1); // expected-error {{call to 'still_tied' is ambiguous}}
}

// Overloads that are all on one side are still ranked from the other.
__device__ FromDevice one_sided(int) { return {}; }
__device__ FromBoth one_sided(float) { return {}; }
inline __host__ __device__ void ranks_unemitted() { FromDevice chosen = one_sided(1); }
inline __host__ __device__ void ranks_emitted() {
    FromDevice chosen = one_sided(1); // host-error {{reference to __device__ function 'one_sided'}}
}
void emits_it() { ranks_emitted(); }

struct Object {
    Object(int);
    __device__ Object(int);
    Object(double, double);
    FromHost method();
    __device__ FromDevice method();
    operator int();
};
__device__ void members() {
    Object object(1);
    FromDevice result = object.method();
    Object other(1, 2);  // expected-error {{no matching constructor for initialization of 'Object'}}
    int number = object; // device-error {{reference to __host__ function 'operator int' in __device__ function}}
    delete new int;
}
