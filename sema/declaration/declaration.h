// Declarations: from specifiers and declarators to types and Decls.
#pragma once

#include "sema/core/core.h"

// An expression or an initialiser that is read on first need.
typedef struct Deferred {
    Scope *scope;
    const Token *token;
    SyntaxExpr *syntax;
    bool is_active;
} Deferred;

typedef LIST(Deferred *) DeferredList;

Deferred *deferred_new(Sema *sema, const Token *token); // in the current scope
SyntaxExpr *deferred_syntax(Sema *sema, Deferred *deferred);

// What a function declarator yields besides its type.
typedef struct Signature {
    Decl *member_of; // given: the class that `this` would point to, or null
    const SyntaxDerivation *syntax;
    Scope *scope;
    DeclList parameters;
    DeferredList defaults; // for each parameter, if any has one
    ExprList array_lengths;
} Signature;

// The requires-clause of a function that is no template.
typedef struct TrailingConstraint {
    const SyntaxDerivation *function;
    Scope *scope;
    Progress progress;
    bool holds;
} TrailingConstraint;

typedef struct FunctionState {
    const SyntaxDerivation *declarator; // where the parameters come from
    Scope *scope;                       // of the definition's parameters
    const Token *body;                  // or null
    ExprList array_lengths;
    DeferredList defaults;
    Deferred noexcept_operand;      // its token is null once is_noexcept is settled
    TrailingConstraint *constraint; // or null
    bool infers_noexcept;           // from the members that it calls
    Progress definition;
    Progress settling;
    bool is_user_provided;
    bool is_wanted;
    bool is_friend; // so it was first declared
    bool says_override;
    bool says_exceptions;
    bool is_external;         // C17 6.7.4/7
    bool has_identifier_list; // a K&R definition, whose arguments arrive promoted
    Decl *compared;           // the class of a defaulted comparison
    Decl *forwards_to;        // what a lambda's invoker calls, or what its conversion returns
} FunctionState;

// What the `template` and `extern "C"` keywords before a declaration say.
typedef struct Templating {
    Header *header;    // the innermost one with parameters, or null
    Header *outermost; // the first such one, and
    const Token *after_outermost;
    unsigned class_headers; // so many of those to come belong to the qualifier, in the binding pass
    bool is_specialization; // there was a `template <>`
    bool is_replay;         // an OutsideDefinition is being read
    bool implies_extern;
    Instantiation instantiation;
} Templating;

// One declaration as it is being read.
typedef struct Declaring {
    Parser *parser;
    DeclarationPlace place;
    const Token *start;
    Templating templating;
    SyntaxSpecifiers specifiers;
    Type *specified;
    const Decl *alias;   // the typedef that the specifiers name, or null
    unsigned dependence; // of the type, where it was written
    SyntaxDeclarator declarator;
    Scope *home; // the class or namespace of a qualified name, or null
    Type *type;
    Signature signature;
} Declaring;

static inline bool has_specifier(const Declaring *declaring, uint32_t flags) {
    return declaring->specifiers.flags & flags;
}

// ---- Types ----

Type *resolve_type(Sema *sema, const SyntaxType *syntax);
Type *resolve_specifiers(Sema *sema, const SyntaxSpecifiers *specifiers);
// The same, and gives the typedef that they name or that their decltype's operand was declared with, or null.
Type *resolve_aliased(Sema *sema, const SyntaxSpecifiers *specifiers, const Decl **alias);
Type *resolve_decltype(Sema *sema, const SyntaxExpr *operand);
Type *decltype_of(Sema *sema, Expr *expr);
// In these two, `signature` may be null.
Type *derive_type(Sema *sema, Type *type, const SyntaxDeclarator *declarator, Signature *signature);
Type *derive_function(Sema *sema, Type *result, const SyntaxDerivation *syntax, Signature *signature);
const SyntaxDerivation *function_derivation(const SyntaxDeclarator *declarator); // null if it is no function
Identifier *invented_parameter_name(Sema *sema, const SyntaxSpecifiers *specifiers);
// The alignment that the typedef, which may be null, gives to what is declared with it; or 0.
uint32_t typedef_alignment(const Decl *alias, const SyntaxDeclarator *declarator);
Type *with_function_flags(Sema *sema, Type *function, unsigned flags);
Type *with_result(Sema *sema, Type *function, Type *result);
Type *adjusted_parameter(Sema *sema, Type *type);
Type *type_member_pointer(Sema *sema, Type *member, Type *owner);
bool types_compatible(Sema *sema, Type *left, Type *right); // C17 6.2.7; in C++, the same
Type *composite_type(Sema *sema, Type *earlier, Type *later);
// Both instantiate if need be. The second also reports "<what> has incomplete type 'T'".
bool complete_type(Sema *sema, Type *type, Location location);
bool require_complete(Sema *sema, Type *type, Location location, const char *what);

