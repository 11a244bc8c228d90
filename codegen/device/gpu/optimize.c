// The GPU's optimisation pipeline.
#include "codegen/device/gpu/gpu.h"

void gpu_optimize(Codegen *g) { machine_run_passes(g, "default<O3>"); }
