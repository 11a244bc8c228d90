/* Programs include this name, but its subject is part of cuda_fp6.h. */
#include "cuda_fp6.h"
