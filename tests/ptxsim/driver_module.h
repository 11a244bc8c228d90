// The handle of a kernel, which loading gives and launches take.
#pragma once

#include "driver.h"

struct KernelHandle : Object, std::enable_shared_from_this<KernelHandle> {
    Kernel *kernel;
    int carveout = -1, cluster_policy = 0;
};
