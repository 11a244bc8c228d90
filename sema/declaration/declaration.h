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

// What a function declarator yields besides its type.
typedef struct Signature {
    Decl *member_of; // given: the class that `this` would point to, or null
    const SyntaxDerivation *syntax;
    Scope *scope;
    DeclList parameters;
    DeferredList defaults; // for each parameter, if any has one
    ExprList array_lengths;
} Signature;

typedef struct FunctionState {
    const SyntaxDerivation *declarator; // where the parameters come from
    Scope *scope;                       // of the definition's parameters
    const Token *body;                  // or null
    ExprList array_lengths;
    DeferredList defaults;
    Deferred noexcept_operand; // its token is null once is_noexcept is settled
    bool infers_noexcept;      // from the members that it calls
    Progress definition;
    Progress settling;
    bool is_user_provided;
    bool is_wanted;
    bool says_override;
    bool says_exceptions;
    bool is_external;         // C17 6.7.4/7
    bool has_identifier_list; // a K&R definition, whose arguments arrive promoted
    Decl *forwards_to;        // what a lambda's invoker calls, or what its conversion returns
} FunctionState;

// What the `template` and `extern "C"` keywords before a declaration say.
typedef struct Templating {
    Header *header;    // the innermost one with parameters, or null
    Header *outermost; // the first such one, and
    const Token *after_outermost;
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
    SyntaxDeclarator declarator;
    Scope *home; // the class or namespace of a qualified name, or null
    Type *type;
    Signature signature;
} Declaring;

static inline bool has_specifier(const Declaring *declaring, uint32_t flags) {
    return declaring->specifiers.flags & flags;
}

// Types.
Type *resolve_specifiers(Sema *sema, const SyntaxSpecifiers *specifiers);
// `signature` may be null.
Type *derive_type(Sema *sema, Type *type, const SyntaxDeclarator *declarator, Signature *signature);
Type *derive_function(Sema *sema, Type *result, const SyntaxDerivation *syntax, Signature *signature);
uint32_t typedef_alignment(Sema *sema, const SyntaxSpecifiers *specifiers,
                           const SyntaxDeclarator *declarator); // or 0
void check_pointer_to_typedef(Sema *sema, const SyntaxSpecifiers *specifiers,
                              const SyntaxDeclarator *declarator);
Type *resolve_decltype(Sema *sema, const SyntaxExpr *operand);
Type *decltype_of(Sema *sema, Expr *expr);
Type *with_function_flags(Sema *sema, Type *function, unsigned flags);
Type *with_result(Sema *sema, Type *function, Type *result);
Type *adjusted_parameter(Sema *sema, Type *type);
Type *type_member_pointer(Sema *sema, Type *member, Type *owner);
Type *composite_type(Sema *sema, Type *earlier, Type *later);
const SyntaxDerivation *function_derivation(const SyntaxDeclarator *declarator); // null if it is no function
Identifier *invented_parameter_name(Sema *sema, const SyntaxSpecifiers *specifiers);

// Declarations.
void walk_declaration(Sema *sema, Parser *parser, DeclarationPlace place, Templating templating);
void walk_declarations(Sema *sema, const Token *begin, const Token *end, DeclarationPlace place);
void walk_namespace(Sema *sema, const SyntaxDeclaration *syntax);
void walk_namespace_alias(Sema *sema, const SyntaxDeclaration *syntax);
void walk_using_namespace(Sema *sema, const SyntaxDeclaration *syntax);
void walk_using(Sema *sema, const SyntaxDeclaration *syntax);
void declare_typedef(Sema *sema, const Declaring *declaring);
void walk_alias(Sema *sema, Parser *parser, const SyntaxDeclaration *syntax, Header *header);
void walk_used_name(Sema *sema, const SyntaxName *name);
void specialize_class(Sema *sema, const SyntaxTag *tag);

// Parses the next declarator and derives its type. False after an error.
bool walk_declarator(Sema *sema, Declaring *declaring);
bool find_home(Sema *sema, Declaring *declaring, const SyntaxName *name);
// A Decl for the declarator, with its attributes, owned by the current scope but not yet bound there.
Decl *declared_entity(Sema *sema, const Declaring *declaring, DeclKind kind);
Decl *scope_entity(const Sema *sema); // the namespace, class or function that a declaration here belongs to
// Binds a name that can't be overloaded or declared twice, with the access in force.
void bind_unique(Sema *sema, Scope *scope, Decl *decl, const Token *position);
Binding *bind_member(Sema *sema, Scope *scope, Identifier *name, Decl *decl, const Token *position);
void report_conflict(Sema *sema, const Decl *later, const Decl *earlier, const char *format);
void report_unmatched(Sema *sema, const Decl *decl, const Scope *home);
void check_overloadable(Sema *sema, const Scope *scope, const Decl *function);
void reveal_binding(Binding *binding, const Token *position);
void assign_discriminator(Sema *sema, Decl *decl, const void *key);

