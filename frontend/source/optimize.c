// An option that takes a liberty from the compiler holds for the whole unit, which no program can tell from
// its holding for some functions. One that grants a liberty, or only tunes, needs nothing.
#include "frontend/source/optimize.h"

#include "frontend/source/diagnostics.h"

#include <string.h>

enum { UNSUPPORTED = 0 };

static const struct {
    const char *name;
    unsigned restraints;
} meanings[] = {
    {"wrapv", RESTRAIN_OVERFLOW},
    {"no-strict-overflow", RESTRAIN_OVERFLOW},
    {"no-strict-aliasing", RESTRAIN_ALIASING},
    {"O0", RESTRAIN_OVERFLOW | RESTRAIN_ALIASING},
    {"fp-contract=off", RESTRAIN_CONTRACTION},
    {"no-fast-math", RESTRAIN_FAST_MATH},
    {"no-finite-math-only", RESTRAIN_FAST_MATH},
    {"no-unsafe-math-optimizations", RESTRAIN_FAST_MATH},
    {"no-associative-math", RESTRAIN_FAST_MATH},
    {"no-reciprocal-math", RESTRAIN_FAST_MATH},
    {"signed-zeros", RESTRAIN_FAST_MATH},
    {"no-delete-null-pointer-checks", UNSUPPORTED},
    {"trapv", UNSUPPORTED},
    {"rounding-math", UNSUPPORTED},
    {"signaling-nans", UNSUPPORTED},
    {"single-precision-constant", UNSUPPORTED},
    {"short-enums", UNSUPPORTED},
    {"pack-struct", UNSUPPORTED},
    {"non-call-exceptions", UNSUPPORTED},
    {"stack-protector", UNSUPPORTED},
};

static void heed_option(Unit *unit, Location location, const char *option) {
    if (*option == '-') option += option[1] == 'f' ? 2 : 1;
    for (size_t i = 0; i < ARRAY_LENGTH(meanings); i++) {
        if (strncmp(option, meanings[i].name, strlen(meanings[i].name)) != 0) continue;
        unit->restraints |= meanings[i].restraints;
        if (meanings[i].restraints == UNSUPPORTED)
            report_error(unit, location, "'-f%s' is not supported in the pragma or the attribute 'optimize'",
                         meanings[i].name);
    }
}

void heed_optimize_options(Unit *unit, Location location, const char *options) {
    while (*(options += strspn(options, ", "))) {
        heed_option(unit, location, options);
        options += strcspn(options, ", ");
    }
}
