/* Programs include this name, but its subject is part of host_defines.h. */
#include "../host_defines.h"