// ---- Any declaration ----

void predefine_names(Sema *sema);
void walk_declarations(Sema *sema, const Token *begin, const Token *end, DeclarationPlace place);
void walk_declaration(Sema *sema, Parser *parser, DeclarationPlace place, Templating templating);
// Parses the next declarator and derives its type. False after an error.
bool walk_declarator(Sema *sema, Declaring *declaring);
bool find_home(Sema *sema, Declaring *declaring, const SyntaxName *name);
Decl *decl_new(Sema *sema, DeclKind kind, Identifier *name, Type *type, Location location);
AttributeValues *decl_values(Sema *sema, Decl *decl); // made on first need
// A Decl for the declarator, with its attributes, owned by the current scope but not yet bound there.
Decl *declared_entity(Sema *sema, const Declaring *declaring, DeclKind kind);
Decl *scope_entity(const Sema *sema); // the namespace, class or function that a declaration here belongs to
// Binds a name that can't be overloaded or declared twice, with the access in force.
void bind_unique(Sema *sema, Scope *scope, Decl *decl, const Token *position);
void reveal_binding(Binding *binding, const Token *position);
void assign_discriminator(Sema *sema, Decl *decl, const void *key);
void report_conflict(Sema *sema, const Decl *later, const Decl *earlier, const char *format);
void report_unmatched(Sema *sema, const Decl *decl, const Scope *home);

// ---- Attributes ----

// Sets the flags, the alignment and the values. An argument that is dependent leaves its attribute out.
void apply_attributes(Sema *sema, Decl *decl, const SyntaxAttribute *attributes);
void apply_deprecation(Sema *sema, Decl *decl, const SyntaxAttribute *attributes); // and nothing else
// Gives an earlier declaration what a later one adds.
void merge_attributes(Sema *sema, Decl *earlier, const Decl *later);
bool attribute_exists(const char *name);

// ---- Variables ----

Decl *declare_variable(Sema *sema, Declaring *declaring);
// The variable that the declarator describes, before it meets earlier declarations.
Decl *variable_of(Sema *sema, const Declaring *declaring);
// Initialises from expressions already walked, deducing the type if need be, and defines it.
void define_variable(Sema *sema, Decl *variable, InitializerKind kind, ExprList arguments);
bool define_deferred_variable(Sema *sema, Decl *variable, Location location);
void finish_tentative_definition(Sema *sema, Decl *variable);
void declare_bindings(Sema *sema, Declaring *declaring, Expr *element);
// Of the names that a structured binding declares, all but these are references.
static inline bool is_bound_bit_field(const Decl *variable) {
    return variable->variable.binding_type && type_is_integral(variable->type);
}
Expr *name_bound_bit_field(Sema *sema, Decl *part, Location location);

// ---- Functions ----

Decl *function_new(Sema *sema, Identifier *name, Type *type, FunctionKind kind, Location location);
// The function that the declarator describes, before it meets earlier declarations.
Decl *function_of(Sema *sema, const Declaring *declaring);
// Declares, without making it visible, the extern "C" function of this name, unless there is one already.
Decl *declare_c_function(Sema *sema, Identifier *name, Type *type, Location location);
void set_function_type(Decl *function, Type *type);
void adopt_signature(Sema *sema, Decl *function, const Signature *signature);
void adopt_definition(Decl *function, const Signature *signature, const Token *body);
bool at_function_body(const Parser *parser, const Decl *function);
void walk_function_ending(Sema *sema, Parser *parser, Decl *function); // `= 0`, `= default`, `= delete`
void check_overloadable(Sema *sema, const Scope *scope, const Decl *function);
bool same_parameters(const Type *first, const Type *second);
Decl *function_pattern(Decl *function_or_template); // the function itself, or a template's prototype
bool function_is_noexcept(Sema *sema, Decl *function);
bool resolve_result(Sema *sema, Decl *function, Location location); // deduces an `auto`
// Now, or when its class is complete, or only if it is used.
void schedule_definition(Sema *sema, Decl *function);
Decl *outermost_open_class(const Sema *sema, bool is_pattern);
void walk_written_body(Sema *sema, Decl *function);
bool define_function(Sema *sema, Decl *function, Location location);
// Has a function, a variable or a class's vtable defined by the end of the unit.
void want_definition(Sema *sema, Decl *decl, Location location);
