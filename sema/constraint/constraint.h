// Concepts and constraints. To satisfy one is to walk its syntax in a trial, with the parameters bound.
#pragma once

#include "sema/core/core.h"

// All that constrains a template, or a member function of one.
typedef struct Constrained {
    const Header *header;             // or null
    const Pattern *pattern;           // or null
    const SyntaxDerivation *function; // with its trailing clause; or null
    Scope *scope;                     // of that function's parameters, if it is no template
} Constrained;

Constrained constrained_pattern(const Pattern *pattern);
Constrained constrained_function(const Decl *function);
bool is_constrained(Constrained constrained);

// ---- Satisfaction. Each `check_` reports the atom that failed ----

bool check_constraints(Sema *sema, Decl *template, const Pattern *pattern, TypeList arguments,
                       Location location);
bool check_placeholder(Sema *sema, const Type *placeholder, Type *deduced, Location location);
bool check_eligible(Sema *sema, Decl *function, Location location);
bool is_eligible(Sema *sema, Decl *function);
Expr *name_concept(Sema *sema, Decl *concept, const SyntaxName *name);
Expr *walk_requires(Sema *sema, const SyntaxExpr *syntax);
// Adds a note if a concept or a requirement is why the condition is false.
void explain_condition(Sema *sema, const SyntaxExpr *condition);
// `auto`, or `decltype(auto)`, after a concept's name.
Type *constrained_placeholder(Sema *sema, Type placeholder, const SyntaxName *constraint);

// ---- Comparison ----

bool constraints_are_equivalent(Sema *sema, Constrained first, Constrained second); // [temp.over.link]
// [temp.constr.order]: positive if the first is more constrained, negative if the second is.
int compare_constraints(Sema *sema, Constrained first, Constrained second);
