// Small tools over LLVM's C API. Those that build do so at the position of `g->builder`.
#pragma once

#include "codegen/ir/module.h"

// Expands to the two arguments `values, count`.
#define VALUES(...) \
    (LLVMValueRef[]){__VA_ARGS__}, sizeof((LLVMValueRef[]){__VA_ARGS__}) / sizeof(LLVMValueRef)

// The pass, as the standard pipelines run it.
#define IR_COMBINE "instcombine<no-verify-fixpoint>"

#define each_function(function, module)                                  \
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; \
         function = LLVMGetNextFunction(function))
#define each_global(global, module) \
    for (LLVMValueRef global = LLVMGetFirstGlobal(module); global; global = LLVMGetNextGlobal(global))
#define each_block(block, function)                                         \
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; \
         block = LLVMGetNextBasicBlock(block))
#define each_use(use, value) for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
// The body may erase the instruction. It doesn't see what it inserts beside it.
#define each_instruction(instruction, function)                                         \
    for (LLVMValueRef instruction = ir_first_instruction(function), instruction##_next; \
         instruction && (instruction##_next = ir_next_instruction(instruction), true);  \
         instruction = instruction##_next)

#define each_in_block(instruction, block)                                        \
    for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction; \
         instruction = LLVMGetNextInstruction(instruction))

// A Map that serves as a set. Adding says whether the member is new.
static inline bool set_add(Codegen *g, Map *set, void *member) {
    if (map_get(set, member)) return false;
    map_put(g->arena, set, member, member);
    return true;
}

static inline uint64_t aligned_up(uint64_t size, uint64_t align) {
    return (size + align - 1) / align * align;
}

LLVMValueRef ir_first_instruction(LLVMValueRef function);
LLVMValueRef ir_next_instruction(LLVMValueRef instruction); // goes on into the next block
size_t ir_instruction_count(LLVMValueRef function);
LLVMValueRef ir_first_after_phis(LLVMBasicBlockRef block);
LLVMValueRef ir_function_of(LLVMValueRef instruction);
const char *ir_name(LLVMValueRef value);
void ir_rename(LLVMValueRef value, const char *name);
const char *after_prefix(const char *text, const char *prefix); // null if it doesn't start so

bool ir_is_type(LLVMValueRef value, LLVMTypeKind kind);
LLVMValueRef ir_callee(LLVMValueRef instruction);         // null unless it calls a function directly
const char *ir_callee_name(LLVMValueRef instruction);     // empty likewise
ValueList ir_calls_of(Codegen *g, LLVMValueRef function); // the direct ones
ValueList ir_arguments(Codegen *g, LLVMValueRef call);
LLVMTypeRef ir_function_type(Codegen *g, LLVMTypeRef result, LLVMValueRef *arguments, unsigned count);
bool ir_is_address_taken(Codegen *g, LLVMValueRef function);
// Adds to the functions all that call one of them by name, directly or not.
void ir_add_callers(Codegen *g, ValueList *functions);
uint64_t ir_size_of(Codegen *g, LLVMTypeRef type);
// The object that an address was computed from by offsets and casts.
LLVMValueRef ir_base_object(LLVMValueRef pointer);

LLVMValueRef ir_find(Codegen *g, const char *name); // a function or a variable, or null
// For these two and ir_call, something internal that has the name gives it up.
LLVMValueRef ir_find_external(Codegen *g, const char *name);
LLVMValueRef ir_declare(Codegen *g, const char *name, LLVMTypeRef type);
LLVMValueRef ir_call_function(Codegen *g, LLVMValueRef function, LLVMValueRef *arguments, unsigned count);
// Casts each argument to its parameter's type, which has the same size.
LLVMValueRef ir_call_with_bits(Codegen *g, LLVMValueRef function, LLVMValueRef *arguments, unsigned count);
// Calls a function whose LLVM parameters are just these arguments, and which doesn't throw.
LLVMValueRef ir_call(Codegen *g, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                     unsigned count);
// `overload` is the one type that the name would be suffixed with, or null.
LLVMValueRef ir_intrinsic(Codegen *g, const char *name, LLVMTypeRef overload, LLVMValueRef *arguments,
                          unsigned count);
// The same with several such types, and with that of the first argument.
LLVMValueRef ir_intrinsic_over(Codegen *g, const char *name, LLVMTypeRef *overloads, unsigned overload_count,
                               LLVMValueRef *arguments, unsigned count);
LLVMValueRef ir_intrinsic_on(Codegen *g, const char *name, LLVMValueRef *arguments, unsigned count);
LLVMValueRef ir_declare_intrinsic(Codegen *g, const char *name, LLVMTypeRef *overloads, unsigned count);
LLVMValueRef ir_constant(Codegen *g, LLVMValueRef contents); // a new global, private and read-only
LLVMValueRef ir_string(Codegen *g, const char *string);
LLVMValueRef ir_offset(Codegen *g, LLVMValueRef pointer, uint64_t offset);
LLVMValueRef ir_load(Codegen *g, LLVMTypeRef type, LLVMValueRef pointer, unsigned align);
LLVMValueRef ir_store(Codegen *g, LLVMValueRef value, LLVMValueRef pointer, unsigned align);
LLVMValueRef ir_alloca(Codegen *g, LLVMTypeRef type, unsigned align); // in the entry block
LLVMValueRef ir_constant_like(LLVMValueRef value, int64_t number);    // an integer of the value's type

// Erases the instruction, whose users take `value` instead. That may be null if it has none.
void ir_replace(LLVMValueRef instruction, LLVMValueRef value);
// Gives a declaration an empty entry block, and builds there.
void ir_begin_body(Codegen *g, LLVMValueRef function);
LLVMBasicBlockRef ir_append_block(Codegen *g); // to the function being built
void ir_make_internal(LLVMValueRef global);

unsigned ir_attribute_kind(const char *name);
void ir_mark(Codegen *g, LLVMValueRef holder, const char *attribute); // on a function or a call
bool ir_has_mark(LLVMValueRef function, const char *attribute);
void ir_unmark(LLVMValueRef function, unsigned index, const char *attribute);
void ir_mark_pure(Codegen *g, LLVMValueRef holder); // its result depends on its arguments alone
// A loop's identity for `llvm.loop`, which holds the given properties.
LLVMMetadataRef ir_loop_metadata(Codegen *g, LLVMMetadataRef *properties, unsigned count);
LLVMMetadataRef ir_property(Codegen *g, const char *name, LLVMMetadataRef value); // `value` may be null

// Builds what stands for a call, just before it, and returns its value or null.
typedef LLVMValueRef CallExpander(Codegen *g, LLVMValueRef call, const void *detail);
// Expands every call of a declared function. If its address is taken, it becomes a definition.
void ir_expand_calls(Codegen *g, LLVMValueRef function, CallExpander *expand, const void *detail);

LLVMValueRef ir_i32(Codegen *g, int64_t value);
LLVMValueRef ir_i64(Codegen *g, int64_t value);
// `index` is LLVMAttributeFunctionIndex, LLVMAttributeReturnIndex, or a parameter's position from 1. The
// `holder` is a function or a call.
void ir_add_attribute(Codegen *g, LLVMValueRef holder, unsigned index, const char *name, uint64_t value);
void ir_attach_attribute(LLVMValueRef holder, unsigned index, LLVMAttributeRef attribute);
LLVMMetadataRef ir_metadata_string(Codegen *g, const char *string);
void ir_add_string_attribute(Codegen *g, LLVMValueRef function, const char *name, const char *value);
void ir_set_metadata(Codegen *g, LLVMValueRef instruction, const char *kind, LLVMMetadataRef node);
// Gives a floating operation the lowering's fast-math flags, and returns it.
LLVMValueRef ir_with_float_flags(Codegen *g, LLVMValueRef value);
