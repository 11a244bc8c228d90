// What the files of this folder share.
#pragma once

#include "sema/class/class.h"

void select_special_members(Sema *sema, Decl *record); // those that decide the class's properties
void settle_class_properties(Sema *sema, Decl *record);
void find_overridden(Sema *sema, Decl *function);
bool has_pure_function(const Decl *record);
void check_final_overriders(Sema *sema, const Decl *record);
bool base_is_accessible(Sema *sema, Decl *derived, Decl *base);

void declare_implicit_equality(Sema *sema, Decl *record);
void settle_comparison(Sema *sema, Decl *function);
void declare_implicit_assignments(Sema *sema, Decl *record);
bool has_default_initializer(const Decl *record);
Expr *copy_source(Sema *sema, const Decl *function); // a defaulted copy or move's parameter
// A loop over an array's elements, which still needs its body.
typedef struct ElementLoop {
    Stmt *statement;
    Expr *index;
} ElementLoop;
ElementLoop begin_element_loop(Sema *sema, const Type *array, Location location);
Expr *direct_base(Sema *sema, Expr *object, const Base *base);
// The constructor of this base that is inherited, or null. A virtual base may lie several classes away.
Decl *inherited_from(const Decl *constructor, const Base *base);
bool cannot_inherit(Sema *sema, Decl *constructor); // because the other subobjects have no default
