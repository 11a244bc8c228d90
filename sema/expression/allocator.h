// Choosing the functions that `new` and `delete` call.
#pragma once

#include "sema/expression/parts.h"

// Sets the allocation's `allocator` and `deallocator`, and converts its `placement`.
bool choose_allocator(Sema *sema, Allocation *allocation, bool is_global, Location location);
// The global one, for an object whose size is not known.
Decl *find_unsized_deallocator(Sema *sema, Type *type, Location location);
