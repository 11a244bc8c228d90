// All that the parser asks about names. Sema answers, reports nothing, and declares nothing.
#pragma once

#include "frontend/parser/syntax.h"

typedef struct Sema Sema;

typedef enum NameClass {
    CLASS_UNDECLARED,
    CLASS_VALUE,
    CLASS_VALUE_TEMPLATE, // a variable template, or overloads among which is a template
    CLASS_TYPE,
    CLASS_TYPE_TEMPLATE, // a class or alias template, or the injected name of a specialisation
    CLASS_CONCEPT,
    CLASS_NAMESPACE,
    CLASS_DEPENDENT, // a value, unless `typename`, `template` or the context says otherwise
    CLASS_TRAIT,     // a builtin that takes types, if a `(` follows
} NameClass;

// What the last part of the name is, whatever template arguments it has.
NameClass oracle_classify(Sema *sema, SyntaxName *name);
// Whether the qualifier names a template's parameter, with an argument or without.
bool oracle_mentions_parameter(Sema *sema, const SyntaxName *qualifier);
// Whether `object.member <` or `object->member <` begins template arguments. It is dear: ask last.
bool oracle_is_member_template(Sema *sema, SyntaxExpr *object, bool is_arrow, const Token *member);
// Whether this is `X::X`, or `X` directly inside the definition of the class X.
bool oracle_names_constructor(Sema *sema, SyntaxName *name);

// After a qualified declarator-id, names are looked up in the qualifier until the declarator ends. Returns
// what to pass to oracle_leave, or null, having entered nothing, if the qualifier is dependent.
void *oracle_enter(Sema *sema, SyntaxName *qualifier);
void oracle_leave(Sema *sema, void *entered);
// Whether the identifier by itself names a class, an enum or a typedef.
bool oracle_knows_type(Sema *sema, const Token *identifier);
