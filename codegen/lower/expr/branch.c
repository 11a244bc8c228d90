// Expressions that choose what to evaluate: `&&`, `||` and `?:`. An arm that a constant rules out is dropped.
#include "codegen/lower/expr/expr.h"

static void emit_branch_if_reached(Codegen *g, const Expr *condition, LLVMBasicBlockRef then,
                                   LLVMBasicBlockRef otherwise) {
    if (!g->frame->is_reachable) return;
    g->frame->conditional_depth++;
    emit_branch(g, condition, then, otherwise);
    g->frame->conditional_depth--;
}

// C's operators give int, so their truth comes widened and then tested again.
static const Expr *without_widening(const Expr *condition) {
    while (condition->kind == EXPR_CONVERT && condition->left->kind == EXPR_CONVERT &&
           type_is_integer(condition->left->type) && condition->left->left->type->kind == TYPE_BOOL)
        condition = condition->left->left;
    return condition;
}

void emit_branch(Codegen *g, const Expr *condition, LLVMBasicBlockRef then, LLVMBasicBlockRef otherwise) {
    condition = without_widening(condition);
    if (condition->kind == EXPR_UNARY && condition->op == TOKEN_NOT) {
        emit_branch(g, condition->left, otherwise, then); // NOLINT(readability-suspicious-call-argument)
    } else if (condition->kind == EXPR_LOGICAL) {
        LLVMBasicBlockRef second = block_create(g);
        bool is_and = condition->op == TOKEN_AND;
        emit_branch(g, condition->left, is_and ? second : then, is_and ? otherwise : second);
        block_enter(g, second);
        emit_branch_if_reached(g, condition->right, then, otherwise);
    } else {
        emit_branch_on(g, emit_value(g, condition), then, otherwise);
    }
}

static void emit_arm(Codegen *g, LLVMBasicBlockRef block, const Expr *arm, const Place *destination,
                     Merge *merge) {
    block_enter(g, block);
    if (!g->frame->is_reachable) return;
    g->frame->conditional_depth++;
    LLVMValueRef value = emit_evaluation(g, arm, destination);
    g->frame->conditional_depth--;
    merge_add(g, merge, value);
}

LLVMValueRef emit_logical(Codegen *g, const Expr *expr) {
    bool is_and = expr->op == TOKEN_AND;
    LLVMBasicBlockRef second = block_create(g);
    LLVMBasicBlockRef settled = block_create(g);
    Merge merge = {.block = block_create(g)};
    emit_branch(g, expr->left, is_and ? second : settled, is_and ? settled : second);
    emit_arm(g, second, without_widening(expr->right), NULL, &merge);
    block_enter(g, settled);
    merge_add(g, &merge, LLVMConstInt(g->i1, !is_and, false));
    return merge_finish(g, &merge, g->i1);
}

static LLVMTypeRef merged_type(Codegen *g, const Expr *expr) {
    return expr->type->kind == TYPE_VOID || is_built_in_place(expr->type) ? NULL
                                                                          : llvm_value_type(g, expr->type);
}

LLVMValueRef emit_conditional(Codegen *g, const Expr *expr, const Place *destination) {
    LLVMBasicBlockRef then = block_create(g);
    LLVMBasicBlockRef otherwise = block_create(g);
    Merge merge = {.block = block_create(g)};
    emit_branch(g, expr->condition, then, otherwise);
    emit_arm(g, then, expr->left, destination, &merge);
    emit_arm(g, otherwise, expr->right, destination, &merge);
    return merge_finish(g, &merge, merged_type(g, expr));
}

// ---- A glvalue `?:`. If an arm is a bit-field or a swizzle, an address alone can't say what was chosen ----

typedef struct Choice {
    Place arms[2];
    LLVMValueRef is_first; // a slot, since the choice may itself lie in an arm
} Choice;

Place emit_conditional_place(Codegen *g, const Expr *expr) {
    LLVMBasicBlockRef blocks[] = {block_create(g), block_create(g)};
    const Expr *arms[] = {expr->left, expr->right};
    Merge merge = {.block = block_create(g)};
    Choice choice = {0};
    Place last_reached = {0};
    emit_branch(g, expr->condition, blocks[0], blocks[1]);
    g->frame->conditional_depth++;
    for (unsigned i = 0; i < 2; i++) {
        block_enter(g, blocks[i]);
        if (g->frame->is_reachable && arms[i]->kind == EXPR_THROW) emit_discarded(g, arms[i]);
        if (g->frame->is_reachable) choice.arms[i] = emit_place(g, arms[i]);
        if (g->frame->is_reachable) last_reached = choice.arms[i];
        merge_add(g, &merge, choice.arms[i].pointer);
    }
    g->frame->conditional_depth--;
    Place place = place_at(merge_finish(g, &merge, g->ptr), expr->type);
    if (merge.count < 2) return merge.count ? last_reached : place;
    for (unsigned i = 0; i < 2; i++) {
        if (choice.arms[i].align < place.align) place.align = choice.arms[i].align;
        if (choice.arms[i].kind != PLACE_OBJECT) place.kind = PLACE_CHOICE;
        place.may_alias |= choice.arms[i].may_alias;
        merge.values[i] = LLVMConstInt(g->i1, i == 0, false);
    }
    if (place.kind == PLACE_OBJECT) return place;
    LLVMValueRef is_first = LLVMBuildPhi(g->builder, g->i1, "");
    LLVMAddIncoming(is_first, merge.values, merge.sources, 2);
    choice.is_first = ir_alloca(g, g->i1, 1);
    ir_store(g, is_first, choice.is_first, 1);
    place.choice = arena_copy(g->arena, &choice, sizeof choice);
    return place;
}

LLVMValueRef emit_choice_access(Codegen *g, Place place, LLVMValueRef value) {
    LLVMBasicBlockRef blocks[] = {block_create(g), block_create(g)};
    Merge merge = {.block = block_create(g)};
    emit_branch_on(g, ir_load(g, g->i1, place.choice->is_first, 1), blocks[0], blocks[1]);
    for (unsigned i = 0; i < 2; i++) {
        Place arm = place.choice->arms[i];
        arm.pointer = place.pointer;
        block_enter(g, blocks[i]);
        if (value) emit_store(g, arm, value);
        merge_add(g, &merge, value ? NULL : emit_load(g, arm));
    }
    return merge_finish(g, &merge, value ? NULL : llvm_value_type(g, place.type));
}
