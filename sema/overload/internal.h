// What the parts of overload resolution and initialisation share.
#pragma once

#include "sema/overload/overload.h"

static const Conversion no_conversion = {.rank = RANK_NONE};

static inline unsigned cv_of(const Type *type) { return type->qualifiers & QUALIFIER_CV; }
static inline bool has_qualifiers_of(const Type *type, const Type *other) {
    return !(cv_of(other) & ~cv_of(type));
}
static inline bool is_braces(const Expr *expr) { return expr->kind == EXPR_BRACES; }

// Formatting a message is wasted on a trial that only asks whether there is one.
static inline bool wants_message(const Sema *sema) {
    return !sema->context.trial || sema->context.trial->wants_reason;
}

// A stand-in for a call's result or a variable of this type, for asking about conversions.
static inline Expr expr_of_type(Type *type) {
    Category category = PRVALUE;
    if (type_is_reference(type))
        category = type->kind == TYPE_LVALUE_REFERENCE || type->base->kind == TYPE_FUNCTION ? LVALUE : XVALUE;
    return (Expr){.kind = EXPR_CALL, .category = category, .type = type_without_reference(type)};
}

bool is_proper_base(Sema *sema, Type *base, Type *derived);
bool is_same_or_base(Sema *sema, Type *base, Type *derived); // of classes only
bool is_same_function(const Type *from, const Type *to);     // but for a noexcept that is dropped
bool is_permitted_conversion(const Sema *sema, const Expr *from, const Type *to); // by -fpermissive
Conversion reference_conversion(Sema *sema, Expr *from, Type *reference, bool allows_user, bool is_direct);
Expr *only_element(const Expr *braces); // null unless there is just one, without a designator
bool has_designator(const Expr *braces);

Expr *default_value_of(Sema *sema, Decl *function, uint32_t index, Location location);
bool has_default_value(const Decl *function, uint32_t index);
bool is_list_constructor(Sema *sema, Decl *function_or_template);
void resolution_restart(Resolution *resolution);
const char *describe_argument(Sema *sema, const Expr *argument);

// Calls the conversion function or the constructor that was chosen for `from`.
Expr *apply_user_conversion(Sema *sema, const Candidate *candidate, Expr *from, Type *to);
// Finds the conversion and applies it, or reports why there is none.
Expr *convert_by_user(Sema *sema, Expr *from, Type *to, bool is_direct);
Expr *construct_candidate(Sema *sema, Type *type, const Candidate *candidate, ExprList arguments,
                          Location location);
// An overload set as the function that `wanted` selects; any other expression as it is.
Expr *resolved_for(Sema *sema, Expr *value, Type *wanted);
Expr *initialize_element(Sema *sema, Type *type, Expr *value,
                         bool is_direct); // in braces, so without narrowing
Expr *initialize_string(Sema *sema, Type *array, Expr *string);
Expr *expr_zero(Sema *sema, Type *type, Location location);
Expr *zeroed_first(Sema *sema, Expr *construction); // makes a default construction a value-initialisation
