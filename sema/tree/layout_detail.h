// What layout_record() leaves for the layout of derived classes, and of vtables.
#pragma once

#include "sema/tree/decl.h"

typedef struct LayoutDetail {
    const Decl *primary_base; // the base whose vtable pointer the class shares, or null
    bool primary_is_virtual;
    uint64_t largest_empty; // the size of the largest empty class in it, itself included; or 0
} LayoutDetail;

// Where a virtual base lies in a complete object of the class.
uint64_t layout_virtual_base_offset(const Decl *record, const Decl *virtual_base);
