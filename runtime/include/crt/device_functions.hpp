/* Programs include this name, but its subject is part of cuda_runtime.h. */
#include "../cuda_runtime.h"
