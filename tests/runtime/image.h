// Device images as the compiler would make them, so that the runtime is tested without it.
#pragma once

#include "runtime/include/cuda_runtime_api.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_success(call) assert_int_equal(call, cudaSuccess)
// The call fails, and leaves its error to be read once.
#define assert_fails(call, error)                          \
    do {                                                   \
        assert_int_equal(call, error);                     \
        assert_int_equal(cudaGetLastError(), error);       \
        assert_int_equal(cudaGetLastError(), cudaSuccess); \
    } while (0)

// What host code would know the kernels and the variable by.
extern const struct Handles {
    char add;     // (char amount, int *values): adds to the value of each thread; 256 threads a block at most
    char reverse; // (int *values): reverses each block's values, through a barrier; for the CPU only
    char trap;    // ()
    char refused; // (): the CPU can't run it
    char rejected; // (): the driver can't load it
    char linked;   // (): in the first of two relocatable images
    char counter;  // an int that starts as 7
} handles;

cudaError_t launch_add(unsigned blocks, unsigned threads, char amount, int *values, cudaStream_t stream);
cudaError_t launch_plain(const char *handle);
