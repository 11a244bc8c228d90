// CUDA's rules, which docs/cuda-rules.md states.
#pragma once

#include "sema/core/core.h"

extern const Rules cuda_rules;
