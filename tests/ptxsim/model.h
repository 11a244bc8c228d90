// The GPUs that are simulated, as the environment chooses them.
#pragma once

#include "syntax.h"

constexpr u32 MULTIPROCESSORS = 40;
constexpr u32 DEFAULT_SHARED_LIMIT = 48 << 10;
constexpr u64 DEVICE_MEMORY = u64(8) << 30;
constexpr int DRIVER_VERSION = 13000, NEWEST_PTX = 90;

struct Model {
    int architecture; // 90 for sm_90
    u32 shared_limit, threads_per_multiprocessor, blocks_per_multiprocessor;

    bool runs(const Unit &) const;
};

const std::vector<Model> &device_models();

// Whether to give programs the luck that GPUs mostly do: zeros in new memory, and shared arrays aligned for
// vectors.
bool is_lucky();
