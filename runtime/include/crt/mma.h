/* Programs include this name, but its subject is part of mma.h. */
#include "../mma.h"
