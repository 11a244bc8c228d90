// What the files that lower expressions share.
#pragma once

#include "codegen/lower/frame.h"

// ---- expr.c ----

// Any expression: gives a glvalue's address or a scalar's value, or builds a record or an array in
// `*destination`, which is otherwise null.
LLVMValueRef emit_evaluation(Codegen *g, const Expr *expr, const Place *destination);
// The object that a pointer expression points to.
Place emit_pointee(Codegen *g, const Expr *pointer, Type *type);

// ---- branch.c ----

void emit_branch(Codegen *g, const Expr *condition, LLVMBasicBlockRef then, LLVMBasicBlockRef otherwise);
LLVMValueRef emit_logical(Codegen *g, const Expr *expr);
LLVMValueRef emit_conditional(Codegen *g, const Expr *expr, const Place *destination);
Place emit_conditional_place(Codegen *g, const Expr *expr);
// Stores `value` in a PLACE_CHOICE, or if that is null gives what it holds.
LLVMValueRef emit_choice_access(Codegen *g, Place place, LLVMValueRef value);

// ---- arithmetic.c, complex.c, assign.c, convert.c ----

typedef struct Operation {
    TokenKind op;
    Type *type; // of the left operand
    Type *right_type;
    Type *result_type;
    LLVMValueRef left;
    LLVMValueRef right;
} Operation;

LLVMValueRef emit_operation(Codegen *g, const Operation *operation);
LLVMValueRef emit_unary(Codegen *g, const Expr *expr);
LLVMValueRef emit_complex_operation(Codegen *g, const Operation *operation);
LLVMValueRef emit_pair(Codegen *g, LLVMTypeRef type, LLVMValueRef first, LLVMValueRef second);
LLVMValueRef emit_splat(Codegen *g, LLVMValueRef element, unsigned count);
LLVMValueRef emit_bit_cast(Codegen *g, const Expr *expr, const Place *destination);
// An ASSIGN or a MODIFY. Gives the place changed, and in `*value` what a scalar prvalue would be.
Place emit_assignment(Codegen *g, const Expr *expr, LLVMValueRef *value);

// ---- vector.c ----

LLVMValueRef emit_swizzle(Codegen *g, LLVMValueRef vector, const Swizzle *swizzle);
LLVMValueRef emit_vector_literal(Codegen *g, const Expr *expr);
Place place_vector_part(Codegen *g, Place vector, const Expr *expr);
LLVMValueRef emit_vector_part_load(Codegen *g, Place part);
void emit_vector_part_store(Codegen *g, Place part, LLVMValueRef value);

// ---- atomic.c ----

LLVMValueRef emit_atomic_load(Codegen *g, Place place);
void emit_atomic_store(Codegen *g, Place place, LLVMValueRef value);
void emit_atomic_copy(Codegen *g, Place to, Place from);
// The value that an EXPR_MODIFY stores, given the old one.
LLVMValueRef emit_modified(Codegen *g, const Expr *expr, LLVMValueRef old, LLVMValueRef right);
LLVMValueRef emit_atomic_modify(Codegen *g, const Expr *expr, Place place, LLVMValueRef right);

// ---- initialize.c ----

// Of `count` elements from `first` on; the AGGREGATE's own length is ignored.
void emit_array_elements(Codegen *g, Place first, LLVMValueRef count, const Expr *initializer);
void emit_aggregate(Codegen *g, Place place, const Expr *expr);
void emit_string_copy(Codegen *g, Place place, const StringLiteral *string);

// ---- place.c ----

uint32_t alignment_at_offset(uint32_t align, uint64_t offset);
uint64_t place_size(Place place); // of the bytes that are the object's alone
Place place_element(Codegen *g, Place first, LLVMValueRef index);
// What a bit-field holds after `value` was stored in it; the value itself for any other place.
LLVMValueRef emit_as_stored(Codegen *g, Place place, LLVMValueRef value);
LLVMValueRef emit_plain_load(Codegen *g, LLVMTypeRef type, LLVMValueRef pointer, unsigned align);
LLVMValueRef emit_plain_store(Codegen *g, LLVMValueRef value, LLVMValueRef pointer, unsigned align);

// ---- alias.c ----

void alias_start(Codegen *g);
void alias_tag_access(Codegen *g, LLVMValueRef instruction, Place place);
void alias_tag_vtable_pointer(Codegen *g, LLVMValueRef instruction);

// ---- constant.c ----

bool type_zero_is_all_zero_bits(const Type *type);  // false where a pointer to a data member is -1
LLVMValueRef constant_zero(Codegen *g, Type *type); // as constant_in_memory
LLVMValueRef constant_string(Codegen *g, const StringLiteral *string, const Type *array);
LLVMValueRef constant_byte_offset(Codegen *g, LLVMValueRef pointer, int64_t offset);

// ---- x86_64/varargs.c ----

// The address of the next variadic argument, given that of the va_list's record.
Place x86_64_next_argument(Codegen *g, LLVMValueRef list, Type *type);
