#include "frontend/machine/architecture.h"

const ArchitectureFacts known_architectures[] = {
    {50, 78, "", 0},      {52, 78, "", 0},      {53, 78, "", 0},
    {60, 78, "", 0},      {61, 78, "", 0},      {62, 78, "", 0},
    {70, 78, "", 0},      {72, 78, "", 0},      {75, 78, "", 0},
    {80, 78, "", 0},      {86, 78, "", 0},      {87, 78, "", 0},
    {88, 90, "", 0},      {89, 78, "", 0},      {90, 78, "a", 227},
    {100, 86, "af", 227}, {103, 88, "af", 227}, {110, 90, "af", 227},
    {120, 87, "af", 99},  {121, 88, "af", 99},  {0}};

const ArchitectureFacts *architecture_nearest(int number) {
    const ArchitectureFacts *facts = known_architectures;
    while (facts[1].number && facts[1].number <= number) facts++;
    return facts;
}

int architecture_ptx_version(Architecture architecture) {
    enum { FIRST_WITH_SPECIFIC = 80, FIRST_WITH_FAMILIES = 88 };
    int version = architecture_nearest(architecture.number)->ptx_version;
    int of_variant = architecture.variant == 'a' ? FIRST_WITH_SPECIFIC : FIRST_WITH_FAMILIES;
    return architecture.variant && of_variant > version ? of_variant : version;
}

// Only an `a` variant may have more than every GPU gives without being asked.
unsigned architecture_shared_limit(Architecture architecture) {
    return (architecture.variant == 'a' ? architecture_nearest(architecture.number)->specific_shared_limit
                                        : 48)
           << 10;
}

static int rank(Architecture architecture) {
    return architecture.number * 3 + (architecture.variant != 0) + (architecture.variant == 'a');
}

int architecture_compare(Architecture left, Architecture right) { return rank(left) - rank(right); }
