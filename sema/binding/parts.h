// What the files of this folder share.
#pragma once

#include "sema/binding/binding.h"

// A template's declaration that is inside no other template.
typedef struct Written {
    const Token *start;
    Decl *template;
    Pattern *pattern;
    const OutsideDefinition *definition; // of a member of `pattern`; or null
    bool is_class;                       // that member
    bool is_bound;
} Written;

typedef struct Binder {
    LIST(Written *) written; // in the order of their tokens
    DeclList unread;
    Map facts;       // of each body, by its `{`
    Map open_bodies; // the same facts, by the scope that each body begins with
    unsigned open_count;
    bool is_in_order; // all that precede the one being read have been
    Decl *outside;    // the class whose member is being defined outside it
} Binder;

Binder *binder_of(Sema *sema);
// Begins a fresh context for the pass. False, with nothing to leave, past the depth limit.
bool enter_binding(Sema *sema, Suspension *saved, Scope *scope, Decl *owner);
void bind_class(Sema *sema, Decl *template, Pattern *pattern);
void bind_function_template(Sema *sema, Decl *template, const Pattern *pattern);
void bind_body(Sema *sema, const SyntaxExpr *syntax); // of a lambda or a statement expression
void note_mentions(Sema *sema, const SyntaxExpr *syntax);
// Calls `visit` on each expression directly inside this one, but for those in a lambda or a requirement.
void each_operand(Sema *sema, const SyntaxExpr *syntax, void (*visit)(Sema *, const SyntaxExpr *));
