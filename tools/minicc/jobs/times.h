// Where a build's time goes: -ftime-report and --time.
#pragma once

#include "tools/minicc/jobs/compile.h"

void report_compile_times(const Compilation *compilation);
void report_link_time(const Options *options, double milliseconds);
