// DWARF. Each function does nothing if the lowering has no debug information.
#pragma once

#include "codegen/lower/lower.h"

void debug_start(Codegen *g);
void debug_finish(Codegen *g);
void debug_begin_function(Codegen *g);
void debug_end_prologue(Codegen *g);
// What is emitted next comes from here.
void debug_move_to(Codegen *g, Location location);

typedef struct DebugScope {
    LLVMMetadataRef scope;
    LLVMMetadataRef file;
} DebugScope;

DebugScope debug_begin_block(Codegen *g, const Stmt *block); // gives the scope around it
void debug_end_block(Codegen *g, DebugScope outer);
// `position` counts parameters from 1, and is 0 for any other variable.
void debug_declare_local(Codegen *g, const Decl *variable, Place place, unsigned position);
void debug_declare_global(Codegen *g, const Decl *variable, LLVMValueRef global);
