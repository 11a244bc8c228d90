// The headers that come with other compilers, and have no counterpart here.
#include "tools/minicc/toolchain/toolchain.h"

#include <fnmatch.h>

const char *explain_header(const Machine *machine, const char *name) {
    if (!fnmatch("cuda_@(gl|egl|vdpau)_interop.h", name, FNM_EXTMATCH))
        return "minicc does not support graphics interop";
    for (const Machine *const *owner = machines; *owner; owner++) {
        if (fnmatch((*owner)->intrinsics.pattern, name, FNM_EXTMATCH) != 0) continue;
        return *owner == machine ? machine->intrinsics.reason
                                 : "it is for another kind of processor than the target";
    }
    return NULL;
}
