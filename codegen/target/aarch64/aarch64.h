// The AArch64 host: Arm's procedure call standard, AAPCS64.
#pragma once

#include "codegen/lower/lower.h"

extern const HostTarget aarch64_target;
