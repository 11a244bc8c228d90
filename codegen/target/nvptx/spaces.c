// Addresses of shared, local and constant memory have 32 bits, and LLVM moves the work on generic pointers
// into those spaces. That holds only for a pointer that lies within its space, which these steps see to.
#include "codegen/target/nvptx/nvptx.h"

static bool is_generic(LLVMValueRef value) {
    return ir_is_type(value, LLVMPointerTypeKind) && !LLVMGetPointerAddressSpace(LLVMTypeOf(value));
}

static bool is_short(Codegen *g, LLVMValueRef pointer) { return ir_size_of(g, LLVMTypeOf(pointer)) == 4; }

static LLVMOpcode opcode_of(LLVMValueRef value) {
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

// Whether it is sure that LLVM will find the pointer in no short space.
static bool stays_long(Codegen *g, LLVMValueRef pointer, Map *seen) {
    if (!ir_is_type(pointer, LLVMPointerTypeKind) || !set_add(g, seen, pointer)) return true;
    if (is_short(g, pointer)) return false;
    LLVMOpcode opcode = opcode_of(pointer);
    if (opcode == LLVMGetElementPtr || opcode == LLVMAddrSpaceCast || opcode == LLVMPHI ||
        opcode == LLVMSelect) {
        for (int i = 0; i < LLVMGetNumOperands(pointer); i++)
            if (!stays_long(g, LLVMGetOperand(pointer, i), seen)) return false;
        return true;
    }
    if (LLVMIsAArgument(pointer)) return gpu_is_kernel(LLVMGetParamParent(pointer));
    return opcode == LLVMLoad || LLVMIsAConstant(pointer);
}

static bool is_number(LLVMValueRef pointer) {
    return LLVMIsAConstantPointerNull(pointer) ||
           (LLVMIsAConstantExpr(pointer) && LLVMGetConstOpcode(pointer) == LLVMIntToPtr);
}

// Whether it comes only from constants that are in no space, such as null or a literal's address.
static bool lacks_space(Codegen *g, LLVMValueRef pointer, Map *seen) {
    if (!ir_is_type(pointer, LLVMPointerTypeKind) || !set_add(g, seen, pointer)) return true;
    LLVMOpcode opcode = opcode_of(pointer);
    if (opcode != LLVMGetElementPtr && opcode != LLVMPHI && opcode != LLVMSelect)
        return LLVMIsAConstant(pointer) && opcode != LLVMAddrSpaceCast;
    for (int i = 0; i < LLVMGetNumOperands(pointer); i++)
        if (!lacks_space(g, LLVMGetOperand(pointer, i), seen)) return false;
    return true;
}

// LLVM would cast a null into the space of the pointer that it meets, where it could be a variable's address.
// It takes what is computed from such constants to be in that space too, and then crashes.
static bool must_hide(Codegen *g, LLVMValueRef operand, LLVMValueRef user) {
    if (!is_generic(operand)) return false;
    if (LLVMIsAICmpInst(user)) return is_number(operand);
    if (is_number(operand)) return !stays_long(g, user, &(Map){0});
    return lacks_space(g, operand, &(Map){0}) && !lacks_space(g, user, &(Map){0});
}

// LLVM doesn't look through a `freeze`, and drops that afterwards.
static void hide_spaceless(Codegen *g, LLVMValueRef user, Map *frozen) {
    if (!LLVMIsAICmpInst(user) && !LLVMIsAPHINode(user) && !LLVMIsASelectInst(user)) return;
    for (int i = 0; i < LLVMGetNumOperands(user); i++) {
        LLVMValueRef operand = LLVMGetOperand(user, i);
        if (!must_hide(g, operand, user)) continue;
        if (!map_get(frozen, operand)) {
            LLVMValueRef place = LLVMIsAConstant(operand) ? ir_first_instruction(ir_function_of(user))
                                                          : LLVMGetNextInstruction(operand);
            while (LLVMIsAPHINode(place)) place = LLVMGetNextInstruction(place);
            LLVMPositionBuilderBefore(g->builder, place);
            map_put(g->arena, frozen, operand, LLVMBuildFreeze(g->builder, operand, ""));
        }
        LLVMSetOperand(user, i, map_get(frozen, operand));
    }
}

// A partial sum may lie below its space, so only the whole is made generic.
static void offset_before_cast(Codegen *g, LLVMValueRef offset) {
    if (!LLVMIsAGetElementPtrInst(offset) || !is_generic(offset)) return;
    LLVMValueRef cast = LLVMGetOperand(offset, 0);
    if (opcode_of(cast) != LLVMAddrSpaceCast || !is_short(g, LLVMGetOperand(cast, 0))) return;
    unsigned count = LLVMGetNumOperands(offset) - 1;
    LLVMValueRef *indices = arena_array(g->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++) indices[i] = LLVMGetOperand(offset, i + 1);
    LLVMPositionBuilderBefore(g->builder, offset);
    LLVMValueRef within =
        LLVMBuildGEPWithNoWrapFlags(g->builder, LLVMGetGEPSourceElementType(offset), LLVMGetOperand(cast, 0),
                                    indices, count, "", LLVMGEPGetNoWrapFlags(offset));
    ir_replace(offset, LLVMBuildAddrSpaceCast(g->builder, within, g->ptr, ""));
}

void gpu_prepare_spaces(Codegen *g, LLVMValueRef function) {
    Map frozen = {0};
    each_instruction(instruction, function) {
        hide_spaceless(g, instruction, &frozen);
        offset_before_cast(g, instruction);
    }
}

static void copy_parameter(Codegen *g, LLVMValueRef parameter, LLVMTypeRef type, unsigned align) {
    LLVMValueRef copy = LLVMBuildAlloca(g->builder, type, "");
    LLVMSetAlignment(copy, align);
    LLVMReplaceAllUsesWith(parameter, copy);
    for (uint64_t done = 0, size = ir_size_of(g, type), piece = align < 4 ? align : 4; done < size;
         done += piece) {
        while (piece > size - done) piece /= 2;
        LLVMTypeRef word = LLVMIntTypeInContext(g->context, 8 * piece);
        LLVMValueRef value = ir_load(g, word, ir_offset(g, parameter, done), piece);
        LLVMSetVolatile(value, done >= size / 4 * 4); // or the last three bytes would be read as four
        ir_store(g, value, ir_offset(g, copy, done), piece);
    }
}

// The back end gives such a parameter a long address in a short space, and then fails on any use of that but
// a load at a fixed offset. It drops what isn't needed of the copy.
void gpu_copy_parameters(Codegen *g, LLVMValueRef function) {
    for (unsigned i = 0; !gpu_is_kernel(function) && i < LLVMCountParams(function); i++) {
        LLVMAttributeRef by_value = LLVMGetEnumAttributeAtIndex(function, i + 1, ir_attribute_kind("byval"));
        LLVMAttributeRef align = LLVMGetEnumAttributeAtIndex(function, i + 1, ir_attribute_kind("align"));
        if (!by_value) continue;
        LLVMPositionBuilderBefore(g->builder, ir_first_instruction(function));
        copy_parameter(g, LLVMGetParam(function, i), LLVMGetTypeAttributeValue(by_value),
                       align ? (unsigned)LLVMGetEnumAttributeValue(align) : 1);
    }
}
