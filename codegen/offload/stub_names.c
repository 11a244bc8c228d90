// A kernel's stub is a function of the host's program. Under the name `free` or `write` it would take the
// place of the C library's for the whole process.
#include "codegen/offload/offload.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

// The math library leads to the C library, and the compiler itself has loaded both.
static bool is_in_c_library(const char *name) {
    void *library = dlopen(LIBM_SO, RTLD_LAZY);
    bool is_there = dlsym(library, name);
    dlclose(library);
    return is_there;
}

const char *stub_symbol(Codegen *g, const char *name) {
    if (after_prefix(name, "_Z") || !is_in_c_library(name)) return name;
    return arena_format(g->arena, "%s.kernel", name);
}
