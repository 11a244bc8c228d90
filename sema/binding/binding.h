// The binding pass: it reads a template once, with no arguments. The ordinary code for declarations and
// statements does the reading, and takes whatever is dependent as it takes an error that has been reported.
#pragma once

#include "sema/core/core.h"

struct OutsideDefinition;

// ---- The pass ----

// Each declaration of a template is noted. One inside a pattern is read at once.
void note_pattern(Sema *sema, Decl *template, Pattern *pattern);
void note_outside_definition(Sema *sema, Decl *template, Pattern *owner,
                             const struct OutsideDefinition *definition, bool is_class);
// The default arguments of a function and the initialiser of a field are read on first need, if there is any.
void note_unread(Sema *sema, Decl *decl);
void check_templates(Sema *sema); // those in the user's files, and what is still unread there

Expr *bind_expression(Sema *sema, const SyntaxExpr *syntax); // invalid if it is dependent
void bind_function(Sema *sema, Decl *function);
// Reports a name that nothing has declared, unless it is a builtin's or its arguments may yet find it.
void check_undeclared(Sema *sema, const SyntaxName *name, bool is_callee);

// ---- Classes without their arguments ----

static inline bool is_pattern_type(const Type *type) {
    return (type->kind == TYPE_RECORD || type->kind == TYPE_ENUM) && type->decl->is_pattern;
}
// [temp.dep.type]/1: the class being read, if that is what the specialisation names.
Type *as_current_instantiation(Sema *sema, Type *specialization);
// From a dependent base, later in its body, or from a specialisation of a member class.
bool may_gain_members(const Sema *sema, const Decl *pattern);
bool is_binding_outside(const Sema *sema);
bool is_in_outside_definition(
    const Sema *sema); // also within its body // at the head of a member's definition outside its class
// Reports a qualified declaration that no member of its class could match.
void match_pattern_member(Sema *sema, const Declaring *declaring, const Decl *member);

// ---- What instantiation needs to know of a lambda's body before it reads it ----

typedef LIST(const Token *) TokenList;

typedef struct BodyFacts {
    TokenList packs;             // those from outside that it leaves unexpanded
    LIST(SyntaxName *) mentions; // the names from outside that may need a capture
    bool mentions_this;
} BodyFacts;

const BodyFacts *body_facts(Sema *sema, const Token *body);
void bind_generic_lambda(Sema *sema, const SyntaxExpr *syntax); // one that is in no template
bool note_unexpanded_pack(Sema *sema, const Token *name); // false if no expansion around a body takes it
