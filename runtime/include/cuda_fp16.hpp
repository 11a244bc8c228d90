/* Programs include this name, but its subject is part of cuda_fp16.h. */
#include "cuda_fp16.h"
