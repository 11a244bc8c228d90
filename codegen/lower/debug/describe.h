// What the files that write DWARF share.
#pragma once

#include "codegen/lower/debug/debug.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

typedef struct DebugInfo {
    LLVMDIBuilderRef builder;
    LLVMMetadataRef unit;
    const char *directory;
    Map files;                  // from a Position's `file`
    Map nodes;                  // from a Type or a namespace
    LIST(const Decl *) records; // whose nodes are placeholders until the end
} DebugInfo;

typedef struct SourceLine {
    LLVMMetadataRef file;
    unsigned line;
    unsigned column;
} SourceLine;

// LLVM takes each string with its length.
#define WITH_LENGTH(string) (string), strlen(string)

// ---- debug.c ----

SourceLine debug_source_line(Codegen *g, Location location);

// ---- types.c ----

const char *debug_name(Codegen *g, const Decl *decl);        // unqualified, with its template arguments
LLVMMetadataRef debug_context(Codegen *g, const Decl *decl); // the namespace or the class around it
LLVMMetadataRef debug_type(Codegen *g, const Type *type);    // null for void
LLVMMetadataRef debug_function_type(Codegen *g, const Type *type, const Type *this_type);
void debug_define_records(Codegen *g);
