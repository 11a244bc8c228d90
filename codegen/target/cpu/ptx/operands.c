// The types, modifiers and operands of a PTX instruction. Whatever doesn't fit fails the instruction, and
// gives a harmless value, so that translators needn't check.
#include "codegen/target/cpu/ptx/ptx.h"

#include <string.h>

// No instruction here has packed integers or tf32.
const Format *ptx_type(const char *name) {
    const Format *format = format_named(name);
    return format && (format->kind == 'f' ? strcmp(name, "tf32") != 0 : format->lanes == 1) ? format : NULL;
}

LLVMTypeRef ptx_integer_type(PtxInstruction *in, unsigned width) {
    return LLVMIntTypeInContext(in->g->context, width);
}

bool ptx_take(PtxInstruction *in, const char *modifier) {
    for (uint32_t i = 0; i < in->modifiers.count; i++) {
        if (strcmp(in->modifiers.items[i], modifier) != 0) continue;
        in->modifiers.count--;
        memmove(&in->modifiers.items[i], &in->modifiers.items[i + 1],
                (in->modifiers.count - i) * sizeof(char *));
        return true;
    }
    return false;
}

int ptx_take_any(PtxInstruction *in, const char *const *modifiers) {
    for (int i = 0; modifiers[i]; i++)
        if (ptx_take(in, modifiers[i])) return i;
    return -1;
}

void ptx_ignore(PtxInstruction *in, const char *const *modifiers) {
    for (; *modifiers; modifiers++) ptx_take(in, *modifiers);
}

const PtxOperand *ptx_operand(PtxInstruction *in, unsigned position) {
    static const PtxOperand missing = {.kind = PTX_NOTHING};
    return position < in->operands.count ? &in->operands.items[position] : &missing;
}

static LLVMValueRef read_number(PtxInstruction *in, const PtxOperand *operand, const Format *type) {
    LLVMTypeRef bits = ptx_integer_type(in, type->width * type->lanes);
    if (operand->kind == PTX_INTEGER && type->kind == 'p')
        return LLVMConstInt(bits, operand->integer != 0, false);
    if (operand->kind == PTX_INTEGER && type->kind != 'f')
        return LLVMBuildTrunc(in->builder, ir_i64(in->g, operand->integer), bits, "");
    if (type->width < 32) return NULL;
    LLVMContextRef context = in->g->context;
    LLVMTypeRef real = type->width == 32 ? LLVMFloatTypeInContext(context) : LLVMDoubleTypeInContext(context);
    return LLVMConstBitCast(
        LLVMConstReal(real, operand->kind == PTX_REAL ? operand->real : (double)operand->integer), bits);
}

// `{a, b}` packs its parts, the first lowest.
static LLVMValueRef read_packed(PtxInstruction *in, const PtxOperand *operand, Format part_type) {
    unsigned part_width = part_type.width * part_type.lanes, width = part_width * operand->parts.count;
    if (!width) return NULL;
    LLVMValueRef whole = LLVMConstNull(ptx_integer_type(in, width));
    list_each(part, operand->parts) {
        LLVMValueRef bits =
            LLVMBuildZExt(in->builder, ptx_read(in, &part, &part_type), LLVMTypeOf(whole), "");
        bits = LLVMBuildShl(in->builder, bits, ir_constant_like(whole, (int64_t)part_index * part_width), "");
        whole = LLVMBuildOr(in->builder, whole, bits, "");
    }
    return whole;
}

LLVMValueRef ptx_read(PtxInstruction *in, const PtxOperand *operand, const Format *type) {
    unsigned width = type->width * type->lanes;
    LLVMValueRef bits = NULL;
    switch (operand->kind) {
    case PTX_REGISTER:
        bits = ir_load(in->g, ptx_slot_type(in->g, operand->width), operand->slot, 8);
        // An immediate from C may be narrower than the instruction, and is then an int.
        if (operand->width == 32 && width == 64) bits = LLVMBuildTrunc(in->builder, bits, in->g->i32, "");
        bits = LLVMBuildIntCast2(in->builder, bits, ptx_integer_type(in, width), true, "");
        break;
    case PTX_INTEGER:
    case PTX_REAL: bits = read_number(in, operand, type); break;
    case PTX_NAME: bits = ptx_special_register(in->g, operand->name + (operand->name[0] == '%')); break;
    case PTX_VECTOR:
        bits = read_packed(in, operand,
                           (Format){.kind = 'b', .width = width / operand->parts.count, .lanes = 1});
        break;
    default: break;
    }
    in->has_failed |= !bits || operand->selector;
    bits = LLVMBuildIntCast2(in->builder, bits ? bits : ir_i64(in->g, 0), ptx_integer_type(in, width), false,
                             "");
    return operand->is_negated ? LLVMBuildNot(in->builder, bits, "") : bits;
}

