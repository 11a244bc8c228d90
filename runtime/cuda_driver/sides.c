// Which side of an image a GPU runs (CUDA C++ Programming Guide, "Feature Availability").
#include "runtime/cuda_driver/cuda_driver.h"

static bool runs_on(const MiniccSide *side, unsigned architecture) {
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

void minicc_gpu_explain_missing_side(const MiniccImage *image, int device) {
    if (image->sides[0]->gpu)
        minicc_report("%s was built for no architecture that this GPU runs; add sm_%u with -arch or -gencode",
                      image->source_name, minicc_gpu_architecture(device));
    else
        minicc_report("%s was built without code for the GPU; see --devices", image->source_name);
}
