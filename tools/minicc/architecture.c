#include "tools/minicc/architecture.h"

#include "frontend/arena.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int known[] = {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90, 100, 103, 110, 120, 121};

static int nearest_known(int number) {
    int nearest = known[0];
    for (size_t i = 0; i < ARRAY_LENGTH(known) && known[i] <= number; i++) nearest = known[i];
    return nearest;
}

// That of the first GPU, or the default if there is none.
static int native_architecture(void) {
    enum { CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 };
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver) return DEFAULT_ARCHITECTURE;
    int (*start)(unsigned) = (int (*)(unsigned))dlsym(driver, "cuInit");
    int (*attribute)(int *, int, int) = (int (*)(int *, int, int))dlsym(driver, "cuDeviceGetAttribute");
    int major, minor;
    if (!start || !attribute || start(0) || attribute(&major, CAPABILITY_MAJOR, 0) ||
        attribute(&minor, CAPABILITY_MINOR, 0))
        return DEFAULT_ARCHITECTURE;
    return major * 10 + minor;
}

// (sm_ | compute_ | lto_) number (a | f)?. Returns 0 if the name isn't one.
static int parse_architecture(const char *name, char *suffix) {
    if (!strcmp(name, "native")) return native_architecture();
    if (!strcmp(name, "all") || !strcmp(name, "all-major")) return DEFAULT_ARCHITECTURE;
    if (strncmp(name, "sm_", 3) != 0 && strncmp(name, "compute_", 8) != 0 && strncmp(name, "lto_", 4) != 0)
        return 0;
    char *end;
    long number = strtol(strchr(name, '_') + 1, &end, 10);
    if (*end == 'a' || *end == 'f') *suffix = *end++;
    return *end || number < 10 || number > 9999 ? 0 : (int)number;
}

bool add_architecture(Dialect *dialect, const char *name) {
    char suffix = 0;
    int number = parse_architecture(name, &suffix), nearest = nearest_known(number);
    if (!number) return false;
    if (dialect->gpu_arch && (dialect->gpu_arch < nearest || (dialect->gpu_arch == nearest && !suffix)))
        return true;
    dialect->gpu_arch = nearest;
    dialect->gpu_arch_suffix = (char)(nearest == number && number >= 90 ? suffix : 0);
    return true;
}

void print_architectures(void) {
    for (size_t i = 0; i < ARRAY_LENGTH(known); i++) printf("compute_%d\n", known[i]);
}
