#include "runtime/core/image_v1.h"

#include <stdlib.h>
#include <string.h>

// What an object without PTX was taken to be for.
enum { DEFAULT_ARCHITECTURE = 75 };

typedef struct Migrated {
    MiniccImage image;
    const MiniccSide *sides[1];
    MiniccSide side;
    MiniccCpuImage cpu;
    MiniccBinary binary;
    char ptx[];
} Migrated;

static void migrate_ptx(Migrated *migrated, const char *ptx, size_t size) {
    static const char directive[] = ".target sm_";
    memcpy(migrated->ptx, ptx, size);
    migrated->binary =
        (MiniccBinary){MINICC_BINARY_PTX, strstr(ptx, "vprintf") ? MINICC_BINARY_PRINTS : 0, size};
    migrated->side.gpu = &migrated->binary;
    char *end = strstr(ptx, directive);
    if (!end) return;
    migrated->side.architecture = (unsigned)strtol(end + strlen(directive), &end, 10);
    migrated->side.variant = *end == 'a' || *end == 'f' ? (unsigned)*end : 0;
}

MiniccImage *minicc_migrate_image_v1(const ImageV1 *old) {
    size_t size = old->ptx ? strlen(old->ptx) : 0;
    Migrated *migrated = calloc(1, sizeof *migrated + size + 1);
    if (!migrated) return NULL;
    migrated->image = (MiniccImage){.version = MINICC_IMAGE_VERSION,
                                    .flags = old->flags,
                                    .source_name = old->source_name,
                                    .sides = migrated->sides,
                                    .side_count = 1};
    migrated->sides[0] = &migrated->side;
    migrated->side = (MiniccSide){.architecture = DEFAULT_ARCHITECTURE,
                                  .cpu = old->cpu ? &migrated->cpu : NULL,
                                  .kernels = old->kernels,
                                  .variables = old->variables,
                                  .kernel_count = old->kernel_count,
                                  .variable_count = old->variable_count};
    if (old->cpu)
        migrated->cpu = (MiniccCpuImage){.kernels = old->cpu->kernels, .variables = old->cpu->variables};
    if (old->ptx) migrate_ptx(migrated, old->ptx, size);
    return &migrated->image;
}
