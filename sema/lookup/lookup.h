// Scopes, and the lookup of names in them.
#pragma once

#include "sema/core/core.h"

typedef enum ScopeKind {
    SCOPE_NAMESPACE,
    SCOPE_CLASS,
    SCOPE_ENUM,
    SCOPE_BLOCK,
    // The rest are short lists of slots.
    SCOPE_PARAMETERS,
    SCOPE_TEMPLATE,  // binds template parameters to arguments
    SCOPE_EXPANSION, // binds packs to one element each
} ScopeKind;

// Bodies are analysed long after they are written, so a binding remembers where it begins to hold.
typedef struct Binding {
    Decl *decl;
    struct Binding *next; // of the same name
    const Token *position;
    Access access;
    bool is_hidden; // declared only as a friend, or only in a block
    bool is_using;
} Binding;

// Holds `decl` or `argument`; or, for a deduction guide, a member typedef's `alias` or the `deduced`
// template.
typedef struct Slot {
    Identifier *name;
    Decl *decl;
    Type *argument;
    const SyntaxType *alias;
    Decl *deduced;
    const struct Header *head; // the parameters of an alias template, or of a template template parameter
    ParameterKind kind;
    bool is_pack;
} Slot;

typedef struct Directive {
    Scope *nominated;
    const Token *position;
} Directive;

struct Scope {
    ScopeKind kind;
    bool is_dependent;     // it or an enclosing scope has a template parameter without an argument
    bool sees_whole_class; // [class.mem]/6: as a function's body does
    Scope *parent;
    Decl *owner;
    union {
        Map names;
        LIST(Slot) slots;
    };
    struct Nominations *nominations;
};

typedef struct Nominations {
    LIST(Directive) directives;
    LIST(Scope *) inline_namespaces;
} Nominations;

typedef enum LookupKind {
    LOOKUP_ORDINARY,
    LOOKUP_TYPES, // before `::`: types, namespaces and class templates
    LOOKUP_TAGS,  // after struct, union or enum
    LOOKUP_PACKS, // ordinary, but a pack that is being expanded is seen whole
} LookupKind;

typedef struct Lookup {
    Decl *decl;       // the first that was found
    const Slot *slot; // if it was found in one
    Binding *binding;
    LIST(Binding *) others; // overloads from other namespaces
    Scope *scope;           // where it was found
    Decl *naming_class;
    const Token *position;
    Decl *rival; // what makes it ambiguous
    Type *dependent_qualifier;
    bool failed; // an error has been reported
} Lookup;

// What a qualifier denotes: a namespace has only a scope, and a dependent type has none.
typedef struct Qualification {
    Scope *scope;
    Type *type;
} Qualification;

Scope *scope_new(Sema *sema, ScopeKind kind, Scope *parent, Decl *owner);
Scope *scope_push(Sema *sema, ScopeKind kind);
void scope_pop(Sema *sema);
Scope *complete_class_context(Sema *sema, Scope *scope);
Binding *scope_bind(Sema *sema, Scope *scope, Identifier *name, Decl *decl, const Token *position);
// True only if no function with this name and these parameters has been bound anywhere.
bool signature_is_new(const Sema *sema, const Decl *function);
void scope_add_slot(Sema *sema, Scope *scope, Slot slot);
Nominations *scope_nominations(Sema *sema, Scope *scope);
// Where a declaration made in `scope` belongs: the nearest namespace, class or block.
Scope *declaring_scope(Scope *scope);
Scope *enclosing_namespace(Scope *scope);
// The scope of a declaration written in `scope` for a member of `target`.
Scope *scope_within(Sema *sema, Scope *scope, Scope *target);

// Looks only at parameters, of templates and of functions.
const Slot *find_slot(const Scope *scope, const Identifier *name);
// A null position sees every declaration.
Lookup lookup_unqualified(Sema *sema, Identifier *name, LookupKind kind, const Token *position);
Lookup lookup_in(Sema *sema, Scope *scope, Identifier *name, LookupKind kind, const Token *position);
// The bindings of a name in a scope or its inline namespaces, hidden ones included, for a redeclaration.
Binding *lookup_declared(Sema *sema, Scope *scope, Identifier *name);
Decl *lookup_std(Sema *sema, const char *name);
static inline bool lookup_found(const Lookup *lookup) { return lookup->decl || lookup->slot; }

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

bool is_function_like(const Decl *decl);
bool is_type_template(const Decl *decl);
bool is_tag(const Decl *decl);
// [basic.lookup.argdep]: adds the functions of this name that the arguments bring into view.
void lookup_by_arguments(Sema *sema, Identifier *name, ExprList arguments, DeclList *functions);
// A visible name that is spelt almost the same, or null.
Identifier *nearest_name(Sema *sema, Identifier *name, Scope *scope, const Token *position);

Identifier *name_identifier(Sema *sema, const SyntaxName *name);
// Without instantiating it. Both members are null after an error.
Qualification name_qualifier(Sema *sema, SyntaxName *qualifier);
// The same, ready for a lookup.
Qualification open_qualifier(Sema *sema, SyntaxName *qualifier);
// Looks up the last part. Reports a bad qualifier or an ambiguity, but not that nothing was found.
Lookup lookup_name(Sema *sema, const SyntaxName *name, LookupKind kind);
Type *type_from_lookup(Sema *sema, const Lookup *lookup, const SyntaxName *name);
Type *resolve_type_name(Sema *sema, const SyntaxName *name, LookupKind kind);
void report_undeclared(Sema *sema, const SyntaxName *name, const char *what);
