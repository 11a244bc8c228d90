// The facts about linkage that decl_linkage() is built from.
#pragma once

#include "sema/tree/decl.h"

// Whether no other unit can name it: it is static, in an unnamed namespace, or made from something that is.
bool decl_is_internal(const Decl *decl);
bool type_is_internal(const Type *type); // or any template argument
// The virtual function whose definition brings the class's vtable with it; null if there is none.
const Decl *record_key_function(const Decl *record);
