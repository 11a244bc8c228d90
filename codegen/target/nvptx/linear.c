// The sums are exact modulo the width of an offset, provided that the address isn't poison.
#include "codegen/target/nvptx/linear.h"

#include <llvm-c/Target.h>

enum { DEEPEST_SUM = 8 };

static bool is_same_factor(Factor a, Factor b) { return a.value == b.value && a.widening == b.widening; }

static unsigned position_of(const LinearAddress *address, const Summand *wanted) {
    unsigned i = 0;
    for (const Summand *own = address->summands; i < address->count; i++, own++) {
        if (is_same_factor(own->first, wanted->first) && is_same_factor(own->second, wanted->second)) break;
        if (is_same_factor(own->first, wanted->second) && is_same_factor(own->second, wanted->first)) break;
    }
    return i;
}

static void add_summand(LinearAddress *address, Summand summand) {
    unsigned position = position_of(address, &summand);
    if (position < address->count)
        address->summands[position].scale += summand.scale;
    else if (position < MOST_SUMMANDS)
        address->summands[address->count++] = summand;
    else
        address->base = NULL;
}

static unsigned width_of(LLVMValueRef value) { return LLVMGetIntTypeWidth(LLVMTypeOf(value)); }

static bool is_number(LLVMValueRef value) { return LLVMIsAConstantInt(value) && width_of(value) <= 64; }

static uint64_t number_of(Factor factor) {
    return factor.widening == WIDEN_UNSIGNED ? LLVMConstIntGetZExtValue(factor.value)
                                             : (uint64_t)LLVMConstIntGetSExtValue(factor.value);
}

static Factor operand_of(Factor factor, unsigned index) {
    return (Factor){.value = LLVMGetOperand(factor.value, index), .widening = factor.widening};
}

static Factor without_casts(const LinearAddress *address, Factor factor) {
    if (LLVMIsATruncInst(factor.value) && !factor.widening)
        return without_casts(address, operand_of(factor, 0));
    bool is_signed = LLVMIsASExtInst(factor.value);
    if (is_signed ? factor.widening == WIDEN_UNSIGNED : !LLVMIsAZExtInst(factor.value)) return factor;
    is_signed = is_signed || (LLVMGetNNeg(factor.value) && factor.widening != WIDEN_UNSIGNED);
    Factor inner = operand_of(factor, 0);
    inner.is_non_negative = LLVMIsAZExtInst(factor.value) && LLVMGetNNeg(factor.value);
    if (width_of(inner.value) < LLVMGetIntTypeWidth(address->offset_type))
        inner.widening = is_signed ? WIDEN_SIGNED : WIDEN_UNSIGNED;
    return without_casts(address, inner);
}

// Had it overflowed, it would be negative.
static bool adds_within_range(Factor factor) {
    Factor right = operand_of(factor, 1);
    return factor.is_non_negative && LLVMGetInstructionOpcode(factor.value) == LLVMAdd &&
           is_number(right.value) && (int64_t)number_of(right) >= 0;
}

// The operation, if it gives the same when its operands are widened first. Otherwise 0.
static LLVMOpcode distributive_opcode(Factor factor) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(factor.value);
    if (opcode == LLVMOr) return LLVMGetIsDisjoint(factor.value) ? LLVMAdd : 0;
    if (opcode != LLVMAdd && opcode != LLVMSub && opcode != LLVMMul && opcode != LLVMShl) return 0;
    if (factor.widening == WIDEN_SIGNED && !LLVMGetNSW(factor.value) && !adds_within_range(factor)) return 0;
    return factor.widening == WIDEN_UNSIGNED && !LLVMGetNUW(factor.value) ? 0 : opcode;
}

static void add_value(LinearAddress *address, Factor factor, uint64_t scale, int depth);

// (row + 8) * stride is a step away from row * stride, however the sum is grouped.
static void add_product(LinearAddress *address, Factor left, Factor right, uint64_t scale, int depth) {
    Factor factors[] = {without_casts(address, left), without_casts(address, right)};
    for (int i = 0; i < 2; i++) {
        Factor own = factors[i], other = factors[1 - i];
        if (is_number(own.value)) {
            add_value(address, other, scale * number_of(own), depth);
            return;
        }
        if (depth < DEEPEST_SUM && address->base && distributive_opcode(own) == LLVMAdd) {
            add_product(address, operand_of(own, 0), other, scale, depth + 1);
            add_product(address, operand_of(own, 1), other, scale, depth + 1);
            return;
        }
    }
    add_summand(address, (Summand){factors[0], factors[1], scale});
}

