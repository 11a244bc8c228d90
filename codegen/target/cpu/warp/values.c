// The wide forms of types and values, and masks.
//
// All 32 lanes compute, whether they are running or not. The others may hold poison, so whatever combines
// lanes freezes them first.
#include "codegen/target/cpu/warp/warp.h"

#include <string.h>

enum { STAGE_ALIGNMENT = 32 };

unsigned part_count(LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMStructTypeKind: return LLVMCountStructElementTypes(type);
    case LLVMArrayTypeKind: return (unsigned)LLVMGetArrayLength2(type);
    case LLVMVectorTypeKind: return LLVMGetVectorSize(type);
    default: return 0;
    }
}

LLVMTypeRef type_of_part(LLVMTypeRef type, unsigned index) {
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                       : LLVMGetElementType(type);
}

LLVMValueRef part_of(Codegen *g, LLVMValueRef value, unsigned index) {
    if (ir_is_type(value, LLVMVectorTypeKind))
        return LLVMBuildExtractElement(g->builder, value, ir_i32(g, index), "");
    return LLVMBuildExtractValue(g->builder, value, index, "");
}

LLVMValueRef with_part(Codegen *g, LLVMValueRef value, unsigned index, LLVMValueRef part) {
    if (ir_is_type(value, LLVMVectorTypeKind))
        return LLVMBuildInsertElement(g->builder, value, part, ir_i32(g, index), "");
    return LLVMBuildInsertValue(g->builder, value, part, index, "");
}

LLVMTypeRef wide_type(Codegen *g, LLVMTypeRef type) {
    unsigned count = part_count(type);
    if (!count) return LLVMVectorType(type, LANES);
    LLVMTypeRef *parts = arena_array(g->arena, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++) parts[i] = wide_type(g, type_of_part(type, i));
    return LLVMStructTypeInContext(g->context, parts, count, false);
}

LLVMValueRef splat(Codegen *g, LLVMValueRef value) {
    LLVMValueRef wide = LLVMGetPoison(wide_type(g, LLVMTypeOf(value)));
    unsigned count = part_count(LLVMTypeOf(value));
    for (unsigned i = 0; i < count; i++) wide = with_part(g, wide, i, splat(g, part_of(g, value, i)));
    if (count) return wide;
    return LLVMBuildShuffleVector(g->builder, with_part(g, wide, 0, value), wide,
                                  LLVMConstNull(wide_type(g, g->i32)), "");
}

LLVMValueRef value_of(const Widener *w, LLVMValueRef value) {
    return LLVMIsAInstruction(value) || LLVMIsAArgument(value) ? map_get(&w->values, value) : value;
}

LLVMValueRef wide_of(const Widener *w, LLVMValueRef value) {
    return is_varying(w->plan, value) ? value_of(w, value) : splat(w->g, value_of(w, value));
}

LLVMValueRef lane_sequence(Codegen *g, int64_t step, unsigned unit, unsigned period) {
    LLVMValueRef lanes[LANES];
    for (unsigned i = 0; i < LANES; i++) lanes[i] = ir_i32(g, step * (i / unit % period));
    return LLVMConstVector(lanes, LANES);
}

LLVMValueRef lane_numbers(Codegen *g) { return lane_sequence(g, 1, 1, LANES); }

LLVMValueRef mask_of(Codegen *g, LLVMValueRef truths) {
    return LLVMBuildBitCast(g->builder, LLVMBuildFreeze(g->builder, truths, ""), g->i32, "");
}

// A cast would say the same, but without mask registers LLVM takes it through bytes.
LLVMValueRef truths_of(Codegen *g, LLVMValueRef mask) { return truths_in(g, mask, lane_numbers(g)); }

LLVMValueRef truths_in(Codegen *g, LLVMValueRef mask, LLVMValueRef lanes) {
    LLVMValueRef as_many = LLVMConstNull(LLVMTypeOf(lanes)), masks = splat(g, mask),
                 ones = splat(g, ir_i32(g, 1));
    LLVMValueRef bits =
        LLVMBuildShl(g->builder, LLVMBuildShuffleVector(g->builder, ones, ones, as_many, ""), lanes, "");
    masks = LLVMBuildShuffleVector(g->builder, masks, masks, as_many, "");
    return LLVMBuildICmp(g->builder, LLVMIntEQ, LLVMBuildAnd(g->builder, masks, bits, ""), bits, "");
}

