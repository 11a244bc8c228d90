/* Programs include this name, but its subject is part of cuda_fp8.h. */
#include "cuda_fp8.h"
