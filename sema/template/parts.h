// What the files of this folder share.
#pragma once

#include "sema/template/template.h"

// ---- Declaration ----

Pattern *pattern_new(Sema *sema, const Declaring *declaring);
// Consumes the rest of the declaration.
void declare_function_template(Sema *sema, Declaring *declaring);
// For a member whose qualifier is dependent.
void declare_outside(Sema *sema, Declaring *declaring, const SyntaxName *name);
void merge_template_defaults(Decl *template, Header *header);
void note_member_specialization(const Declaring *declaring, Template *template);
bool headers_have_one_shape(const Header *first, const Header *second);
bool headers_are_equivalent(Sema *sema, const Header *first, const Header *second);

// ---- Arguments ----

Type *type_parameter(Sema *sema, int64_t index);
TypeList identity_arguments(Sema *sema, const Header *header);
// As bind_arguments, within the pattern's home.
Scope *pattern_scope(Sema *sema, const Pattern *pattern, TypeList arguments);
// Checks an argument against the parameter that follows those in `earlier`; null after an error.
Type *convert_argument(Sema *sema, Decl *template, const Header *header, TypeList earlier, Argument argument);
Type *convert_pack(Sema *sema, Decl *template, const Header *header, TypeList earlier, ArgumentList written);
Type *value_parameter_type(Sema *sema, Decl *template, const Header *header, TypeList earlier,
                           Location location);
Type *default_argument(Sema *sema, Decl *template, TypeList earlier, Location location);
TypeList arguments_as_written(Sema *sema, ArgumentList arguments); // where there are no parameters to ask
TypeList flatten_arguments(Sema *sema, TypeList arguments);
bool any_dependent(TypeList types);

// ---- Instantiation ----

// As enter_instantiation, but errors still go to the open trial.
bool enter_substitution(Sema *sema, Suspension *saved, Decl *decl, Scope *scope, Location location);
Decl *class_instance(Sema *sema, Decl *template, TypeList arguments);
Decl *function_instance(Sema *sema, Decl *template, TypeList arguments, Location location); // null on failure
// The parameter types with the first arguments given, as a function type; null on failure.
Type *signature_with(Sema *sema, Decl *template, TypeList given, Location location);
int compare_partials(Sema *sema, const Pattern *first, const Pattern *second); // as compare_templates

// ---- Deduction ----

// Deduction.
typedef struct Deduction {
    Sema *sema;
    const Header *header;
    uint32_t count;
    uint32_t class_parameter_count; // in a deduction guide; these never forward
    bool is_strict;                 // an undeduced context doesn't match a bare parameter
    Type **values;                  // null where nothing has been deduced
    const char *conflict;           // kept only if the open trial wants reasons
} Deduction;

typedef enum Leniency {
    MATCH_EXACTLY = 0,
    MATCH_MORE_QUALIFIED = 1 << 0,
    MATCH_DERIVED = 1 << 1,
    MATCH_LESS_QUALIFIED = 1 << 2,
} Leniency;

Deduction deduction_new(Sema *sema, const Header *header); // with no header, for one parameter
bool is_deducible(const Type *type);
bool deduce_type(Deduction *deduction, Type *parameter, Type *argument, unsigned leniency);
bool deduce_list(Deduction *deduction, TypeList parameters, TypeList arguments);
bool deduce_from_argument(Deduction *deduction, Type *parameter, Expr *argument);
bool deduce_from_arguments(Deduction *deduction, TypeList parameters, ExprList arguments);
// Adds the default arguments, and checks the values against their parameters' types.
bool finish_deduction(Deduction *deduction, Decl *template, TypeList *arguments, Location location);
