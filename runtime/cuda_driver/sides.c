// Which side of an image a GPU runs (CUDA C++ Programming Guide, "Feature Availability").
#include "runtime/cuda_driver/cuda_driver.h"

#include <stdlib.h>
#include <string.h>

static bool runs_on(const MiniccSide *side, unsigned architecture) {
    if (side->gpu && side->gpu->kind == MINICC_BINARY_FOREIGN) return true; // the driver chooses
    if (!side->gpu || side->gpu->kind != MINICC_BINARY_PTX || side->architecture > architecture) return false;
    if (side->variant == 'a') return side->architecture == architecture;
    return side->variant != 'f' || side->architecture / 10 == architecture / 10;
}

// The newest that it can run; among the variants of one architecture, the later are the more specific.
const MiniccSide *minicc_gpu_choose_side(const MiniccImage *image, int device) {
    for (unsigned i = image->side_count; i--;)
        if (runs_on(image->sides[i], minicc_gpu_architecture(device))) return image->sides[i];
    return NULL;
}

// Machine code runs on the later GPUs of its own major version.
static bool cubin_runs_on(const MiniccBinary *binary, unsigned architecture) {
    if (binary->kind != MINICC_BINARY_CUBIN || binary->architecture > architecture) return false;
    return binary->variant == 'a' ? binary->architecture == architecture
                                  : binary->architecture / 10 == architecture / 10;
}

static const MiniccBinary *next_binary(const MiniccBinary *binary) {
    if (!(binary->flags & MINICC_BINARY_HAS_NEXT)) return NULL;
    return (const MiniccBinary *)((const char *)(binary + 1) +
                                  round_up(binary->size + 1, _Alignof(MiniccBinary)));
}

// The variable is the driver's own, by which it passes over the cubins of a fatbin.
const MiniccBinary *minicc_gpu_choose_cubin(const MiniccSide *side, int device) {
    const char *forces_ptx = getenv("CUDA_FORCE_PTX_JIT");
    const MiniccBinary *best = NULL;
    if (forces_ptx && strcmp(forces_ptx, "1") == 0) return NULL;
    for (const MiniccBinary *binary = side->gpu; binary; binary = next_binary(binary))
        if (cubin_runs_on(binary, minicc_gpu_architecture(device)) &&
            (!best || binary->architecture > best->architecture))
            best = binary;
    return best;
}

void minicc_gpu_explain_missing_side(const MiniccImage *image, int device) {
    if (image->sides[0]->gpu)
        minicc_report("%s was built for no architecture that this GPU runs; add sm_%u with -arch or -gencode",
                      image->source_name, minicc_gpu_architecture(device));
    else
        minicc_report("%s was built without code for the GPU; see --devices", image->source_name);
}
