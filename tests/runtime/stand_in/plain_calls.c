// Every call that the other files don't define needs a context, is recorded by name, and succeeds.
#include "tests/runtime/stand_in/stand_in.h"

static cudaError_t plain_call(const char *name) {
    stand_in_context(name);
    stand_in_note("%s", name);
    return cudaSuccess;
}

#define DRIVER(name, version, ...) \
    __attribute__((weak)) cudaError_t name##version(void) { return plain_call(#name); }
#include "runtime/gpu/driver.def"