static void add_value(LinearAddress *address, Factor factor, uint64_t scale, int depth) {
    factor = without_casts(address, factor);
    LLVMOpcode opcode = depth++ < DEEPEST_SUM && address->base ? distributive_opcode(factor) : 0;
    Factor right = opcode ? operand_of(factor, 1) : factor;
    if (is_number(factor.value)) {
        address->constant += scale * number_of(factor);
    } else if (opcode == LLVMAdd || opcode == LLVMSub) {
        add_value(address, operand_of(factor, 0), scale, depth);
        add_value(address, right, opcode == LLVMAdd ? scale : -scale, depth);
    } else if (opcode == LLVMShl && is_number(right.value) && number_of(right) < 64) {
        add_value(address, operand_of(factor, 0), scale << number_of(right), depth);
    } else if (opcode == LLVMMul) {
        add_product(address, operand_of(factor, 0), right, scale, depth);
    } else {
        add_summand(address, (Summand){.first = factor, .scale = scale});
    }
}

static void add_indices(Codegen *g, LinearAddress *address, LLVMValueRef pointer) {
    LLVMTypeRef type = LLVMGetGEPSourceElementType(pointer);
    for (int i = 1; i < LLVMGetNumOperands(pointer); i++) {
        LLVMValueRef index = LLVMGetOperand(pointer, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            unsigned field = (unsigned)LLVMConstIntGetZExtValue(index);
            address->constant += LLVMOffsetOfElement(LLVMGetModuleDataLayout(g->module), type, field);
            type = LLVMStructGetTypeAtIndex(type, field);
            continue;
        }
        if (i > 1) type = LLVMGetElementType(type);
        bool is_narrow = width_of(index) < LLVMGetIntTypeWidth(address->offset_type);
        add_value(address, (Factor){.value = index, .widening = is_narrow ? WIDEN_SIGNED : WIDEN_NOT},
                  ir_size_of(g, type), 0);
    }
}

static bool is_offset(LLVMValueRef pointer) {
    return LLVMIsAGetElementPtrInst(pointer) ||
           (LLVMIsAConstantExpr(pointer) && LLVMGetConstOpcode(pointer) == LLVMGetElementPtr);
}

// Global memory has the same offsets as generic memory.
static LLVMValueRef without_long_cast(Codegen *g, LLVMValueRef pointer) {
    LLVMValueRef source = LLVMIsAAddrSpaceCastInst(pointer) ? LLVMGetOperand(pointer, 0) : NULL;
    bool is_long =
        source && ir_size_of(g, LLVMTypeOf(source)) == 8 && ir_size_of(g, LLVMTypeOf(pointer)) == 8;
    return is_long ? without_long_cast(g, source) : pointer;
}

LinearAddress linear_address(Codegen *g, LLVMValueRef pointer) {
    LinearAddress address = {.base = pointer,
                             .offset_type = ir_size_of(g, LLVMTypeOf(pointer)) == 4 ? g->i32 : g->i64};
    if (LLVMTypeOf(pointer) == address.offset_type) {
        address.base = LLVMConstNull(address.offset_type);
        add_value(&address, (Factor){.value = pointer}, 1, 0);
    }
    for (int depth = 0; depth < DEEPEST_SUM && address.base; depth++) {
        LLVMValueRef offset = address.base = without_long_cast(g, address.base);
        if (!is_offset(offset)) break;
        address.base = LLVMGetOperand(offset, 0);
        add_indices(g, &address, offset);
    }
    return address;
}

uint64_t linear_distance_bits(const LinearAddress *from, const LinearAddress *to) {
    uint64_t bits = to->constant - from->constant;
    for (const Summand *summand = to->summands; summand < to->summands + to->count; summand++) {
        unsigned position = position_of(from, summand);
        bits |= summand->scale - (position < from->count ? from->summands[position].scale : 0);
    }
    for (const Summand *summand = from->summands; summand < from->summands + from->count; summand++)
        if (position_of(to, summand) == to->count) bits |= summand->scale;
    return bits;
}

unsigned linear_difference(const LinearAddress *from, const LinearAddress *to, Summand *step) {
    unsigned differences = 0;
    for (unsigned i = 0; i < to->count && differences < 2; i++) {
        Summand summand = to->summands[i];
        unsigned position = position_of(from, &summand);
        if (position < from->count) summand.scale -= from->summands[position].scale;
        if (summand.scale) *step = summand, differences++;
    }
    for (unsigned i = 0; i < from->count && differences < 2; i++)
        if (position_of(to, &from->summands[i]) == to->count) return 2;
    return differences;
}
