// Assignment, plain and compound.
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/expr/expr.h"

LLVMValueRef emit_modified(Codegen *g, const Expr *expr, LLVMValueRef old, LLVMValueRef right) {
    Type *type = expr->left->type;
    if (expr->op == TOKEN_ASSIGN) return right;
    LLVMValueRef left = emit_convert(g, old, type, expr->computation);
    Operation operation = {expr->op,
                           expr->computation,
                           expr->right->type,
                           expr->computation,
                           expr->in_reverse ? right : left,
                           expr->in_reverse ? left : right};
    return emit_convert(g, emit_operation(g, &operation), expr->computation, type);
}

// The value is built apart, since it may be made from the object that it replaces.
static Place assign_record(Codegen *g, const Expr *expr) {
    const Expr *right = expr->right;
    Place source = emit_place(g, right->kind == EXPR_LOAD ? right->left : right);
    Place place = emit_place(g, expr->left);
    place.may_overlap = g->dialect->cplusplus;
    emit_copy(g, place, source);
    return place;
}

Place emit_assignment(Codegen *g, const Expr *expr, LLVMValueRef *value) {
    if (is_built_in_place(expr->left->type)) return assign_record(g, expr);
    LLVMValueRef right = emit_value(g, expr->right);
    Place place = emit_place(g, expr->left);
    debug_move_to(g, expr->location);
    if (expr->kind == EXPR_MODIFY && place.type->qualifiers & QUALIFIER_ATOMIC) {
        *value = emit_atomic_modify(g, expr, place, right);
        return place;
    }
    LLVMValueRef old = expr->kind == EXPR_MODIFY ? emit_load(g, place) : NULL;
    LLVMValueRef stored = old ? emit_modified(g, expr, old, right) : right;
    emit_store(g, place, stored);
    if (expr->category == PRVALUE) *value = expr->is_postfix ? old : emit_as_stored(g, place, stored);
    return place;
}
