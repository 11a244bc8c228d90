// What the files that lower expressions share.
#pragma once

#include "codegen/lower/lower.h"

// ---- expr.c ----

// Any expression: gives a glvalue's address or a scalar's value, or builds a record or an array in
// `*destination`, which is otherwise null.
LLVMValueRef emit_evaluation(Codegen *g, const Expr *expr, const Place *destination);
// The object that a pointer expression points to.
Place emit_pointee(Codegen *g, const Expr *pointer, Type *type);

// ---- inert.c ----

bool makes_nothing(Codegen *g, const Expr *expr); // but an object of an empty class, and has no other effect
bool returns_its_argument(const Codegen *g, const Expr *call); // a reference, as std::move does

// ---- branch.c ----

void emit_branch(Codegen *g, const Expr *condition, LLVMBasicBlockRef then, LLVMBasicBlockRef otherwise);
LLVMValueRef emit_logical(Codegen *g, const Expr *expr);
LLVMValueRef emit_conditional(Codegen *g, const Expr *expr, const Place *destination);
Place emit_conditional_place(Codegen *g, const Expr *expr);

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
LLVMValueRef emit_splat(Codegen *g, LLVMValueRef element, unsigned count);
LLVMValueRef emit_bit_cast(Codegen *g, const Expr *expr, const Place *destination);
// An ASSIGN or a MODIFY. Gives the place changed, and in `*value` what a scalar prvalue would be.
Place emit_assignment(Codegen *g, const Expr *expr, LLVMValueRef *value);

// ---- vector.c ----

LLVMValueRef emit_swizzle(Codegen *g, LLVMValueRef vector, const Swizzle *swizzle);
LLVMValueRef emit_vector_literal(Codegen *g, const Expr *expr);
Place place_vector_part(Codegen *g, Place vector, const Expr *expr);

// ---- atomic.c ----

// The value that an EXPR_MODIFY stores, given the old one.
LLVMValueRef emit_modified(Codegen *g, const Expr *expr, LLVMValueRef old, LLVMValueRef right);
LLVMValueRef emit_atomic_modify(Codegen *g, const Expr *expr, Place place, LLVMValueRef right);

// ---- initialize.c ----

void emit_aggregate(Codegen *g, Place place, const Expr *expr);

// ---- call.c ----

// A record is built in a temporary, which lives to the end of the full-expression.
LLVMValueRef emit_argument(Codegen *g, const Expr *argument);
LLVMValueRef emit_call(Codegen *g, const Expr *site, const Place *destination);

// ---- wrapper.c ----

// Sets the callee and the signature. False within the wrapper itself, whose calls go to the real function.
bool prepare_wrapper_call(Codegen *g, const Expr *site, Call *call);
DeclList forwarded_arguments(Codegen *g); // the current wrapper's variadic ones
const Expr *with_pack_expanded(Codegen *g, const Expr *site);

// ---- search.c ----

LLVMValueRef emit_device_search(Codegen *g, const Expr *site); // null for a call of any other function
