// va_arg, as AAPCS64 (14.4) lays out a va_list.
#include "codegen/target/aarch64/convention.h"

// The offsets of a va_list's fields. Each kind of register is saved below its top, and its offset rises to 0.
enum { STACK = 0, GENERAL_TOP = 8, VECTOR_TOP = 16, GENERAL_OFFSET = 24, VECTOR_OFFSET = 28 };
enum { GENERAL_SIZE = 8, VECTOR_SIZE = 16 };

// What must be added to the number to make it a multiple of 16.
static LLVMValueRef padding_after(Codegen *g, LLVMValueRef number) {
    return LLVMBuildAnd(g->builder, LLVMBuildNeg(g->builder, number, ""), ir_constant_like(number, 15), "");
}

static LLVMValueRef take_from_stack(Codegen *g, LLVMValueRef list, Placement place) {
    LLVMValueRef field = ir_offset(g, list, STACK), address = ir_load(g, g->ptr, field, 8);
    if (place.align > GENERAL_SIZE)
        address = emit_byte_offset(g, address,
                                   padding_after(g, LLVMBuildPtrToInt(g->builder, address, g->i64, "")));
    ir_store(g, ir_offset(g, address, (place.size + 7UL) / 8 * 8), field, 8);
    return address;
}

// The members of an aggregate lie a register apart, and are joined in a slot.
static LLVMValueRef take_from_registers(Codegen *g, LLVMValueRef list, Placement place, LLVMValueRef offset) {
    LLVMValueRef top =
        ir_load(g, g->ptr, ir_offset(g, list, place.is_floating ? VECTOR_TOP : GENERAL_TOP), 8);
    LLVMValueRef saved = emit_byte_offset(g, top, LLVMBuildSExt(g->builder, offset, g->i64, ""));
    if (!place.is_floating || place.registers == 1) return saved;
    LLVMValueRef slot = ir_alloca(g, LLVMArrayType2(g->i8, place.size), VECTOR_SIZE);
    uint64_t size = type_size(place.member);
    for (uint64_t i = 0; i < place.registers; i++)
        LLVMBuildMemCpy(g->builder, ir_offset(g, slot, i * size), 1, ir_offset(g, saved, i * VECTOR_SIZE), 1,
                        ir_i64(g, (int64_t)size));
    return slot;
}

// Once an argument has not fitted, no later one takes a register of its kind.
static LLVMValueRef next_address(Codegen *g, LLVMValueRef list, Placement place) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef field = ir_offset(g, list, place.is_floating ? VECTOR_OFFSET : GENERAL_OFFSET);
    LLVMValueRef offset = ir_load(g, g->i32, field, 4), zero = ir_i32(g, 0);
    if (!place.is_floating && place.align > GENERAL_SIZE)
        offset = LLVMBuildAdd(builder, offset, padding_after(g, offset), "");
    unsigned needed = place.registers * (place.is_floating ? VECTOR_SIZE : GENERAL_SIZE);
    LLVMValueRef end = LLVMBuildAdd(builder, offset, ir_i32(g, needed), "");
    LLVMValueRef fits = LLVMBuildICmp(builder, LLVMIntSLE, end, zero, "");
    ir_store(g, LLVMBuildSelect(builder, fits, end, zero, ""), field, 4);

    LLVMBasicBlockRef in_registers = block_create(g);
    LLVMBasicBlockRef on_stack = block_create(g);
    Merge merge = {.block = block_create(g)};
    emit_branch_on(g, fits, in_registers, on_stack);
    block_enter(g, in_registers);
    merge_add(g, &merge, take_from_registers(g, list, place, offset));
    block_enter(g, on_stack);
    merge_add(g, &merge, take_from_stack(g, list, place));
    return merge_finish(g, &merge, g->ptr);
}

Place aarch64_next_argument(Codegen *g, LLVMValueRef list, Type *type) {
    Placement placement = aarch64_placement(type);
    LLVMValueRef address = placement.registers ? next_address(g, list, placement) : list;
    Place place =
        place_at(placement.is_indirect ? ir_load(g, g->ptr, address, 8) : address, type->unqualified);
    if (place.align > GENERAL_SIZE) place.align = GENERAL_SIZE;
    place.may_alias = true;
    return place;
}
