// Scopes, and what a lookup finds in them. sema/lookup/ has the functions.
#pragma once

#include "frontend/parser/parser.h"
#include "sema/tree/tree.h"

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
    const struct Header *head; // the parameters of an alias template, or of a template template parameter
    union {
        const SyntaxType *alias;
        Decl *deduced;
        Type *value_type; // of a value parameter, in terms of the others; set on first need
    };
    ParameterKind kind;
    bool is_pack;
    bool is_alias;
    bool is_deduced;
} Slot;

typedef struct Directive {
    Scope *nominated;
    const Token *position;
} Directive;

struct Scope {
    ScopeKind kind;
    bool is_dependent;     // it or an enclosing scope has a template parameter without an argument
    bool in_template;      // it or an enclosing scope has template parameters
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
