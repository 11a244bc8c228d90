// One unit of compilation: its dialect, files, locations, tokens and diagnostics.
#pragma once

#include "frontend/source/diagnostic_log.h"
#include "frontend/source/diagnostics.h"
#include "frontend/source/dialect.h"
#include "frontend/source/files.h"
#include "frontend/source/locations.h"
#include "frontend/source/optimize.h"
#include "frontend/source/token.h"
#include "frontend/source/unit.h"
