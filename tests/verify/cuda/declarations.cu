// Redeclarations, implicit targets, and what a kernel may be.
// flags: -verify=expected,host -verify-ignore-unexpected=note -nocudainc --cuda-host-only
// flags: -verify=expected,device -verify-ignore-unexpected=note -nocudainc --cuda-device-only
#include "support/keywords.h"

void same() {}
__host__ void same() {} // expected-error {{redefinition of 'same'}}
__device__ int result();
__device__ long result(); // expected-error {{functions that differ only in their return type cannot be overloaded}}
int result();
__host__ __device__ void shared();
void shared(); // expected-error {{__host__ function 'shared' cannot overload __host__ __device__ function 'shared'}}
__device__ void launched();
__global__ void launched(); // expected-error {{__global__ function 'launched' cannot overload __device__ function 'launched'}}
template <class Type> __device__ void generic(Type);
template <class Type> void generic(Type);
template <class Type> __host__ __device__ void generic(Type); // expected-error {{cannot overload}}

struct Members {
    Members();
    __device__ Members();
    ~Members();
    __device__ ~Members(); // expected-error {{destructor cannot be redeclared}}
    __host__ __device__ void method();
};
void Members::method() {} // expected-error {{cannot overload __host__ __device__ function 'method'}}

__device__ int twice(int);
constexpr int twice(int n) { return 2 * n; } // expected-error {{constexpr function 'twice' without __host__ or __device__ attributes cannot overload __device__ function with the same signature}}
__device__ int thrice(int);
__host__ constexpr int thrice(int n) { return 3 * n; }
constexpr int square(int n) { return n * n; }
constexpr int variadic(...) { return 0; }

#pragma clang force_cuda_host_device begin
int forced() { return 1; }
#pragma clang force_cuda_host_device end
int unforced() { return 1; }

struct HostMade { HostMade(); };
struct DeviceMade { __device__ DeviceMade(); };
struct InfersHost : HostMade {};
struct InfersDevice { DeviceMade member; InfersDevice() = default; };
struct InfersBoth { int value = 1; };
struct Collides : HostMade, DeviceMade {};

__device__ void on_device(int n) {
    square(n) + forced() + [](int m) { return m; }(n);
    variadic(n); // expected-error {{no matching function for call to 'variadic'}}
    unforced();  // expected-error {{no matching function for call to 'unforced'}}
    InfersDevice first;
    InfersBoth second;
    InfersHost third; // expected-error {{no matching constructor}}
    Collides fourth;  // expected-error {{no matching constructor}}
}
void on_host() {
    InfersHost first;
    InfersBoth second;
    InfersDevice third; // expected-error {{no matching constructor}}
    Collides fourth;    // expected-error {{no matching constructor}}
}

__global__ int gives_result();         // expected-error {{must have void return type}}
__global__ auto deduces() { return 1; } // expected-error {{must have void return type}}
__global__ void takes_any(int, ...);   // expected-error {{cannot be variadic}}
__device__ __global__ void clashes();  // expected-error {{attributes are not compatible}}
__shared__ __constant__ int two_spaces; // expected-error {{attributes are not compatible}}
struct Kernels {
    static __global__ void allowed();
    __global__ void member(); // expected-error {{must be a free function or static member function}}
};

__device__ void host_features(int n) {
    int sized[n];      // device-error {{cannot use variable-length arrays in __device__ functions}}
    throw 1;           // expected-error {{cannot use 'throw' in __device__ function}}
    try {} catch (...) {} // expected-error {{cannot use 'try' in __device__ function}}
}
__host__ __device__ void throws_on_both() { throw 1; } // device-error {{cannot use 'throw' in __host__ __device__ function}}

template <class Type> __device__ void specialized(Type) {}
template <> __device__ void specialized(int) {}
template <> void specialized(long) {} // expected-error {{does not match its __device__ template}}
template void specialized(char);      // expected-error {{does not match its __device__ template}}

template <class Type> __global__ Type returns_argument(); // not viable unless Type is void
void launches() {
    returns_argument<void><<<1, 1>>>();
    returns_argument<int><<<1, 1>>>(); // expected-error {{no matching function}}
}

template <class Type> __device__ void never_instantiated(Type value, int count) {
    typename Type::Inner square;
    square.method(value);
    for (int i = 0; i < value; i++) {
        count += unforced(); // expected-error {{no matching function for call to 'unforced'}}
    }
}

struct Shape {
    __device__ virtual int sides();
    __device__ virtual int corners();
    virtual int corners(); // expected-error {{overloading virtual function 'corners' by target is not supported}}
};
struct Square : Shape { __host__ __device__ int sides() override; };
struct Circle : Shape { int sides(); }; // expected-error {{__host__ function 'sides' cannot override a __device__ function}}
