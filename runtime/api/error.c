// The names of errors. The last error itself is kept in state.c.
#include "runtime/include/cuda_runtime_api.h"

static const char unknown[] = "unrecognized error code";

const char *cudaGetErrorName(cudaError_t error) {
    switch (error) {
#define __MINICC_ERROR(name, number, description) \
    case name: return #name;
#include "runtime/include/minicc/errors.def"
#undef __MINICC_ERROR
    }
    return unknown;
}

const char *cudaGetErrorString(cudaError_t error) {
    switch (error) {
#define __MINICC_ERROR(name, number, description) \
    case name: return description;
#include "runtime/include/minicc/errors.def"
#undef __MINICC_ERROR
    }
    return unknown;
}
