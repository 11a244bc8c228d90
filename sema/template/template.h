// Templates. A template keeps its syntax, and to substitute is to walk that syntax again in a scope that
// binds its parameters.
#pragma once

#include "sema/core/core.h"

// One `template <...>`.
typedef struct Header {
    LIST(SyntaxTemplateParameter) parameters;
    LIST(Slot) aliases;
    SyntaxList constraints; // its requires-clause; an implicit deduction guide may have two
    uint8_t depth;          // of its parameters
    bool is_constrained;    // by those, or by a parameter's concept
    Scope *enclosing;
    Scope *identity; // binds each parameter to itself
} Header;

// One declaration of a template or of a partial specialisation.
typedef struct Pattern {
    Header *header;
    Scope *home; // the class or namespace of a qualified name, or null
    SyntaxSpecifiers specifiers;
    SyntaxDeclarator declarator;
    const SyntaxType *aliased;
    const SyntaxExpr *condition; // of a concept
    const Token *definition;     // a function's body, a variable's initialiser or its semicolon; or null
    const SyntaxName *name;      // of a partial specialisation, with
    TypeList arguments;          // what its arguments resolve to
    Map verdicts;                // of its constraints, by the PACK of the arguments
    Decl *record;                // the class that the binding pass made of it, or null
} Pattern;

// The definition of a member of a class template outside the class. It stays tokens until the member is
// needed, and is then read as the definition of an ordinary class's member.
typedef struct OutsideDefinition {
    Header *header;
    const Pattern *partial; // null for the primary template
    unsigned depth;         // how many member classes lie between the template and the member
    unsigned class_headers; // and how many of those are templates
    const Token *start;     // after the class's header
    struct OutsideDefinition *next;
} OutsideDefinition;

typedef struct DefaultArgument {
    const SyntaxExpr *syntax;
    Header *header;
} DefaultArgument;

typedef enum SMALL TemplateKind {
    TEMPLATE_CLASS,
    TEMPLATE_ALIAS,
    TEMPLATE_VARIABLE,
    TEMPLATE_FUNCTION,
    TEMPLATE_CONCEPT,
    TEMPLATE_INTEGER_SEQUENCE, // __make_integer_seq
} TemplateKind;

// A base or a field of a class template that may be an aggregate.
typedef struct AggregateElement {
    Identifier *name;
    Type *type;
} AggregateElement;

typedef struct Guides {
    DeclList all;
    Decl *copy;       // null until the implicit ones are there
    TypeList presets; // the arguments of an alias for which they are being tried
    LIST(AggregateElement) elements;
} Guides;

typedef struct Template {
    TemplateKind kind;
    bool is_specialized; // a member template that was defined for one specialisation of its class
    Header *header;      // of the first declaration
    Pattern *declaration;
    Pattern *definition;
    DefaultArgument *defaults;
    LIST(Pattern *) partials;
    Map instances;           // by the PACK of their arguments; a concept's are its normal forms
    Map outside_definitions; // by the member's name
    Map explicit_signatures; // a function's type with some arguments given, by the PACK of those
    Decl *prototype;         // a function without a type, which each specialisation copies
    Decl *deduced_class;     // of an implicit deduction guide
    Guides *guides;          // of a class template; null until it has any

} Template;

// ---- Declaration ----

void walk_template_header(Sema *sema, Parser *parser, DeclarationPlace place, Templating templating);
Header *header_new(Sema *sema, Scope *enclosing);
void header_add(Sema *sema, Header *header, SyntaxTemplateParameter parameter);
bool invents_parameter(const SyntaxType *type); // of a function's parameter
// Adds a parameter for each `auto` among the function's. Makes a header if it is given none and needs one.
Header *with_invented_parameters(Sema *sema, Header *header, const SyntaxDerivation *function);
// Parameters beyond the arguments, or whose argument is null, stay dependent.
Scope *pattern_scope(Sema *sema, const Pattern *pattern, TypeList arguments);
Scope *scope_of_parameter(Sema *sema, const Header *header, TypeList arguments, uint32_t position);
Type *pattern_specifiers(Sema *sema, const Pattern *pattern); // in its pattern_scope
TypeList identity_arguments(Sema *sema, const Header *header);
bool headers_have_one_shape(const Header *first, const Header *second);
Decl *template_new(Sema *sema, TemplateKind kind, Identifier *name, Pattern *pattern, Location location);
// Consumes the rest of the declaration.
void declare_template(Sema *sema, Declaring *declaring);
void declare_function_template(Sema *sema, Declaring *declaring); // once its declarator is parsed
void declare_concept(Sema *sema, const SyntaxDeclaration *syntax, Header *header);
void declare_alias_template(Sema *sema, const SyntaxDeclaration *syntax, Header *header,
                            const SyntaxType *type);
