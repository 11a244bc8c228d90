// What sema makes of one side of one translation unit. Nothing changes it afterwards.
#pragma once

#include "sema/tree/constant.h"

typedef struct Program {
    Unit *unit;
    TypeTable *types;
    // The functions, variables and classes (for their vtables) that this side must emit even if nothing
    // refers to them, in order of definition. Codegen emits what they reach, and no more.
    DeclList roots;
    // The variables outside functions that need dynamic initialisation or destruction, in that order.
    DeclList initialized;
    // Every kernel, and every __device__, __constant__ or __managed__ variable outside a function, that is
    // defined here. On the host side a kernel has no body to emit: its symbol is the stub that launches it.
    DeclList kernels;
    DeclList device_variables;
    LIST(const char *) assembly; // asm declarations at file scope
    TypeList aliasing;           // the types that some typedef marks may_alias
} Program;

// Reports errors to the unit; the result is fit for codegen only if there were none.
Program *sema_analyze(Unit *unit, TokenRange tokens);

bool sema_has_builtin(const char *name);
bool sema_has_attribute(const char *name);
