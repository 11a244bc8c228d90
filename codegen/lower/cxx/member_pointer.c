// Pointers to members (Itanium 2.3). One to data is an offset, or -1. One to a function is a pair: the
// address, or 1 plus the position in the vtable; and what to add to `this`. On Arm the first is the plain
// position, and the second is doubled, with its lowest bit set for a virtual function.
#include "codegen/lower/cxx/cxx.h"

enum { PART_FUNCTION, PART_ADJUSTMENT };

static LLVMValueRef part_of(Codegen *g, LLVMValueRef pointer, unsigned part) {
    return LLVMBuildExtractValue(g->builder, pointer, part, "");
}

static bool is_for_arm(const Codegen *g) { return g->dialect->machine->has_arm_cxx_abi; }

static LLVMValueRef is_virtual_pointer(Codegen *g, LLVMValueRef pointer) {
    return LLVMBuildTrunc(g->builder, part_of(g, pointer, is_for_arm(g) ? PART_ADJUSTMENT : PART_FUNCTION),
                          g->i1, "");
}

static LLVMValueRef is_null_pointer(Codegen *g, LLVMValueRef pointer) {
    LLVMValueRef is_zero = LLVMBuildIsNull(g->builder, part_of(g, pointer, PART_FUNCTION), "");
    if (!is_for_arm(g)) return is_zero;
    return LLVMBuildAnd(g->builder, is_zero, LLVMBuildNot(g->builder, is_virtual_pointer(g, pointer), ""),
                        "");
}

LLVMValueRef member_pointer_null(Codegen *g, const Type *type) {
    return type_is_method_pointer(type) ? LLVMConstNull(llvm_value_type(g, type)) : ir_i64(g, -1);
}

LLVMValueRef member_pointer_constant(Codegen *g, const Decl *member, int64_t adjustment) {
    if (member->kind == DECL_FIELD) {
        for (; member; member = anonymous_holder(member->parent))
            adjustment += (int64_t)(member->field.bit_offset / 8);
        return ir_i64(g, adjustment);
    }
    bool is_virtual = member->function->is_virtual;
    LLVMValueRef parts[] = {
        is_virtual
            ? ir_i64(g, !is_for_arm(g) + 8 * (int64_t)vtable_slot(g->vtables, member, VARIANT_COMPLETE))
            : LLVMConstPtrToInt(global_function(g, member), g->i64),
        ir_i64(g, is_for_arm(g) ? 2 * adjustment + is_virtual : adjustment)};
    return LLVMConstStructInContext(g->context, parts, ARRAY_LENGTH(parts), false);
}

LLVMValueRef emit_member_pointer_test(Codegen *g, LLVMValueRef pointer, const Type *type) {
    if (type_is_method_pointer(type)) return LLVMBuildNot(g->builder, is_null_pointer(g, pointer), "");
    return LLVMBuildICmp(g->builder, LLVMIntNE, pointer, member_pointer_null(g, type), "");
}

static LLVMValueRef parts_equal(Codegen *g, LLVMValueRef left, LLVMValueRef right, unsigned part) {
    LLVMValueRef first = part_of(g, left, part);
    return LLVMBuildICmp(g->builder, LLVMIntEQ, first, part_of(g, right, part), "");
}

// A null one may have any adjustment.
LLVMValueRef emit_method_pointers_equal(Codegen *g, LLVMValueRef left, LLVMValueRef right) {
    LLVMValueRef is_null = is_null_pointer(g, left);
    if (is_for_arm(g)) is_null = LLVMBuildAnd(g->builder, is_null, is_null_pointer(g, right), "");
    LLVMValueRef agree = LLVMBuildOr(g->builder, is_null, parts_equal(g, left, right, PART_ADJUSTMENT), "");
    return LLVMBuildAnd(g->builder, agree, parts_equal(g, left, right, PART_FUNCTION), "");
}

LLVMValueRef emit_member_pointer_shift(Codegen *g, LLVMValueRef pointer, const Type *type, int64_t offset) {
    if (!offset) return pointer;
    if (type_is_method_pointer(type)) {
        LLVMValueRef sum = LLVMBuildAdd(g->builder, part_of(g, pointer, PART_ADJUSTMENT),
                                        ir_i64(g, is_for_arm(g) ? 2 * offset : offset), "");
        return LLVMBuildInsertValue(g->builder, pointer, sum, PART_ADJUSTMENT, "");
    }
    LLVMValueRef sum = LLVMBuildAdd(g->builder, pointer, ir_i64(g, offset), "");
    return LLVMBuildSelect(g->builder, emit_member_pointer_test(g, pointer, type), sum, pointer, "");
}

LLVMValueRef emit_method_pointer_callee(Codegen *g, LLVMValueRef pointer, LLVMValueRef *object) {
    LLVMValueRef function = part_of(g, pointer, PART_FUNCTION);
    LLVMValueRef adjustment = part_of(g, pointer, PART_ADJUSTMENT);
    if (is_for_arm(g)) adjustment = LLVMBuildAShr(g->builder, adjustment, ir_i64(g, 1), "");
    *object = emit_byte_offset(g, *object, adjustment);
    LLVMBasicBlockRef is_virtual = block_create(g);
    LLVMBasicBlockRef is_plain = block_create(g);
    Merge merge = {.block = block_create(g)};
    emit_branch_on(g, is_virtual_pointer(g, pointer), is_virtual, is_plain);
    block_enter(g, is_virtual);
    LLVMValueRef beyond_slot = emit_byte_offset(g, emit_vtable_pointer(g, *object), function);
    merge_add(g, &merge, emit_vtable_load(g, g->ptr, beyond_slot, is_for_arm(g) ? 0 : -1));
    block_enter(g, is_plain);
    merge_add(g, &merge, LLVMBuildIntToPtr(g->builder, function, g->ptr, ""));
    return merge_finish(g, &merge, g->ptr);
}
