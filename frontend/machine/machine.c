// The table of machines.
#include "frontend/machine/machine.h"

#include <fnmatch.h>
#include <string.h>

const Machine *const machines[] = {&machine_x86_64, &machine_aarch64, NULL};

const Machine *machine_of_triple(const char *triple) {
    for (const Machine *const *machine = machines; *machine; machine++) {
        size_t length = strlen((*machine)->name);
        if (!strncmp(triple, (*machine)->name, length) &&
            !fnmatch("?(-*)-linux?(-gnu)", triple + length, FNM_EXTMATCH))
            return *machine;
    }
    return NULL;
}
