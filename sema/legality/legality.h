// What C++ forbids a declaration to say, where nothing else depends on the answer. These functions only
// report.
#pragma once

#include "sema/core/core.h"

// System headers are trusted, and -fpermissive forgives whatever has an obvious meaning.
static inline bool is_held_to_rules(const Sema *sema, const Token *token) {
    return sema->dialect->cplusplus && !sema->dialect->permissive && !(token->flags & TOKEN_IN_SYSTEM_HEADER);
}

void review_declarator(Sema *sema, const Declaring *declaring);
void review_parameter(Sema *sema, const SyntaxParameter *parameter);
void review_result(Sema *sema, const SyntaxSpecifiers *specifiers,
                   const SyntaxDeclarator *declarator); // of any function type
void review_variable(Sema *sema, const Declaring *declaring, const Decl *variable);
void review_tag(Sema *sema, const SyntaxTag *tag, const Decl *earlier, bool is_declared_here);
// A qualified declaration or a specialisation must be in a namespace that encloses what it declares.
void review_home(Sema *sema, const Decl *home, const Token *name);
void review_using(Sema *sema, const Scope *scope, const Decl *used, const SyntaxName *name);

// Once its body or its `= delete` has been seen. A template's prototype has its signature, or no type.
void review_function(Sema *sema, const Declaring *declaring, const Decl *function);
// Before the two are merged. `earlier` is a function, a template or null.
void review_redeclaration(Sema *sema, const Declaring *declaring, Decl *earlier, Decl *later);

void review_template_parameter(Sema *sema, const Header *header, const SyntaxTemplateParameter *parameter);
void review_template(Sema *sema, const Declaring *declaring, const Decl *template, const Pattern *pattern);
void review_shadowing(Sema *sema, const Decl *decl); // [temp.local]/6
