// A consteval function runs in the compiler, a defaulted comparison runs where its parts can, and a constraint
// never overrules a target.
// flags: -std=c++20 -verify-ignore-unexpected=note
#include <compare>

consteval int folded(int n) { return n + 1; }
struct Plain { int value; auto operator<=>(const Plain &) const = default; };
struct OnHost { bool operator==(const OnHost &) const; };
struct Holder { OnHost held; bool operator==(const Holder &) const = default; };

template <class T> concept Small = sizeof(T) <= 4;
template <class T> __device__ int pick(T) { return 1; }
template <Small T> __host__ long pick(T) { return 2; }
template <Small T> int host_only(T) { return 3; }

__global__ void kernel(int *out, Holder holder) {
    *out = folded(1) + (Plain{1} < Plain{2});
    static_assert(sizeof(pick(1)) == sizeof(int));
    *out = holder == holder; // expected-error {{invalid operands}}
    *out = host_only(1); // expected-error {{no matching function}}
}
template <Small T> __global__ void constrained(T) {}
void launch() { constrained<<<1, 1>>>(1.0); } // expected-error {{no matching function}}
