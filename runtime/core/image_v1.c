#include "runtime/core/core.h"

#include <stddef.h>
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
        (MiniccBinary){MINICC_BINARY_PTX, strstr(ptx, "vprintf") ? MINICC_BINARY_PRINTS : 0, .size = size};
    migrated->side.gpu = &migrated->binary;
    char *end = strstr(ptx, directive);
    if (!end) return;
    migrated->side.architecture = (unsigned)strtol(end + strlen(directive), &end, 10);
    migrated->side.variant = *end == 'a' || *end == 'f' ? (unsigned)*end : 0;
}

static void migrate_cpu(Migrated *migrated, const ImageV1 *old, MiniccCpuKernel *kernels) {
    _Static_assert(sizeof(CpuKernelV1) == offsetof(MiniccCpuKernel, run_warps), "later fields only follow");
    for (size_t i = 0; i < old->kernel_count; i++)
        memcpy(&kernels[i], &old->cpu->kernels[i], sizeof(CpuKernelV1));
    migrated->cpu = (MiniccCpuImage){.kernels = kernels, .variables = old->cpu->variables};
}

MiniccImage *minicc_migrate_image_v1(const ImageV1 *old) {
    size_t size = old->ptx ? strlen(old->ptx) : 0;
    size_t kernels_offset = sizeof(Migrated) + round_up(size + 1, _Alignof(MiniccCpuKernel));
    Migrated *migrated = calloc(1, kernels_offset + old->kernel_count * sizeof(MiniccCpuKernel));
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
    if (old->cpu) migrate_cpu(migrated, old, (MiniccCpuKernel *)((char *)migrated + kernels_offset));
    if (old->ptx) migrate_ptx(migrated, old->ptx, size);
    return &migrated->image;
}
