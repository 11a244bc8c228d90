/* Programs include this name, but its subject is part of cuda_fp4.h. */
#include "cuda_fp4.h"
