// What the files of this folder share.
#pragma once

#include "sema/template/template.h"

// ---- Declaration ----

Pattern *pattern_new(Sema *sema, const Declaring *declaring);

// For a member whose qualifier is dependent.
void declare_outside(Sema *sema, Declaring *declaring, const SyntaxName *name);
void merge_template_defaults(Decl *template, Header *header);
void note_member_specialization(const Declaring *declaring, Template *template);
Type *own_parameter_type(Sema *sema, const Header *header, uint32_t index); // of a value
bool parameters_are_equivalent(Sema *sema, const Header *first, const Header *second);
// The same, and their constraints are too.
bool headers_are_equivalent(Sema *sema, const Header *first, const Header *second);

// ---- Arguments ----

// A constant expression of this type as an argument.
Type *converted_value(Sema *sema, Type *type, Expr *value);
// Checks an argument against the parameter that follows those in `earlier`; null after an error.
Type *convert_argument(Sema *sema, Decl *template, const Header *header, TypeList earlier, Argument argument);
Type *convert_pack(Sema *sema, Decl *template, const Header *header, TypeList earlier, ArgumentList written);
Type *value_parameter_type(Sema *sema, Decl *template, const Header *header, TypeList earlier,
                           Argument argument);
// The same in the current scope. [temp.param]/15: each element has its own if the type expands an outer pack.
Type *parameter_element_type(Sema *sema, const SyntaxTemplateParameter *parameter, uint32_t element);
Type *default_argument(Sema *sema, Decl *template, TypeList earlier, Location location);

TypeList flatten_arguments(Sema *sema, TypeList arguments);

Type *folded_term(Sema *sema, Type *term,
                  Location location); // its VALUE, if that depends on nothing after all
Decl *function_for_terms(Sema *sema, const SyntaxName *name,
                         TypeList arguments); // null if the choice must wait

// ---- Instantiation ----

Decl *class_instance(Sema *sema, Decl *template, TypeList arguments);
Decl *function_instance(Sema *sema, Decl *template, TypeList arguments, Location location); // null on failure
// The parameter types with the first arguments given, as a function type; null on failure.
Type *signature_with(Sema *sema, Decl *template, TypeList given, Location location);
// Whether the arguments fit a partial specialisation, its constraints apart. A failure may fail the open
// trial.
bool fits_partial(Sema *sema, Decl *template, const Pattern *partial, const Header *rival, TypeList arguments,
                  TypeList *bindings);
int compare_partials(Sema *sema, Decl *template, const Pattern *first,
                     const Pattern *second);                            // as compare_templates
bool check_partial(Sema *sema, Decl *template, const Pattern *partial); // as it is declared

// ---- Deduction ----

void add_implicit_guides(Sema *sema, Decl *template, Location location); // and its `elements`

typedef struct Deduction {
    Sema *sema;
    const Header *header;
    uint32_t count;
    uint32_t class_parameter_count; // in a deduction guide; these never forward
    bool is_for_function; // so a template may take defaults for the arguments that its parameter lacks
    const Header *rival;  // in partial ordering: the template whose parameters are among the arguments
    Type **values;        // null where nothing has been deduced
    const char *conflict; // kept only if the open trial wants reasons
} Deduction;

// The `variant` of a VALUE that was deduced from an array's bound or a noexcept, and so may still be
// converted.
enum { VALUE_OF_ANY_TYPE = 1 };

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
void apply_presets(Deduction *deduction, const Template *class);
bool deduce_value_types(Deduction *deduction);
bool leaves_undeduced(const Deduction *deduction, const Type *type); // a parameter that it mentions
// Adds the default arguments, and checks the values against their parameters' types.
bool finish_deduction(Deduction *deduction, Decl *template, TypeList *arguments, Location location);
