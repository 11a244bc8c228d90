// The headers that come with other compilers, and have no counterpart here.
#include "tools/minicc/toolchain/toolchain.h"

#include <fnmatch.h>

const char *explain_header(const char *name) {
    static const struct {
        const char *pattern;
        const char *reason;
    } headers[] = {
        {"thrust/*", "minicc does not support Thrust"},
        {"cub/*", "minicc does not support CUB"},
        {"cuda/*", "minicc does not support libcu++"},
        {"cuda_@(gl|egl|vdpau)_interop.h", "minicc does not support graphics interop"},
        {"*@(mm|x86|avx*)intrin.h", "minicc has no x86 intrinsics; compile this file with gcc or g++"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(headers); i++)
        if (!fnmatch(headers[i].pattern, name, FNM_EXTMATCH)) return headers[i].reason;
    return NULL;
}
