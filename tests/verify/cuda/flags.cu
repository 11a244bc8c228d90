// -fgpu-defer-diag and -fgpu-exclude-wrong-side-overloads.
// flags: -verify=host,now -verify-ignore-unexpected=note -nocudainc --cuda-host-only
// flags: -verify=host -verify-ignore-unexpected=note -nocudainc --cuda-host-only -fgpu-defer-diag
// flags: -verify=device,ranked -verify-ignore-unexpected=note -nocudainc --cuda-device-only -fgpu-defer-diag
// flags: -verify=device -verify-ignore-unexpected=note -nocudainc --cuda-device-only -fgpu-exclude-wrong-side-overloads
#include "support/keywords.h"

void host_only();
__device__ void device_only();
__host__ __device__ void both(int);

void on_host() { device_only(); }              // host-error {{no matching function}}
inline __device__ void on_device() { host_only(); } // device-error {{no matching function}} now-error {{no matching function}}
inline __host__ __device__ void unemitted() { both(); } // now-error {{no matching function}}
__host__ __device__ void emitted() { both(); } // host-error {{no matching function}} device-error {{no matching function}}

void better(int);
__host__ __device__ void better(long);
__host__ __device__ void chooses() { better(1); } // ranked-error {{reference to __host__ function 'better'}}
