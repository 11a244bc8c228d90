// Each error has a note with its cause and its cure, and a deferred one also has the chain of calls.
// flags: -nocudainc --cuda-device-only
#include "support/keywords.h"

struct Counter {
    int count;
    __device__ Counter() : count(1) {} // expected-note {{member 'count' of 'Counter' is initialized here}}
};
struct Logger {
    __device__ ~Logger(); // expected-note {{the destructor of 'Logger' is not defined before the variable}}
};
struct Holder : Counter {};
__device__ Holder holder; // expected-error {{dynamic initialization}}
__device__ Logger logger; // expected-error {{dynamic initialization}}

int total; // expected-note {{mark it __device__, __constant__ or __managed__}}
__device__ int read() { return total; } // expected-error {{reference to __host__ variable 'total'}}

void log(); // expected-note {{mark it __host__ __device__}}
inline __host__ __device__ void inner() { log(); } // expected-error {{reference to __host__ function 'log'}}
inline __host__ __device__ void middle();
static __global__ void root() { middle(); }           // expected-note {{called by 'root'}}
inline __host__ __device__ void middle() { inner(); } // expected-note {{called by 'middle'}}

void only_host(); // expected-note {{call to __host__ function from __device__ function}}
__device__ void direct() { only_host(); } // expected-error {{no matching function}}

// Nothing emits these.
inline __host__ __device__ void unused() { log(); }
static __host__ __device__ void internal() { log(); }
template <class Type> __host__ __device__ void implicit() { log(); }
void from_host() { implicit<int>(); }
__device__ void unevaluated() { decltype(unused()) *pointer; }
