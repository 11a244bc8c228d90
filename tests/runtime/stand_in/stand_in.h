// A stand-in for NVIDIA's driver, with two devices whose memory is the host's. It runs no kernel.
//
// STAND_IN_TRACE=1 prints each call to stderr, and STAND_IN_DEVICES gives another number of devices. PTX that
// holds the word "rejected" fails to load.
#pragma once

#include "runtime/gpu/driver_types.h"

#include <stdbool.h>

// The calls that this thread has made since it last asked, as "cuInit; cuDeviceGet(0)". Queries are left out.
const char *stand_in_calls(void);
// The next cuCtxSynchronize returns this.
void stand_in_fail_kernel(cudaError_t error);

// For the stand-in's own parts.
__attribute__((format(printf, 1, 2))) void stand_in_note(const char *format, ...);
__attribute__((format(printf, 2, 3))) void stand_in_require(bool condition, const char *format, ...);
// The thread's context, which must be a live one.
DriverContext stand_in_context(const char *call);
