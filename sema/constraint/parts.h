// What the files of this folder share.
#pragma once

#include "sema/constraint/constraint.h"

typedef struct Satisfaction {
    Sema *sema;
    bool explains;
    const char *reason;  // if it explains: why the last constraint that failed did
    const char *concept; // and the outermost concept that failed with it, or null
} Satisfaction;

Decl *concept_named(Sema *sema, const SyntaxName *name); // or null; reports nothing
// The concept's arguments, after `first` if that is set. False after an error.
bool concept_arguments(Sema *sema, Decl *concept, const SyntaxName *name, Type *first, TypeList *arguments);
// Enters the scope of the function's parameters, if its clause names any. False after an error.
bool enter_parameters(Sema *sema, const SyntaxDerivation *function);
bool satisfies(Satisfaction *satisfaction, const SyntaxExpr *constraint);
bool satisfies_concept(Satisfaction *satisfaction, const SyntaxName *name, Type *first);
bool meets_requirements(Satisfaction *satisfaction, const SyntaxRequirements *requirements);

void begin_attempt(const Satisfaction *satisfaction, Trial *trial);
// These two are false. The first says what was not valid, by the error of the trial.
bool fail_as_invalid(Satisfaction *satisfaction, TokenRange source, const Trial *trial);
bool fail_as(Satisfaction *satisfaction, TokenRange source, const char *verdict);
