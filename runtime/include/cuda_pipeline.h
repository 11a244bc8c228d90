/* Only the primitives of the pipeline interface are provided. */
#include "cuda_pipeline_primitives.h"
