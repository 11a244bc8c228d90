// What the options mean for one source, in the terms of the stages.
#pragma once

#include "tools/minicc/toolchain/toolchain.h"

// The architectures that get a device side.
Architectures architectures_for(const Options *options, Language language);
Dialect dialect_of(const Options *options, Language language, Side side, Architecture architecture);
PreprocessOptions preprocess_options(const Options *options, const Toolchain *toolchain, FileStore *files,
                                     Language language);
