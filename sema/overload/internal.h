// What the parts of overload resolution and initialisation share.
#pragma once

#include "sema/overload/overload.h"

// ---- Conversions ----

static const Conversion no_conversion = {.rank = RANK_NONE};

static inline unsigned cv_of(const Type *type) { return type->qualifiers & QUALIFIER_CV; }
static inline bool has_qualifiers_of(const Type *type, const Type *other) {
    return !(cv_of(other) & ~cv_of(type));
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
bool is_qualification_conversion(Type *from, Type *to);      // of two pointees
bool is_permitted_conversion(const Sema *sema, const Expr *from, const Type *to); // by -fpermissive
Conversion reference_conversion(Sema *sema, Expr *from, Type *reference, bool allows_user, bool is_direct);
Conversion object_conversion(Sema *sema, const Expr *object, const Decl *function, Decl *holder);
// Positive if the first is better.
int compare_conversions(Sema *sema, const Conversion *first, const Conversion *second);
// The best user-defined conversion to a type or a reference. `is_direct` admits explicit conversion
// functions.
Candidate *find_user_conversion(Resolution *resolution, Expr *from, Type *to, bool is_direct);
// Calls the conversion function or the constructor that was chosen for `from`.
Expr *apply_user_conversion(Sema *sema, const Candidate *candidate, Expr *from, Type *to);
// Finds the conversion and applies it, or reports why there is none.
Expr *convert_by_user(Sema *sema, Expr *from, Type *to, bool is_direct);
// An overload set as the function that `wanted` selects; any other expression as it is.
Expr *resolved_for(Sema *sema, Expr *value, Type *wanted);

// ---- Resolution ----

// Formatting a message is wasted on a trial that only asks whether there is one.
static inline bool wants_message(const Sema *sema) {
    return !sema->context.trial || sema->context.trial->wants_reason;
}

typedef enum ConstructorFilter {
    ALL_CONSTRUCTORS,
    CONVERTING_CONSTRUCTORS,
    LIST_CONSTRUCTORS
} ConstructorFilter;

void add_constructors(Resolution *resolution, Decl *record, ConstructorFilter filter);
bool has_list_constructor(Sema *sema, Decl *record);
bool is_list_constructor(Sema *sema, Decl *function_or_template);
bool has_default_value(const Decl *function, uint32_t index);
void resolution_restart(Resolution *resolution);
const char *describe_argument(Sema *sema, const Expr *argument);
// Chooses among what a lookup (which may be null) and the arguments found. Null after reporting the failure.
Candidate *resolve_call(Resolution *resolution, Identifier *name, const Lookup *lookup,
                        DeclList by_arguments);
// Chooses a constructor; for braces, as [over.match.list] says. Null if none is best.
Candidate *choose_constructor(Resolution *resolution, Decl *record, Expr *braces);

// ---- Initialisation ----

static inline bool is_braces(const Expr *expr) { return expr->kind == EXPR_BRACES; }
Expr *only_element(const Expr *braces); // null unless there is just one, without a designator
bool has_designator(const Expr *braces);
bool is_string_for(const Expr *value, const Type *array);
Expr *initialize_from_list(Sema *sema, Type *type, Expr *braces, bool is_direct);
Expr *initialize_aggregate(Sema *sema, Type *type, Expr *braces);
// [dcl.init]/17.5, 17.6.2.2: an aggregate from values in parentheses, which may narrow, and elide no braces.
bool takes_parentheses(const Sema *sema, const Type *type);
Expr *initialize_in_parentheses(Sema *sema, Type *type, ExprList values, Location location);
// In braces, so without narrowing.
Expr *initialize_element(Sema *sema, Type *type, Expr *value, bool is_direct);
Expr *bind_reference(Sema *sema, Type *reference, Expr *value, bool is_direct);
Expr *convert_scalar(Sema *sema, Type *type, Expr *value, bool is_direct);
Expr *convert_in_c(Sema *sema, Type *type, Expr *value);
Expr *construct(Sema *sema, Type *type, ExprList arguments, Expr *braces, bool is_direct, Location location);
Expr *construct_candidate(Sema *sema, Type *type, const Candidate *candidate, ExprList arguments,
                          Location location);
Expr *expr_zero(Sema *sema, Type *type, Location location);
Expr *zeroed_first(Sema *sema, Expr *construction); // makes a default construction a value-initialisation
