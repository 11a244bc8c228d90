// va_arg, as the System V ABI (3.5.7) lays out a va_list.
#include "codegen/target/x86_64/classes.h"

// The offsets of a va_list's fields.
enum { NEXT_INTEGER = 0, NEXT_SSE = 4, OVERFLOW_AREA = 8, SAVE_AREA = 16 };
// The layout of the area where the registers are saved.
enum { INTEGERS_END = INTEGER_REGISTERS * 8, SSE_END = INTEGERS_END + SSE_REGISTERS * 16 };

static LLVMValueRef advance(Codegen *g, LLVMValueRef pointer, uint64_t offset) {
    return emit_byte_offset(g, pointer, ir_i64(g, (int64_t)offset));
}

static LLVMValueRef take_from_stack(Codegen *g, LLVMValueRef list, const Type *type) {
    LLVMValueRef field = advance(g, list, OVERFLOW_AREA);
    LLVMValueRef address = ir_load(g, g->ptr, field, 8);
    uint32_t align = type_alignment(type);
    if (align > 8) {
        LLVMValueRef negated =
            LLVMBuildNeg(g->builder, LLVMBuildPtrToInt(g->builder, address, g->i64, ""), "");
        address = emit_byte_offset(g, address, LLVMBuildAnd(g->builder, negated, ir_i64(g, align - 1), ""));
    }
    ir_store(g, advance(g, address, (type_size(type) + 7) / 8 * 8), field, 8);
    return address;
}

static LLVMValueRef has_room(Codegen *g, LLVMValueRef list, unsigned field, unsigned needed, unsigned end) {
    if (!needed) return LLVMConstAllOnes(g->i1);
    LLVMValueRef offset = ir_load(g, g->i32, advance(g, list, field), 4);
    return LLVMBuildICmp(g->builder, LLVMIntULE, offset, ir_i32(g, end - needed), "");
}

static LLVMValueRef take_register(Codegen *g, LLVMValueRef list, bool is_sse) {
    LLVMValueRef field = advance(g, list, is_sse ? NEXT_SSE : NEXT_INTEGER);
    LLVMValueRef offset = ir_load(g, g->i32, field, 4);
    ir_store(g, LLVMBuildAdd(g->builder, offset, ir_i32(g, is_sse ? 16 : 8), ""), field, 4);
    LLVMValueRef area = ir_load(g, g->ptr, advance(g, list, SAVE_AREA), 8);
    return emit_byte_offset(g, area, LLVMBuildZExt(g->builder, offset, g->i64, ""));
}

// The parts of one that takes two registers may lie apart, and are then joined in a slot.
static LLVMValueRef take_from_registers(Codegen *g, LLVMValueRef list, const Type *type,
                                        const Classes *classes) {
    if (type_size(type) <= 8 || classes->parts[1].class == CLASS_SSE_UPPER) {
        if (classes->parts[0].class != CLASS_NONE) return take_register(g, list, classes->sse_count);
    }
    LLVMValueRef slot = ir_alloca(g, LLVMArrayType2(g->i64, 2), 16);
    for (uint64_t i = 0; i < 2; i++) {
        if (classes->parts[i].class == CLASS_NONE) continue;
        LLVMValueRef saved = take_register(g, list, classes->parts[i].class == CLASS_SSE);
        ir_store(g, ir_load(g, g->i64, saved, 8), advance(g, slot, 8 * i), 8);
    }
    return slot;
}

static LLVMValueRef next_address(Codegen *g, LLVMValueRef list, const Type *type) {
    Classes classes = x86_64_classes(type);
    if (classes.is_in_memory) return take_from_stack(g, list, type);
    LLVMBasicBlockRef in_registers = block_create(g);
    LLVMBasicBlockRef on_stack = block_create(g);
    Merge merge = {.block = block_create(g)};
    LLVMValueRef has_integers = has_room(g, list, NEXT_INTEGER, 8 * classes.integer_count, INTEGERS_END);
    LLVMValueRef has_sse = has_room(g, list, NEXT_SSE, 16 * classes.sse_count, SSE_END);
    emit_branch_on(g, LLVMBuildAnd(g->builder, has_integers, has_sse, ""), in_registers, on_stack);
    block_enter(g, in_registers);
    merge_add(g, &merge, take_from_registers(g, list, type, &classes));
    block_enter(g, on_stack);
    merge_add(g, &merge, take_from_stack(g, list, type));
    return merge_finish(g, &merge, g->ptr);
}

Place x86_64_next_argument(Codegen *g, LLVMValueRef list, Type *type) {
    bool is_indirect = x86_64_is_indirect(type);
    LLVMValueRef address = next_address(g, list, is_indirect ? codegen_basic_type(g, TYPE_NULLPTR) : type);
    Place place = place_at(is_indirect ? ir_load(g, g->ptr, address, 8) : address, type->unqualified);
    place.may_alias = true;
    return place;
}