LLVMValueRef ptx_read_several(PtxInstruction *in, const PtxOperand *operand, unsigned count) {
    return count > 1 ? read_packed(in, operand, *in->type) : ptx_read(in, operand, in->type);
}

LLVMValueRef ptx_source(PtxInstruction *in, unsigned position) {
    return ptx_read(in, ptx_operand(in, position), in->type);
}

LLVMValueRef ptx_word(PtxInstruction *in, unsigned position) {
    return ptx_read(in, ptx_operand(in, position), ptx_type("u32"));
}

LLVMValueRef ptx_predicate(PtxInstruction *in, unsigned position) {
    return ptx_read(in, ptx_operand(in, position), ptx_type("pred"));
}

static void write_unpacked(PtxInstruction *in, const PtxOperand *operand, LLVMValueRef bits) {
    unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(bits)) / operand->parts.count;
    in->has_failed |= !width;
    list_each(part, operand->parts) {
        if (!width) break;
        LLVMValueRef moved =
            LLVMBuildLShr(in->builder, bits, ir_constant_like(bits, (int64_t)part_index * width), "");
        ptx_write(in, &part, LLVMBuildTrunc(in->builder, moved, ptx_integer_type(in, width), ""));
    }
}

void ptx_write(PtxInstruction *in, const PtxOperand *operand, LLVMValueRef bits) {
    bool is_signed = in->type && in->type->kind == 's' && LLVMTypeOf(bits) != in->g->i1;
    in->has_failed |= operand->selector != NULL;
    if (operand->kind == PTX_REGISTER)
        ir_store(in->g,
                 LLVMBuildIntCast2(in->builder, bits, ptx_slot_type(in->g, operand->width), is_signed, ""),
                 operand->slot, 8);
    else if (operand->kind == PTX_VECTOR)
        write_unpacked(in, operand, bits);
    else
        in->has_failed |= operand->kind != PTX_NOTHING;
}

void ptx_result(PtxInstruction *in, LLVMValueRef bits) { ptx_write(in, ptx_operand(in, 0), bits); }

void ptx_result_pair(PtxInstruction *in, LLVMValueRef first, LLVMValueRef second) {
    const PtxOperand *result = ptx_operand(in, 0);
    bool is_pair = result->kind == PTX_PAIR;
    ptx_write(in, is_pair ? &result->parts.items[0] : result, first);
    if (is_pair) ptx_write(in, &result->parts.items[1], second);
}

DeviceOperation ptx_operation(PtxInstruction *in, OperationCode code) {
    DeviceOperation operation = {
        .code = code, .format = in->type, .source = in->types[1], .ordering = {ORDER_RELAXED, ATOMIC_DEVICE}};
    const char *const *variants = operation_rows[code].variants;
    int variant = variants ? ptx_take_any(in, variants) : 0;
    in->has_failed |= variant < 0;
    operation.variant = variant < 0 ? 0 : (unsigned)variant;
    for (uint32_t i = in->modifiers.count; i-- > 0;)
        if (operation_take_modifier(&operation, in->modifiers.items[i])) ptx_take(in, in->modifiers.items[i]);
    return operation;
}

// An integer takes the size of its parameter, so a predicate may stand for a word.
LLVMValueRef ptx_operate(PtxInstruction *in, DeviceOperation operation, LLVMValueRef *operands,
                         unsigned count) {
    LLVMTypeRef type = operation_type(in->g, &operation), parameters[4];
    in->has_failed |= !type;
    if (in->has_failed) return ir_i32(in->g, 0);
    LLVMGetParamTypes(type, parameters);
    for (unsigned i = 0; i < count; i++)
        if (LLVMGetTypeKind(parameters[i]) == LLVMIntegerTypeKind)
            operands[i] = LLVMBuildIntCast2(in->builder, operands[i], parameters[i], false, "");
    LLVMValueRef result = operation_call(in->g, operation, operands, count);
    if (ir_is_type(result, LLVMFloatTypeKind)) return LLVMBuildBitCast(in->builder, result, in->g->i32, "");
    return ir_is_type(result, LLVMDoubleTypeKind) ? LLVMBuildBitCast(in->builder, result, in->g->i64, "")
                                                  : result;
}

void ptx_translate_plainly(PtxInstruction *in) {
    const char *signature = operation_rows[in->code].signature;
    unsigned count = (unsigned)strlen(signature) - 1;
    LLVMValueRef operands[3];
    for (unsigned i = 0; i < count; i++) operands[i] = ptx_source(in, i + 1);
    in->has_failed |= in->operands.count != count + 1;
    ptx_result(in, ptx_operate(in, ptx_operation(in, in->code), operands, count));
}
