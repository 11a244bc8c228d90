// Arithmetic on complex numbers.
#include "codegen/lower/expr/expr.h"

// The operands a + bi and c + di.
typedef struct Parts {
    Type *type;
    LLVMValueRef a, b, c, d;
} Parts;

LLVMValueRef emit_pair(Codegen *g, LLVMTypeRef type, LLVMValueRef first, LLVMValueRef second) {
    LLVMValueRef pair = LLVMBuildInsertValue(g->builder, LLVMGetPoison(type), first, 0, "");
    return LLVMBuildInsertValue(g->builder, pair, second, 1, "");
}

static LLVMValueRef apply(Codegen *g, const Parts *parts, LLVMValueRef left, TokenKind op,
                          LLVMValueRef right) {
    return emit_operation(g, &(Operation){op, parts->type, parts->type, parts->type, left, right});
}

// w * x op y * z
static LLVMValueRef combine_products(Codegen *g, const Parts *parts, const LLVMValueRef factors[4],
                                     TokenKind op) {
    LLVMValueRef first = apply(g, parts, factors[0], TOKEN_STAR, factors[1]);
    return apply(g, parts, first, op, apply(g, parts, factors[2], TOKEN_STAR, factors[3]));
}

// The letter by which libgcc names its routines for the type, or 0 where the plain formulas must do.
static char library_mode(Codegen *g, const Type *type) {
    if (g->target->is_device || g->options->host.float_liberties & FLOAT_LIMITED_COMPLEX) return 0;
    return type_is_floating(type) && type->kind != TYPE_HALF ? float_facts[type_float_format(type)].mode : 0;
}

static LLVMValueRef call_library(Codegen *g, const char *operation, const Parts *parts, Type *result) {
    Type *types[] = {parts->type, parts->type, parts->type, parts->type};
    LLVMValueRef arguments[] = {parts->a, parts->b, parts->c, parts->d};
    const char *name = arena_format(g->arena, "__%s%cc3", operation, library_mode(g, parts->type));
    return emit_library_call(g, name, result, types, arguments, ARRAY_LENGTH(arguments));
}

// C17 G.5.1: a product that comes out as NaN may really be an infinity, which the library recovers.
static LLVMValueRef multiply(Codegen *g, const Parts *p, Type *type) {
    LLVMValueRef real = combine_products(g, p, (LLVMValueRef[]){p->a, p->c, p->b, p->d}, TOKEN_MINUS);
    LLVMValueRef imaginary = combine_products(g, p, (LLVMValueRef[]){p->a, p->d, p->b, p->c}, TOKEN_PLUS);
    LLVMValueRef product = emit_pair(g, llvm_value_type(g, type), real, imaginary);
    if (!library_mode(g, p->type)) return product;
    LLVMBasicBlockRef recover = block_create(g);
    LLVMBasicBlockRef keep = block_create(g);
    Merge merge = {.block = block_create(g)};
    emit_branch_on(g, LLVMBuildFCmp(g->builder, LLVMRealUNO, real, imaginary, ""), recover, keep);
    block_enter(g, recover);
    merge_add(g, &merge, call_library(g, "mul", p, type));
    block_enter(g, keep);
    merge_add(g, &merge, product);
    return merge_finish(g, &merge, LLVMTypeOf(product));
}

static LLVMValueRef divide(Codegen *g, const Parts *p, Type *type) {
    if (library_mode(g, p->type)) return call_library(g, "div", p, type);
    LLVMValueRef norm = combine_products(g, p, (LLVMValueRef[]){p->c, p->c, p->d, p->d}, TOKEN_PLUS);
    LLVMValueRef real = combine_products(g, p, (LLVMValueRef[]){p->a, p->c, p->b, p->d}, TOKEN_PLUS);
    LLVMValueRef imaginary = combine_products(g, p, (LLVMValueRef[]){p->b, p->c, p->a, p->d}, TOKEN_MINUS);
    real = apply(g, p, real, TOKEN_SLASH, norm);
    return emit_pair(g, llvm_value_type(g, type), real, apply(g, p, imaginary, TOKEN_SLASH, norm));
}

LLVMValueRef emit_complex_operation(Codegen *g, const Operation *operation) {
    Type *type = operation->type->unqualified;
    Parts parts = {.type = type->base};
    parts.a = LLVMBuildExtractValue(g->builder, operation->left, 0, "");
    parts.b = LLVMBuildExtractValue(g->builder, operation->left, 1, "");
    parts.c = LLVMBuildExtractValue(g->builder, operation->right, 0, "");
    parts.d = LLVMBuildExtractValue(g->builder, operation->right, 1, "");
    if (operation->op == TOKEN_STAR) return multiply(g, &parts, type);
    if (operation->op == TOKEN_SLASH) return divide(g, &parts, type);
    LLVMValueRef real = apply(g, &parts, parts.a, operation->op, parts.c);
    LLVMValueRef imaginary = apply(g, &parts, parts.b, operation->op, parts.d);
    if (operation->op == TOKEN_EQUAL) return LLVMBuildAnd(g->builder, real, imaginary, "");
    if (operation->op == TOKEN_NOT_EQUAL) return LLVMBuildOr(g->builder, real, imaginary, "");
    return emit_pair(g, llvm_value_type(g, type), real, imaginary);
}
