#include "frontend/machine/architecture.h"

const ArchitectureFacts known_architectures[] = {
    {50, 78}, {52, 78},  {53, 78},  {60, 78},  {61, 78},  {62, 78},  {70, 78},
    {72, 78}, {75, 78},  {80, 78},  {86, 78},  {87, 78},  {88, 90},  {89, 78},
    {90, 78}, {100, 86}, {103, 88}, {110, 90}, {120, 87}, {121, 88}, {0, 0}};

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

static int rank(Architecture architecture) {
    return architecture.number * 3 + (architecture.variant != 0) + (architecture.variant == 'a');
}

int architecture_compare(Architecture left, Architecture right) { return rank(left) - rank(right); }
