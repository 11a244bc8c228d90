/* Programs include this name, but its subject is part of vector_functions.h. */
#include "vector_functions.h"
