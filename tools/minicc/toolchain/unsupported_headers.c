// The headers that come with other compilers, and have no counterpart here.
#include "tools/minicc/toolchain/toolchain.h"

#include <fnmatch.h>

const char *explain_header(const Machine *machine, const char *name) {
    const UnusableHeaders headers[] = {
        {"cuda_@(gl|egl|vdpau)_interop.h", "minicc does not support graphics interop"},
        machine->intrinsics,
    };
    for (size_t i = 0; i < ARRAY_LENGTH(headers); i++)
        if (!fnmatch(headers[i].pattern, name, FNM_EXTMATCH)) return headers[i].reason;
    return NULL;
}
