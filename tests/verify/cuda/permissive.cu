// What nvcc accepts is an error that names -fpermissive, and with that a warning.
// flags: -verify=strict -verify-ignore-unexpected=note -nocudainc --cuda-device-only
// flags: -verify=lax -verify-ignore-unexpected=note -nocudainc --cuda-device-only -fpermissive
#include "support/keywords.h"

struct Vector {
    __host__ __device__ int length();
};
int Vector::length() { return 0; } // strict-error {{[-fpermissive]}} lax-warning {{is taken to be __host__ __device__}}

void log();
__host__ __device__ void logs() { log(); } // strict-error {{[-fpermissive]}} lax-warning {{reference to __host__ function 'log'}}

struct Counter { int count = 3; };
__global__ void kernel() {
    __shared__ Counter counter; // strict-error {{initialization is not supported}} lax-warning {{neither constructed nor destroyed}}
    extern __shared__ int sized[4]; // strict-error {{[-fpermissive]}} lax-warning {{taken as a definition}}
    __shared__ int given = 1;   // strict-error {{initialization is not supported}} lax-error {{initialization is not supported}}
}
