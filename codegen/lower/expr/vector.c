// Building vectors, and reaching their lanes.
#include "codegen/lower/expr/expr.h"

enum { MAXIMUM_LANES = ARRAY_LENGTH(((Swizzle *)0)->lanes) };

LLVMValueRef emit_splat(Codegen *g, LLVMValueRef element, unsigned count) {
    LLVMValueRef nothing = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(element), count));
    LLVMValueRef first = LLVMBuildInsertElement(g->builder, nothing, element, ir_i32(g, 0), "");
    return LLVMBuildShuffleVector(g->builder, first, nothing, LLVMConstNull(LLVMVectorType(g->i32, count)),
                                  "");
}

// The `hi` and `odd` halves of a vector of three name a fourth lane, which reads as zero.
LLVMValueRef emit_swizzle(Codegen *g, LLVMValueRef vector, const Swizzle *swizzle) {
    if (swizzle->count == 1)
        return LLVMBuildExtractElement(g->builder, vector, ir_i32(g, swizzle->lanes[0]), "");
    LLVMValueRef mask[MAXIMUM_LANES];
    for (unsigned i = 0; i < swizzle->count; i++) mask[i] = ir_i32(g, swizzle->lanes[i]);
    return LLVMBuildShuffleVector(g->builder, vector, LLVMConstNull(LLVMTypeOf(vector)),
                                  LLVMConstVector(mask, swizzle->count), "");
}

LLVMValueRef emit_vector_literal(Codegen *g, const Expr *expr) {
    LLVMValueRef vector = LLVMConstNull(llvm_value_type(g, expr->type));
    list_each(element, expr->aggregate->elements) {
        LLVMValueRef value = emit_value(g, element.value);
        bool is_vector = element.value->type->kind == TYPE_VECTOR;
        for (int64_t i = 0; i < (is_vector ? element.value->type->count : 1); i++) {
            LLVMValueRef lane =
                is_vector ? LLVMBuildExtractElement(g->builder, value, ir_i32(g, i), "") : value;
            vector =
                LLVMBuildInsertElement(g->builder, vector, lane, ir_i32(g, (int64_t)element.index + i), "");
        }
    }
    return vector;
}

// Lanes are reached in memory one by one, so that threads that write different lanes don't race.
static Place place_lane(Codegen *g, Place vector, Type *vector_type, LLVMValueRef index) {
    vector.type = vector_type->base;
    vector.may_alias = true;
    return place_element(g, vector, index);
}

static Place place_swizzle(Codegen *g, Place vector, const Expr *expr) {
    Swizzle *swizzle = arena_copy(g->arena, expr->swizzle, sizeof(Swizzle));
    Type *whole = vector.type;
    if (vector.kind == PLACE_SWIZZLE) {
        whole = vector.whole;
        for (unsigned i = 0; i < swizzle->count; i++) {
            uint8_t lane = swizzle->lanes[i];
            swizzle->lanes[i] =
                lane < vector.swizzle->count ? vector.swizzle->lanes[lane] : (uint8_t)whole->count;
        }
    }
    if (swizzle->count == 1) return place_lane(g, vector, whole, ir_i64(g, swizzle->lanes[0]));
    return (Place){.pointer = vector.pointer,
                   .align = vector.align,
                   .kind = PLACE_SWIZZLE,
                   .whole = whole,
                   .swizzle = swizzle};
}

static Place place_indexed(Codegen *g, Place vector, const Expr *expr) {
    LLVMValueRef index = LLVMBuildIntCast2(g->builder, emit_value(g, expr->right), g->i64, false, "");
    if (vector.kind != PLACE_SWIZZLE) return place_lane(g, vector, vector.type, index);
    LLVMValueRef lanes[MAXIMUM_LANES];
    for (unsigned i = 0; i < vector.swizzle->count; i++) lanes[i] = ir_i64(g, vector.swizzle->lanes[i]);
    index = LLVMBuildExtractElement(g->builder, LLVMConstVector(lanes, vector.swizzle->count), index, "");
    return place_lane(g, vector, vector.whole, index);
}

Place place_vector_part(Codegen *g, Place vector, const Expr *expr) {
    Place part = expr->kind == EXPR_SWIZZLE ? place_swizzle(g, vector, expr) : place_indexed(g, vector, expr);
    part.type = expr->type;
    return part;
}

LLVMValueRef emit_vector_part_load(Codegen *g, Place part) {
    Place whole = {.pointer = part.pointer, .type = part.whole, .align = part.align};
    return emit_swizzle(g, emit_load(g, whole), part.swizzle);
}

void emit_vector_part_store(Codegen *g, Place part, LLVMValueRef value) {
    for (unsigned i = 0; i < part.swizzle->count; i++) {
        uint8_t lane = part.swizzle->lanes[i];
        if (lane >= part.whole->count) continue;
        Place place = place_lane(g, part, part.whole, ir_i64(g, lane));
        emit_store(g, place, LLVMBuildExtractElement(g->builder, value, ir_i32(g, i), ""));
    }
}
