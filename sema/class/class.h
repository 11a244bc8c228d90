// Classes: their members, the implicit ones, inheritance and access.
#pragma once

#include "sema/core/core.h"

typedef struct ClassState {
    Progress progress;
    Access access; // in force, while it is being defined
    // A member class of a specialisation is defined on first need.
    const SyntaxTag *deferred;
    Scope *deferred_scope;
    // What a specialisation was made from.
    const Pattern *partial;
    TypeList bindings;
    Map replayed; // the OutsideDefinitions that have been read

    DeclList members;               // functions, static variables and classes, in order
    DeclList friends;               // classes, functions and templates
    DeclList conversions;           // functions and templates, its own only
    DeclList inherits_from;         // the bases whose constructors it inherits
    LIST(Identifier *) using_names; // of the functions that it brings in from its bases
    Map inherited;                  // its own constructor for each of theirs
    DeclList orderings;             // its defaulted `<=>` functions, friends included
    DeclList pending;     // functions whose bodies wait for this class, the outermost, to be complete
    Decl *holder;         // the unnamed field or variable of an anonymous struct or union
    unsigned declared;    // a bit for each SpecialMember that the user declared
    Type *specialization; // of a pattern: its template, applied to its parameters
    bool has_dependent_base;
    bool has_unknown_member; // a pattern's, whose declaration the binding pass could make nothing of
    bool has_constructor;
    bool has_implicit_constructors;
    bool has_implicit_assignments;
    bool has_mutable_field;
    bool needs_vtable;
} ClassState;

static inline ClassState *class_state(const Decl *record) { return record->record->state; }
static inline Decl *record_of(const Type *type) { return type->kind == TYPE_RECORD ? type->decl : NULL; }

// ---- Definition ----

Decl *record_new(Sema *sema, Identifier *name, TokenKind keyword, Decl *parent, Location location);
// Reads the bases and the members, in a scope whose parent is `enclosing`.
void define_class(Sema *sema, Decl *record, const SyntaxTag *tag, Scope *enclosing);
void begin_class(Sema *sema, Decl *record, Scope *enclosing);
void finish_class(Sema *sema, Decl *record);
Decl *class_being_defined(const Sema *sema); // directly, or null
Decl *named_class(Decl *record);             // the nearest that is not anonymous
Access access_of_keyword(TokenKind keyword);
Decl *add_field(Sema *sema, Decl *record, Identifier *name, Type *type, Location location);
void declare_field(Sema *sema, Declaring *declaring);
void declare_anonymous_member(Sema *sema, Declaring *declaring);
void bind_anonymous_fields(Sema *sema, Scope *scope, Decl *record, const Token *position);
void add_member_function(Sema *sema, Decl *record, Decl *function_or_template);
void add_friend(Sema *sema, Decl *friend);

// ---- Special members ----

typedef enum SpecialMember {
    SPECIAL_NONE,
    SPECIAL_DEFAULT_CONSTRUCTOR,
    SPECIAL_COPY_CONSTRUCTOR,
    SPECIAL_MOVE_CONSTRUCTOR,
    SPECIAL_COPY_ASSIGNMENT,
    SPECIAL_MOVE_ASSIGNMENT,
    SPECIAL_DESTRUCTOR,
} SpecialMember;

SpecialMember special_member_kind(const Decl *function);
// Declares the implicit members that go by this name, if it is one of theirs.
void declare_implicit_members(Sema *sema, Decl *record, const Identifier *name);
// A class's constructors, assignment operators or destructor, with the implicit ones, each settled as to
// is_deleted, is_trivial and its target. Templates and inherited members are left out.
DeclList class_members_named(Sema *sema, Decl *record, Identifier *name);
// [special]/6: its constraints hold, and no other of its kind has stronger ones that do.
bool is_selected(Sema *sema, Decl *special_member);
Decl *class_destructor(Sema *sema, Decl *record);
Decl *inheriting_constructor(Sema *sema, Decl *record, Decl *constructor);
// Decides whether a defaulted member is deleted, trivial and constexpr, and where it runs.
void settle_member(Sema *sema, Decl *function);
void infer_noexcept(Sema *sema, Decl *function);
void define_defaulted_member(Sema *sema, Decl *function);
void walk_member_initializers(Sema *sema, Parser *parser, Decl *constructor); // `parser` may be null
Expr *default_member_value(Sema *sema, Decl *field, Decl *this_holder, Location location);
void use_subobject_destructors(Sema *sema, Decl *function);

bool is_literal_type(Sema *sema, Type *type); // of a complete type

// ---- Defaulted comparisons ----

bool is_comparison_function(const Sema *sema, const Decl *function);
void declare_defaulted_comparison(Sema *sema, const Declaring *declaring, Decl *function);
void define_comparison(Sema *sema, Decl *function);

// ---- Inheritance. These need complete classes ----

bool class_derives_from(const Decl *derived, const Decl *base); // or is the same
bool is_virtual_base(const Decl *derived, const Decl *base);    // or a base of one
bool is_derived_from(Sema *sema, Type *derived, Type *base);    // properly; ignores access and ambiguity
// Both convert a glvalue, a pointer or a member pointer, and report ambiguity, and lack of access if that is
// checked.
Expr *to_base(Sema *sema, Expr *expr, Decl *base, bool checks_access);
Expr *to_derived(Sema *sema, Expr *expr, Decl *derived, bool checks_access);
bool require_concrete(Sema *sema, Type *type, Location location);
void use_vtable(Sema *sema, Decl *record);
void use_virtual_functions(Sema *sema, Decl *record);

// ---- Access ----

// For a member that was found in `holder`, with this access there, when named in `naming_class`.
bool member_is_accessible(Sema *sema, Decl *naming_class, Decl *holder, Access access);
bool check_access(Sema *sema, Decl *naming_class, Decl *holder, const Decl *member, Access access,
                  Location location);
bool check_lookup_access(Sema *sema, const Lookup *lookup, Location location);
