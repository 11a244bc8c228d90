// The making of scopes, and the lookup of names in them.
#pragma once

#include "sema/core/core.h"

// ---- Scopes ----

Scope *scope_new(Sema *sema, ScopeKind kind, Scope *parent, Decl *owner);
Scope *scope_push(Sema *sema, ScopeKind kind);
void scope_pop(Sema *sema);
Scope *complete_class_context(Sema *sema, Scope *scope); // sees what a member's body would
Binding *scope_bind(Sema *sema, Scope *scope, Identifier *name, Decl *decl, const Token *position);
void scope_add_slot(Sema *sema, Scope *scope, Slot slot);
Nominations *scope_nominations(Sema *sema, Scope *scope); // made on first need
// True only if no function with this name and these parameters has been bound anywhere.
bool signature_is_new(Sema *sema, const Decl *function);
// Where a declaration made in `scope` belongs: the nearest namespace, class or block.
Scope *declaring_scope(Scope *scope);
Scope *enclosing_namespace(Scope *scope);
Scope *reparented(Sema *sema, const Scope *scope, Scope *parent); // a copy
// The scope of a declaration written in `scope` for a member of `target`.
Scope *scope_within(Sema *sema, Scope *scope, Scope *target);

// ---- Declarations that wait for their name ----

// Gives the token after the declaration, or null if it must be walked now.
const Token *postpone_declaration(Sema *sema, const Token *start);
void catch_up_on(Sema *sema, Identifier *name);
void visit_postponed_names(const Sema *sema, const Scope *scope, const Token *position,
                           void (*visit)(void *state, Identifier *name), void *state);

// Comes before anything that asks what the namespaces have of this name.
static inline void seek_name(Sema *sema, Identifier *name) {
    if (name && !name->is_sought) catch_up_on(sema, name);
}

// All of one scope's own, the latest first.
static inline Binding *scope_bindings(Sema *sema, const Scope *scope, Identifier *name) {
    if (scope->kind == SCOPE_NAMESPACE) seek_name(sema, name);
    return map_get(&scope->names, name);
}

// ---- Identifiers. A null position sees every declaration ----

Lookup lookup_unqualified(Sema *sema, Identifier *name, LookupKind kind, const Token *position);
Lookup lookup_in_dependent_bases(Sema *sema, Identifier *name, LookupKind kind); // of the enclosing classes
Lookup lookup_in(Sema *sema, Scope *scope, Identifier *name, LookupKind kind, const Token *position);
// The bindings of a name in a scope or its inline namespaces, hidden ones included, for a redeclaration.
Binding *lookup_declared(Sema *sema, Scope *scope, Identifier *name);
Decl *lookup_std(Sema *sema, const char *name);
// Looks only at parameters, of templates and of functions.
const Slot *find_slot(const Scope *scope, const Identifier *name);
// [basic.lookup.argdep]: adds the functions of this name that the arguments bring into view.
void lookup_by_arguments(Sema *sema, Identifier *name, ExprList arguments, DeclList *functions);
// The same, but of those in namespaces only the ones that precede `horizon`, unless that is null.
void lookup_by_arguments_before(Sema *sema, Identifier *name, ExprList arguments, const Token *horizon,
                                DeclList *functions);
// A visible name that is spelt almost the same, or null.
Identifier *nearest_name(Sema *sema, Identifier *name, Scope *scope, const Token *position);

// ---- What was found ----

static inline bool lookup_found(const Lookup *lookup) { return lookup->decl || lookup->slot; }
bool is_function_like(const Decl *decl);
bool is_type_template(const Decl *decl);
bool is_tag(const Decl *decl);

typedef struct OverloadCursor {
    const Lookup *lookup;
    Binding *binding;
    uint32_t chain;
} OverloadCursor;

// Steps through the functions and function templates that a lookup found; null at the end.
Binding *next_overload(OverloadCursor *cursor);
#define each_overload(binding, found)                                                    \
    for (OverloadCursor binding##_cursor = {.lookup = (found)}; binding##_cursor.lookup; \
         binding##_cursor.lookup = NULL)                                                 \
        for (Binding *binding = next_overload(&binding##_cursor); binding;               \
             binding = next_overload(&binding##_cursor))

// ---- Names as written ----

// What a qualifier denotes: a namespace has only a scope, and a dependent type has none.
typedef struct Qualification {
    Scope *scope;
    Type *type;
} Qualification;

// Instantiates nothing. Both members are null after an error.
Qualification name_qualifier(Sema *sema, SyntaxName *qualifier);
// The same, ready for a lookup.
Qualification open_qualifier(Sema *sema, SyntaxName *qualifier);
Identifier *name_identifier(Sema *sema, const SyntaxName *name);
// Looks up the last part. Reports a bad qualifier or an ambiguity, but not that nothing was found.
Lookup lookup_name(Sema *sema, const SyntaxName *name, LookupKind kind);
Type *type_from_lookup(Sema *sema, const Lookup *lookup, const SyntaxName *name);
Type *resolve_type_name(Sema *sema, const SyntaxName *name, LookupKind kind);
void report_undeclared(Sema *sema, const SyntaxName *name, const char *what);
bool is_function_name(const Sema *sema, const Identifier *name); // `__func__` and its GNU relatives
void warn_if_deprecated(Sema *sema, const Decl *decl, Location location);

// ---- Dependence ----

// Whether they name something that waits for a template's arguments.
bool is_dependent_expression(Sema *sema, const SyntaxExpr *syntax);
bool is_dependent_name(Sema *sema, const SyntaxName *name);
bool is_dependent_decl(const Decl *decl);
// Adds to sema's `dependence` what an unqualified lookup found.
void note_dependence(Sema *sema, const Lookup *lookup);