Type *resolve_tag(Sema *sema, const SyntaxTag *tag, bool stands_alone, bool is_friend);
Type *resolve_enum(Sema *sema, const SyntaxTag *tag, bool stands_alone);
// The earlier declaration that a tag refers to, or null.
Decl *find_tag(Sema *sema, const SyntaxTag *tag, bool is_declared_here, bool *failed);
void place_tag(Sema *sema, Decl *decl, const SyntaxTag *tag, Scope *scope);
Scope *tag_scope(Sema *sema, bool is_declared_here);

// Variables.
Decl *declare_variable(Sema *sema, Declaring *declaring);
void declare_bindings(Sema *sema, Declaring *declaring, Expr *element);
void declare_anonymous_variable(Sema *sema, Declaring *declaring);
Decl *variable_of(Sema *sema, const Declaring *declaring);
// Initialises from expressions already walked, deducing the type if need be, and defines it.
void define_variable(Sema *sema, Decl *variable, InitializerKind kind, ExprList arguments);
// An initialiser in a class makes no definition, unless the member is inline.
void walk_initializer(Sema *sema, Parser *parser, Decl *variable, bool is_definition);
void note_definition(Sema *sema, Decl *variable);
bool define_deferred_variable(Sema *sema, Decl *variable, Location location);
void finish_tentative_definition(Sema *sema, Decl *variable);

// Functions.
// True if it consumed a body, which ends the declaration.
bool declare_function(Sema *sema, Declaring *declaring);
Decl *function_new(Sema *sema, Identifier *name, Type *type, FunctionKind kind, Location location);
// The function that the declarator describes, before it meets earlier declarations.
Decl *function_of(Sema *sema, const Declaring *declaring);
void check_function_declaration(Sema *sema, const Declaring *declaring, const Decl *function);
void set_function_type(Decl *function, Type *type);
void adopt_signature(Sema *sema, Decl *function, const Signature *signature);
void adopt_definition(Decl *function, const Signature *signature, const Token *body);
void walk_function_ending(Sema *sema, Parser *parser, Decl *function); // `= 0`, `= default`, `= delete`
void merge_function(Sema *sema, Decl *earlier, Decl *later);
bool same_parameters(const Type *first, const Type *second);
bool at_function_body(const Parser *parser, const Decl *function);
const Token *walk_identifier_list_types(Sema *sema, Declaring *declaring);
bool define_function(Sema *sema, Decl *function, Location location);
void want_definition(Sema *sema, Decl *decl, Location location);
Decl *function_pattern(Decl *function_or_template); // the function itself, or a template's prototype
bool resolve_result(Sema *sema, Decl *function, Location location); // deduces an `auto`
Deferred *deferred_new(Sema *sema, const Token *token);             // in the current scope
SyntaxExpr *deferred_syntax(Sema *sema, Deferred *deferred);

bool types_compatible(Sema *sema, Type *left, Type *right); // C17 6.2.7; in C++, the same

// Declares, without making it visible, the extern "C" function of this name, unless there is one already.
Decl *declare_c_function(Sema *sema, Identifier *name, Type *type, Location location);
bool function_is_noexcept(Sema *sema, Decl *function);

Expr *name_bound_bit_field(Sema *sema, Decl *part, Location location); // a structured binding's

// Instantiates if need be. The second also reports "<what> has incomplete type 'T'".
bool complete_type(Sema *sema, Type *type, Location location);
bool require_complete(Sema *sema, Type *type, Location location, const char *what);
Type *resolve_type(Sema *sema, const SyntaxType *syntax);

// ---- attributes.c ----
// GNU, C++11, CUDA and OpenCL attributes.

// Sets the flags, the alignment and the values. An argument that is dependent leaves its attribute out.
void apply_attributes(Sema *sema, Decl *decl, const SyntaxAttribute *attributes);
// Applies those that make another type: mode, vector_size, ext_vector_type.
Type *apply_type_attributes(Sema *sema, Type *type, const SyntaxAttribute *attributes);
// Gives an earlier declaration what a later one adds.
void merge_attributes(Sema *sema, Decl *earlier, const Decl *later);
bool attribute_exists(const char *name);

Decl *decl_new(Sema *sema, DeclKind kind, Identifier *name, Type *type, Location location);
AttributeValues *decl_values(Sema *sema, Decl *decl); // made on first need
void predefine_names(Sema *sema);
