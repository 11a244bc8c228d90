// What the files of this folder share.
#pragma once

#include "sema/declaration/declaration.h"

// ---- Namespaces and aliases ----

void walk_namespace(Sema *sema, const SyntaxDeclaration *syntax);
void walk_namespace_alias(Sema *sema, const SyntaxDeclaration *syntax);
void walk_using_namespace(Sema *sema, const SyntaxDeclaration *syntax);
void walk_using(Sema *sema, const SyntaxDeclaration *syntax);
void walk_used_name(Sema *sema, const SyntaxName *name, bool has_typename);
void walk_alias(Sema *sema, Parser *parser, const SyntaxDeclaration *syntax, Header *header);
void declare_typedef(Sema *sema, const Declaring *declaring);

void walk_using_enum(Sema *sema, const SyntaxDeclaration *syntax);

// ---- Tags and other types ----

Type *resolve_tag(Sema *sema, const SyntaxTag *tag, bool stands_alone, bool is_friend);
Type *resolve_enum(Sema *sema, const SyntaxTag *tag, bool stands_alone);
// The earlier declaration that a tag refers to, or null.
Decl *find_tag(Sema *sema, const SyntaxTag *tag, bool is_declared_here, bool *failed);
void place_tag(Sema *sema, Decl *decl, const SyntaxTag *tag, Scope *scope);
Scope *tag_scope(Sema *sema, bool is_declared_here);
void specialize_class(Sema *sema, const SyntaxTag *tag);
// Applies the attributes that make another type: mode, vector_size, ext_vector_type.
Type *apply_type_attributes(Sema *sema, Type *type, const SyntaxAttribute *attributes);

// ---- Variables and functions ----

Binding *bind_member(Sema *sema, Scope *scope, Identifier *name, Decl *decl, const Token *position);
void declare_anonymous_variable(Sema *sema, Declaring *declaring);
// An initialiser in a class makes no definition, unless the member is inline.
void walk_initializer(Sema *sema, Parser *parser, Decl *variable, bool is_definition);
void note_definition(Sema *sema, Decl *variable);
// True if it consumed a body, which ends the declaration.
bool declare_function(Sema *sema, Declaring *declaring);

const Token *walk_identifier_list_types(Sema *sema, Declaring *declaring); // of a K&R definition