bool templates_have_one_signature(Sema *sema, Decl *earlier, Decl *later);
bool is_deduction_guide(const Sema *sema, const Declaring *declaring);
void add_deduction_guide(Sema *sema, const Declaring *declaring, Decl *guide);
void instantiate_explicitly(Sema *sema, Declaring *declaring);
// The declaration of a class template, or of its partial specialisation, that has these dependent arguments.
Pattern *pattern_for(Sema *sema, const Decl *template, TypeList arguments, const Header *header);
// These three give the specialisation, or member of one, that `template <>` or an explicit instantiation
// names; null after an error.
Decl *find_specialized_function(Sema *sema, Declaring *declaring, const Decl *written);
Decl *find_specialized_variable(Sema *sema, Declaring *declaring);
Decl *find_specialized_class(Sema *sema, const SyntaxName *name);

// ---- Arguments ----

bool walk_template_arguments(Sema *sema, SyntaxList syntax, ArgumentList *arguments);
// [temp.param]/14: those of the template template parameter that was found, not those of its argument.
bool add_head_defaults(Sema *sema, const Lookup *parameter, ArgumentList *arguments);
// One argument for each parameter; or, if an expansion hides which is which, the arguments as written.
bool match_arguments(Sema *sema, Decl *template, ArgumentList written, TypeList *matched, Location location);
// Parameters beyond the arguments, or whose argument is null, stay dependent.
Scope *bind_arguments(Sema *sema, const Header *header, TypeList arguments);
bool check_value_type(Sema *sema, Type *type, Location location); // of a parameter
Expr *argument_value(Sema *sema, Type *argument, Location location);
Type *type_parameter(Sema *sema, unsigned depth, int64_t index);
bool any_dependent(TypeList types);
bool has_expansion(TypeList types);
// An argument that is no type, where the parameter is not known.
TypeList arguments_as_written(Sema *sema, ArgumentList arguments);
Type *type_of_template(Sema *sema, Decl *template);
Type *term_of(Sema *sema, const SyntaxExpr *syntax); // a dependent expression, interned
Type *name_term(Sema *sema, const SyntaxName *name);
Type *opaque_term(Sema *sema, Location location); // equal to no other

// ---- Packs ----

// Packs.
typedef struct Expansion {
    LIST(Slot) packs;
    uint32_t count;
    bool is_unresolved; // the lengths depend on template parameters, so the pattern is walked once
} Expansion;

// `extra` is one more name to expand, or null. Finds no packs, and reports nothing, if none is mentioned.
bool expansion_find(Sema *sema, MentionList mentions, Identifier *extra, Expansion *expansion,
                    Location location);
// The same, but there must be a pack.
bool expansion_begin(Sema *sema, MentionList mentions, Expansion *expansion, Location location);
// Pushes the scope of one element, and says whether what is walked there is itself an expansion.
bool expansion_enter(Sema *sema, const Expansion *expansion, uint32_t index);
Type *type_expansion(Sema *sema, Type *pattern);
Expr *unexpanded_pack(Sema *sema, const Token *name); // gives the invalid expression

// ---- Instantiation ----

typedef struct Suspension {
    Context context;
    Activity activity;
    unsigned dependence;
    Reporting reporting;
} Suspension;

// Starts from a fresh context, in which errors are hard. False, with nothing to leave, past the depth limit.
bool enter_instantiation(Sema *sema, Suspension *saved, Decl *decl, Scope *scope, Location location);
// The same, but errors still go to the open trial.
bool enter_substitution(Sema *sema, Suspension *saved, Decl *decl, Scope *scope, Location location);
void leave_instantiation(Sema *sema, const Suspension *saved);
Activity *lasting_activity(Sema *sema, Activity *activity);
Type *apply_type_template(Sema *sema, Type *template, ArgumentList arguments, Location location);
Decl *variable_instance(Sema *sema, Decl *template, TypeList arguments, Location location);
Decl *specialized_variable_instance(Sema *sema, Decl *template, TypeList arguments, Location location);
void instantiate_class(Sema *sema, Decl *record, Location location);
bool attach_template_body(Sema *sema, Decl *function, Location location);
void read_outside_definitions(Sema *sema, Decl *member, Location location);
// The function template's type in terms of its parameters; the error type if it has none.
Type *template_signature(Sema *sema, Decl *template);

// ---- Deduction ----

// These three return the specialisation, or null having reported why not. `written` may be null.
Decl *deduce_call(Sema *sema, Decl *template, const ArgumentList *written, ExprList arguments,
                  Location location);
// `type` is the function type wanted, or null.
Decl *deduce_function(Sema *sema, Decl *template, const ArgumentList *written, Type *type, Location location);
Decl *deduce_conversion(Sema *sema, Decl *template, Type *target, Location location);
// Positive if the first is more specialised, negative if the second is. With `argument_count` negative,
// whole types are compared. `is_reversed` if one of them takes the operands in the other order.
int compare_templates(Sema *sema, Decl *first, Decl *second, int argument_count, bool is_reversed);

Type *find_placeholder(Type *type); // the `auto` in it, or null
Type *deduce_placeholder(Sema *sema, Type *declared, Expr *initializer, bool is_direct);
Type *deduce_class(Sema *sema, Type *placeholder, InitializerKind kind, ExprList arguments,
                   Location location);
Type *guided_class(Sema *sema, Decl *template, const Scope *bindings); // what its own name means in a guide
Type *guided_alias(Sema *sema, const Slot *slot, Scope *bindings);     // and a member alias template's
Type *initializer_list_element(const Sema *sema, const Type *type);    // null for any other type
