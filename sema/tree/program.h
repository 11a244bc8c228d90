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
    DeclList index_variables;       // on a device side: threadIdx and its kin, as far as they are declared
    LIST(const char *) assembly;    // asm declarations at file scope
    TypeList aliasing;              // the types that some typedef marks may_alias
    uint64_t global_variables_size; // in OpenCL's global address space
} Program;
