/* Programs include this name, but its subject is part of cuda_bf16.h. */
#include "cuda_bf16.h"
