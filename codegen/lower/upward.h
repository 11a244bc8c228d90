// Lowering recurses, as C++ does. Each part includes only the parts before it, and finds here, or in emit.h,
// the few functions that it needs of a later one.
#pragma once

#include "codegen/lower/signature.h"

// ---- symbol/ ----

// ---- cxx/ ----

LLVMValueRef member_pointer_null(Codegen *g, const Type *type);
LLVMValueRef member_pointer_constant(Codegen *g, const Decl *member, int64_t adjustment);
bool function_takes_vtt(const Decl *function, Variant variant);
LLVMValueRef vtable_address_point(Codegen *g, const VtableGroup *group, uint32_t entry);
void vtable_emit_thunks(Codegen *g, const Decl *function, Variant variant);
LLVMValueRef type_info_address(Codegen *g, const Type *type);
void emit_thread_initialization(Codegen *g, const Decl *variable);

// ---- expr/ ----

// Stores `value` in a PLACE_CHOICE, or if that is null gives what it holds.
LLVMValueRef emit_choice_access(Codegen *g, Place place, LLVMValueRef value);
LLVMValueRef emit_pair(Codegen *g, LLVMTypeRef type, LLVMValueRef first, LLVMValueRef second);
LLVMValueRef emit_vector_part_load(Codegen *g, Place part);
void emit_vector_part_store(Codegen *g, Place part, LLVMValueRef value);
LLVMValueRef emit_atomic_load(Codegen *g, Place place);
void emit_atomic_store(Codegen *g, Place place, LLVMValueRef value);
void emit_atomic_copy(Codegen *g, Place to, Place from);
// Of `count` elements from `first` on; the AGGREGATE's own length is ignored.
void emit_array_elements(Codegen *g, Place first, LLVMValueRef count, const Expr *initializer);
void emit_string_copy(Codegen *g, Place place, const StringLiteral *string);

typedef struct Call {
    const Signature *signature;
    LLVMValueRef callee;
    LLVMValueRef *arguments; // a value for each parameter, or for a record its address
    bool may_throw;
    const Place *destination; // for a result that is a record
} Call;

LLVMValueRef emit_prepared_call(Codegen *g, const Call *call);
// Calls a function directly, given its arguments as in a Call.
LLVMValueRef emit_direct_call(Codegen *g, const Decl *function, Variant variant, LLVMValueRef *arguments);
// Evaluates `arguments` and appends them to `values`, then calls a function directly with all of those.
LLVMValueRef emit_call_with(Codegen *g, const Decl *function, Variant variant, ValueList *values,
                            ExprList arguments);
bool function_may_throw(Codegen *g, const Decl *function);
// Whether its body is emitted afresh for each call.
bool function_is_wrapper(Codegen *g, const Decl *function);

// ---- opencl/ ----

// For an EXPR_BUILTIN whose `builtin` is BUILTIN_OPENCL.
LLVMValueRef emit_opencl_builtin(Codegen *g, const Expr *expr);
