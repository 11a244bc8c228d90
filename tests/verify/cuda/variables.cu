// Which variables device code may use, and what a lambda may capture.
// flags: -verify=host -Wno-cuda -verify-ignore-unexpected=note -nocudainc --cuda-host-only
// flags: -verify=device -verify-ignore-unexpected=note -nocudainc --cuda-device-only
#include "support/keywords.h"

int host_variable;
__device__ int device_variable;
__constant__ int constant_variable;
__shared__ int shared_variable;
constexpr int constexpr_variable = 1;
const int const_variable = 2;

#define BIND_REFERENCES                                                                  \
    int &to_device = device_variable, &to_constant = constant_variable;                  \
    int &to_shared = shared_variable;                                                    \
    const int &to_constexpr = constexpr_variable, &to_const = const_variable
#define READ_VARIABLES (device_variable + constant_variable + shared_variable + constexpr_variable + const_variable)
#define READ_REFERENCES (to_device + to_constant + to_shared + to_constexpr + to_const)

__device__ void in_device(int *out) {
    BIND_REFERENCES;
    int &to_host = host_variable; // device-error {{reference to __host__ variable 'host_variable' in __device__ function}}
    *out = host_variable;         // device-error {{reference to __host__ variable 'host_variable' in __device__ function}}
    *out = READ_VARIABLES + READ_REFERENCES + to_host;
}

__global__ void in_kernel(int *out) {
    BIND_REFERENCES;
    int &to_host = host_variable; // device-error {{reference to __host__ variable 'host_variable' in __global__ function}}
    *out = host_variable;         // device-error {{reference to __host__ variable 'host_variable' in __global__ function}}
    *out = READ_VARIABLES + READ_REFERENCES + to_host;
}

__host__ __device__ void in_both(int *out) {
    BIND_REFERENCES;
    int &to_host = host_variable; // device-error {{variable 'host_variable' in __host__ __device__ function}}
    *out = host_variable;         // device-error {{variable 'host_variable' in __host__ __device__ function}}
    *out = READ_VARIABLES + READ_REFERENCES + to_host;
}

inline __host__ __device__ void never_emitted(int *out) {
    BIND_REFERENCES;
    int &to_host = host_variable;
    *out = host_variable + READ_VARIABLES + READ_REFERENCES + to_host;
}

template <class Function> __global__ void run(Function function) { function(); }

void capture_by_reference(int *out) {
    BIND_REFERENCES;
    int &to_host = host_variable;
    run<<<1, 1>>>([&] {
        *out = host_variable; // device-error {{variable 'host_variable' in __host__ __device__ function}}
        // device-error@-1 {{capture host variable 'out' by reference in device or host device lambda function}}
        *out = READ_VARIABLES + READ_REFERENCES;
        *out = to_host; // device-error {{capture host variable 'to_host' by reference}}
    });
}

void capture_by_copy(int *out) {
    BIND_REFERENCES;
    int &to_host = host_variable;
    run<<<1, 1>>>([=] {
        *out = host_variable; // device-error {{variable 'host_variable' in __host__ __device__ function}}
        *out = READ_VARIABLES + READ_REFERENCES + to_host;
    });
}

template <class Function> __global__ void run_with(Function function) { function(1); }

void other_captures(int count) {
    const int limit = 4;
    run<<<1, 1>>>([&] { return limit; });
    run<<<1, 1>>>([&count] __device__ { return count; }); // device-error {{capture host variable 'count'}}
    run_with<<<1, 1>>>([&](auto step) { return count + step; }); // device-error {{capture host variable 'count'}}
    [&] { return count; }();
    static int calls;
    run<<<1, 1>>>([] { return calls; }); // device-error {{reference to __host__ variable 'calls'}}
}

struct Owner {
    int value;
    void launch() {
        run<<<1, 1>>>([this] { return value; }); // device-warning {{by this pointer}}
        run<<<1, 1>>>([*this] { return value; });
    }
};

int compute();
const int table[] = {1, 2, 3};
const int dynamic = compute();
extern const int elsewhere;
int &host_reference = host_variable;
int *const host_pointer = &host_variable;
struct Members {
    static constexpr double fixed[2] = {1, 2};
    static int changing;
};
struct __attribute__((device_builtin_texture_type)) Texture { int handle; };
Texture texture;

__device__ int others(int index) {
    int local = 1;
    index += [&] { return local; }();
    index += table[index] + *&const_variable + Members::fixed[index] + texture.handle;
    index += sizeof host_variable + sizeof(decltype(host_variable));
    if (false) host_variable = 1; // device-error {{variable 'host_variable'}}
    index += dynamic;             // device-error {{variable 'dynamic'}}
    index += elsewhere;           // device-error {{variable 'elsewhere'}}
    index += host_reference;      // device-error {{variable 'host_reference'}}
    index += *host_pointer;       // device-error {{variable 'host_pointer'}}
    return Members::changing;     // device-error {{variable 'changing'}}
}

inline __device__ int unused() { return host_variable; } // device-error {{variable 'host_variable'}}
int host_names_anything() { return READ_VARIABLES + host_variable; } // host-no-diagnostics
