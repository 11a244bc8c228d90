// Device-side variables are constant, or have empty constructors and destructors.
// flags: -verify=expected,host -verify-ignore-unexpected=note -nocudainc --cuda-host-only
// flags: -verify=expected,device -verify-ignore-unexpected=note -nocudainc --cuda-device-only
#include "support/keywords.h"

// Each use defines a __device__, a __constant__ and a __shared__ variable, and the same as static locals.
#define IN_EACH_SPACE(Type, name, ...)                    \
    __device__ Type device_##name __VA_ARGS__;            \
    __constant__ Type constant_##name __VA_ARGS__;        \
    __shared__ Type shared_##name __VA_ARGS__;            \
    __device__ void locals_##name() {                     \
        static __device__ Type in_device __VA_ARGS__;     \
        static __constant__ Type in_constant __VA_ARGS__; \
        __shared__ Type in_shared __VA_ARGS__;            \
    }

__device__ int compute();
struct Plain { int value; };
struct Empty { int value; __device__ Empty() {} __device__ Empty(int) {} __device__ ~Empty() {} };
struct Variadic { template <class... Arguments> __device__ Variadic(Arguments...) {} };
struct Defaulted { int value; Defaulted() = default; };
struct CallsEmptyBase : Empty { __device__ CallsEmptyBase() : Empty() {} };
struct HoldsEmpty : Plain { Empty members[2][3]; };
struct Constant { int value = 3; };
struct Computed { int value; constexpr Computed(int half = 2) : value(2 * half) {} };

struct HasBody { int value; __device__ HasBody() { value = 1; } };
struct SetsMember { int value; __device__ SetsMember() : value(1) {} };
struct Undefined { __device__ Undefined(); };
struct UndefinedVariadic { template <class... Arguments> __device__ UndefinedVariadic(Arguments...); };
struct HasDefault { __device__ HasDefault(int = 0) {} };
struct ComputesMember { int value = compute(); };
struct HasVirtual { int value; __device__ virtual void method() {} };
struct HasVirtualBase : virtual Plain {};
struct PassesToBase : Empty { __device__ PassesToBase() : Empty(1) {} };
struct DerivesFromBody : HasBody {};
struct HoldsBody { HasBody member; };
struct HoldsBodies { HasBody members[2]; };
template <class Type> struct Box { Type member; };

struct Destroys { int value; __device__ ~Destroys() { value = 0; } };
struct UndefinedDestructor { __device__ ~UndefinedDestructor(); };
struct VirtualDestructor { __device__ virtual ~VirtualDestructor() {} };
struct DerivesFromDestroyer : Destroys { __device__ ~DerivesFromDestroyer() {} };
struct HoldsDestroyer { Destroys member; };
struct HoldsDestroyers { Destroys members[2]; };
union Stops { Destroys member; __device__ Stops() {} __device__ ~Stops() {} };

// Accepted everywhere.
IN_EACH_SPACE(int, scalar)
IN_EACH_SPACE(Plain, plain)
IN_EACH_SPACE(Empty, empty)
IN_EACH_SPACE(Empty, empties, [4])
IN_EACH_SPACE(Variadic, variadic)
IN_EACH_SPACE(Defaulted, defaulted)
IN_EACH_SPACE(CallsEmptyBase, empty_base)
IN_EACH_SPACE(HoldsEmpty, holds_empty)
IN_EACH_SPACE(Box<Empty>, empty_box)
IN_EACH_SPACE(Stops, stops)

// Constant: refused only in shared memory.
IN_EACH_SPACE(int, number, = 3) // expected-error 2 {{initialization is not supported for __shared__ variables.}}
IN_EACH_SPACE(Plain, aggregate, = {3}) // expected-error 2 {{initialization is not supported for __shared__ variables.}}
IN_EACH_SPACE(Plain, zeroed, = Plain()) // expected-error 2 {{initialization is not supported for __shared__ variables.}}
IN_EACH_SPACE(Constant, member) // expected-error 2 {{initialization is not supported for __shared__ variables.}}
IN_EACH_SPACE(Computed, computed) // expected-error 2 {{initialization is not supported for __shared__ variables.}}
IN_EACH_SPACE(char, text, [] = "text") // expected-error 2 {{initialization is not supported for __shared__ variables.}}

// Refused everywhere.
IN_EACH_SPACE(int, call, = compute()) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(Plain, computed_field, = {compute()}) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(Empty, argument, (1)) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(Empty, listed_argument, = {1}) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(Variadic, variadic_argument, (1)) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(HasBody, body) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(HasBody, bodies, [2]) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(HasBody, listed_bodies, [2] = {}) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(SetsMember, sets_member) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(Undefined, undefined) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(UndefinedVariadic, undefined_variadic) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(HasDefault, has_default) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(ComputesMember, computes_member) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(HasVirtual, has_virtual) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(HasVirtualBase, virtual_base) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(PassesToBase, passes) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(DerivesFromBody, derived) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(HoldsBody, holds) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(HoldsBodies, holds_array) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(Box<HasBody>, box) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(Destroys, destroys) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(Destroys, destroyers, [2]) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(UndefinedDestructor, undefined_destructor) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(VirtualDestructor, virtual_destructor) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(DerivesFromDestroyer, derived_destroyer) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(HoldsDestroyer, holds_destroyer) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}
IN_EACH_SPACE(HoldsDestroyers, holds_destroyers) // expected-error 4 {{dynamic init}} expected-error 2 {{for __shared__}}

__device__ int whole_text = compute();
// expected-error@-1 {{dynamic initialization is not supported for __device__, __constant__, and __shared__ variables.}}
__managed__ int managed = compute();
// expected-error@-1 {{not supported for __device__, __constant__, __shared__, and __managed__ variables}}
__managed__ int managed_constant = 3;

// Addresses.
int on_host;
__device__ int *to_device = &device_scalar, *to_constant = &constant_scalar + 1;
__device__ int (*to_function)() = compute;
__device__ int *to_host = &on_host;         // device-error {{dynamic initialization}}
__device__ int *to_shared = &shared_scalar; // expected-error {{dynamic initialization}}
__device__ int copied = device_scalar;      // expected-error {{dynamic initialization}}

// An initialiser is code of the variable's side.
int host_compute();
__device__ int from_host = host_compute(); // expected-error {{no matching function for call to 'host_compute'}}
int from_device = compute();               // expected-error {{no matching function for call to 'compute'}}

// A dependent variable is checked when it is instantiated.
template <class Type> __global__ void tile() {
    __shared__ Type element; // expected-error {{initialization is not supported for __shared__}}
}
template __global__ void tile<Empty>();
template __global__ void tile<HasBody>();

__device__ void placement() {
    static int counter = 1;
    static int late = compute(); // expected-error {{dynamic initialization}}
    __device__ int local;        // expected-error {{are not allowed on non-static local variables}}
    __constant__ int fixed;      // expected-error {{are not allowed on non-static local variables}}
    extern __shared__ int sized_by_launch[];
    extern __shared__ int lone; // expected-error {{__shared__ variable 'lone' cannot be 'extern'}}
}
void shared_in_host() { __shared__ int tile; } // expected-error {{__shared__ local variables not allowed in __host__ functions}}
__host__ __device__ void shared_in_both() { __shared__ int tile; } // host-error {{not allowed in __host__ __device__ functions}}