LLVMValueRef blend(Codegen *g, LLVMValueRef truths, LLVMValueRef yes, LLVMValueRef no) {
    if (ir_is_type(yes, LLVMVectorTypeKind)) return LLVMBuildSelect(g->builder, truths, yes, no, "");
    for (unsigned i = 0; i < part_count(LLVMTypeOf(yes)); i++)
        no = with_part(g, no, i, blend(g, truths, part_of(g, yes, i), part_of(g, no, i)));
    return no;
}

LLVMValueRef first_lane_in(Codegen *g, LLVMValueRef mask) {
    return ir_intrinsic_on(g, "llvm.cttz", VALUES(mask, LLVMConstAllOnes(g->i1)));
}

LLVMValueRef stage(Widener *w, unsigned number) {
    Codegen *g = w->g;
    while (w->stages.count <= number)
        list_push(g->arena, &w->stages,
                  ir_alloca(g, LLVMArrayType2(g->i8, (uint64_t)LANES * WIDEST_LANE), STAGE_ALIGNMENT));
    return w->stages.items[number];
}

LLVMValueRef staged(Widener *w, unsigned number, LLVMValueRef wide) {
    ir_store(w->g, wide, stage(w, number), STAGE_ALIGNMENT);
    return stage(w, number);
}

LLVMValueRef lasting_variable(Widener *w, uint64_t size, unsigned align) {
    LLVMValueRef variable = ir_alloca(w->g, LLVMArrayType2(w->g->i8, size), align);
    list_push(w->g->arena, &w->lasting, variable);
    return variable;
}

LLVMBasicBlockRef enter_new_block(Codegen *g) {
    LLVMBasicBlockRef block = ir_append_block(g);
    LLVMBuildBr(g->builder, block);
    LLVMPositionBuilderAtEnd(g->builder, block);
    return block;
}

void mark_as_usual(Codegen *g, LLVMValueRef branch) {
    enum { USUAL_WEIGHT = 200 };
    LLVMMetadataRef weights[] = {ir_metadata_string(g, "branch_weights"),
                                 LLVMValueAsMetadata(ir_i32(g, USUAL_WEIGHT)),
                                 LLVMValueAsMetadata(ir_i32(g, 1))};
    ir_set_metadata(g, branch, "prof", LLVMMDNodeInContext2(g->context, weights, ARRAY_LENGTH(weights)));
}

LLVMBasicBlockRef fork_on(Codegen *g, LLVMValueRef condition, bool is_usual) {
    LLVMBasicBlockRef yes = ir_append_block(g), no = ir_append_block(g);
    LLVMValueRef branch = LLVMBuildCondBr(g->builder, condition, yes, no);
    if (is_usual) mark_as_usual(g, branch);
    LLVMPositionBuilderAtEnd(g->builder, yes);
    return no;
}

LLVMValueRef end_way(Codegen *g, Ways *ways, LLVMValueRef value, LLVMBasicBlockRef next) {
    if (!next && !ways->count) return value;
    if (!ways->meeting) ways->meeting = ir_append_block(g);
    ways->ends[ways->count] = LLVMGetInsertBlock(g->builder);
    ways->values[ways->count++] = value;
    LLVMBuildBr(g->builder, ways->meeting);
    LLVMPositionBuilderAtEnd(g->builder, next ? next : ways->meeting);
    if (next || !value) return NULL;
    LLVMValueRef phi = LLVMBuildPhi(g->builder, LLVMTypeOf(value), "");
    LLVMAddIncoming(phi, ways->values, ways->ends, ways->count);
    return phi;
}

LLVMValueRef copy_instruction(Codegen *g, LLVMValueRef instruction, const LLVMValueRef *operands) {
    // `__restrict__` speaks of one thread.
    static const char *const promises[] = {"alias.scope", "noalias"};
    LLVMValueRef copy = LLVMInstructionClone(instruction);
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) LLVMSetOperand(copy, i, operands[i]);
    for (size_t i = 0; i < ARRAY_LENGTH(promises); i++)
        LLVMSetMetadata(copy, LLVMGetMDKindIDInContext(g->context, promises[i], strlen(promises[i])), NULL);
    LLVMInsertIntoBuilder(g->builder, copy);
    return copy;
}
