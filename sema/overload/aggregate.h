// An aggregate while its initialiser is being read.
#pragma once

#include "sema/overload/internal.h"

// Numbered as an Element. It has a finished `value`, or else is `open` to further initialisers.
typedef struct Part {
    uint64_t index;
    Expr *value;
    struct Draft *open;
} Part;

typedef struct Draft {
    Type *type;
    bool is_parenthesized; // so what is left out is value-initialised
    LIST(Part) parts;      // in rising order
} Draft;

Type *part_type(const Type *aggregate, uint64_t index);
Decl *field_at(const Type *aggregate, uint64_t index); // null for a base or an array's element
// Gives what the list left out its default value, and an array of unknown bound its length.
Expr *finish_draft(Sema *sema, const Draft *draft, Location location);
