// The facts about each target that a program can see.
#pragma once

#include "frontend/machine/architecture.h"
