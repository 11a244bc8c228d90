// The module's functions and variables, each made when it is first named.
#pragma once

#include "codegen/lower/lower.h"

// Several declarations may name one symbol, and a definition may replace a declaration of another type.
typedef struct Symbol {
    LLVMValueRef value;
    bool is_claimed; // some declaration defines it, or will
} Symbol;

typedef struct FunctionEntry {
    const Decl *decl;
    Variant variant;
    Symbol *symbol;
    const Signature *signature;
    Linkage linkage;
    bool is_described; // the symbol was made for this entry, rather than found
} FunctionEntry;

typedef struct Alias {
    const Decl *decl;
    Symbol *symbol;
} Alias;

typedef struct Globals {
    Map functions; // from a Decl plus its Variant to a FunctionEntry
    Map variables; // from a Decl to a Symbol
    Map symbols;   // from an LLVM value to its Symbol
    Map inert_functions;
    Map constants;  // from contents to the global that holds them
    Map signatures; // from the type of a function pointer
    LIST(FunctionEntry *) pending;
    uint32_t emitted_count; // of `pending`
    LIST(Alias) aliases;    // declared like imports until all else is emitted
    LIST(Symbol *) kept;
} Globals;

// ---- symbol.c ----

Symbol *symbol_of(Codegen *g, LLVMValueRef global);
// Gives the symbol's name and uses to `replacement`, and deletes the old value.
void symbol_replace(Codegen *g, Symbol *symbol, LLVMValueRef replacement);
// For a definition. `decl` supplies the visibility, the section and weakness, and may be null.
void symbol_set_linkage(Codegen *g, LLVMValueRef global, Linkage linkage, const Decl *decl);
void symbol_set_imported(LLVMValueRef global, const Decl *decl);
// A variable that another object defines, or this one will.
LLVMValueRef symbol_import(Codegen *g, const char *name);
void symbol_check_size(Codegen *g, LLVMValueRef contents,
                       Location location); // that an object file can hold it
void symbol_define_aliases(Codegen *g);
void symbol_finish_lists(Codegen *g);
LLVMValueRef global_string_literal(Codegen *g, const Expr *string);
LLVMValueRef global_generic_address(Codegen *g, LLVMValueRef global);

// ---- function_symbol.c ----

FunctionEntry *function_entry(Codegen *g, const Decl *function, Variant variant);
LLVMValueRef global_function_variant(Codegen *g, const Decl *function, Variant variant);
// Asks for every entry point that other objects may need.
void function_emit_root(Codegen *g, const Decl *function);
void function_define(Codegen *g, FunctionEntry *entry);
bool function_is_intrinsic(const Codegen *g, const Decl *function);
// A new function with a body to come, for which there is no declaration.
LLVMValueRef function_create(Codegen *g, const char *name, LLVMTypeRef type, Linkage linkage,
                             const Decl *owner);

// ---- function_attributes.c ----

void function_add_attributes(Codegen *g, const FunctionEntry *entry);
void function_add_definition_attributes(Codegen *g, LLVMValueRef function);

// ---- variable.c ----

// Where code finds a variable with static storage.
Place static_variable_place(Codegen *g, const Decl *variable);
// The same, without first running the thread's initialisers.
Place static_variable_storage(Codegen *g, const Decl *variable);
