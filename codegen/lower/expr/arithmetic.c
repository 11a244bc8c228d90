// The operators, on integers, floating numbers, pointers and vectors.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/expr/expr.h"

typedef struct Instructions {
    LLVMOpcode for_signed;
    LLVMOpcode for_unsigned;
    LLVMOpcode for_floating;
} Instructions;

static bool overflow_wraps(const Codegen *g) {
    return g->options->wrapping_overflow || g->unit->restraints & RESTRAIN_OVERFLOW;
}

// NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): zero is for an operator that has none
static const Instructions instructions[TOKEN_KIND_COUNT] = {
    [TOKEN_PLUS] = {LLVMAdd, LLVMAdd, LLVMFAdd}, [TOKEN_MINUS] = {LLVMSub, LLVMSub, LLVMFSub},
    [TOKEN_STAR] = {LLVMMul, LLVMMul, LLVMFMul}, [TOKEN_SLASH] = {LLVMSDiv, LLVMUDiv, LLVMFDiv},
    [TOKEN_PERCENT] = {LLVMSRem, LLVMURem, 0},   [TOKEN_AMPERSAND] = {LLVMAnd, LLVMAnd, 0},
    [TOKEN_BAR] = {LLVMOr, LLVMOr, 0},           [TOKEN_CARET] = {LLVMXor, LLVMXor, 0},
    [TOKEN_SHIFT_LEFT] = {LLVMShl, LLVMShl, 0},  [TOKEN_SHIFT_RIGHT] = {LLVMAShr, LLVMLShr, 0},
};

typedef struct Predicates {
    LLVMIntPredicate for_signed;
    LLVMIntPredicate for_unsigned;
    LLVMRealPredicate for_floating;
} Predicates;

// NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): zero is for an operator that has none
static const Predicates predicates[TOKEN_KIND_COUNT] = {
    [TOKEN_EQUAL] = {LLVMIntEQ, LLVMIntEQ, LLVMRealOEQ},
    [TOKEN_NOT_EQUAL] = {LLVMIntNE, LLVMIntNE, LLVMRealUNE},
    [TOKEN_LESS] = {LLVMIntSLT, LLVMIntULT, LLVMRealOLT},
    [TOKEN_GREATER] = {LLVMIntSGT, LLVMIntUGT, LLVMRealOGT},
    [TOKEN_LESS_EQUAL] = {LLVMIntSLE, LLVMIntULE, LLVMRealOLE},
    [TOKEN_GREATER_EQUAL] = {LLVMIntSGE, LLVMIntUGE, LLVMRealOGE},
};

static Type *lane_type(Type *type) { return type->kind == TYPE_VECTOR ? type->base : type; }

static LLVMValueRef emit_comparison(Codegen *g, const Operation *operation) {
    const Predicates *predicate = &predicates[operation->op];
    const Type *lane = lane_type(operation->type);
    LLVMValueRef result;
    if (type_is_method_pointer(lane)) {
        result = emit_method_pointers_equal(g, operation->left, operation->right);
        return operation->op == TOKEN_EQUAL ? result : LLVMBuildNot(g->builder, result, "");
    }
    if (type_is_floating(lane)) {
        result = LLVMBuildFCmp(g->builder, predicate->for_floating, operation->left, operation->right, "");
        ir_with_float_flags(g, result);
    } else {
        bool is_signed = type_is_integral(lane) && type_is_signed(lane);
        result = LLVMBuildICmp(g->builder, is_signed ? predicate->for_signed : predicate->for_unsigned,
                               operation->left, operation->right, "");
    }
    if (operation->type->kind != TYPE_VECTOR) return result;
    return LLVMBuildSExt(g->builder, result, llvm_value_type(g, operation->result_type), "");
}

static LLVMValueRef emit_pointer_difference(Codegen *g, const Operation *operation) {
    LLVMValueRef left = LLVMBuildPtrToInt(g->builder, operation->left, g->i64, "");
    LLVMValueRef bytes =
        LLVMBuildSub(g->builder, left, LLVMBuildPtrToInt(g->builder, operation->right, g->i64, ""), "");
    LLVMValueRef size = emit_size_of(g, operation->type->base);
    if (LLVMIsAConstantInt(size) && LLVMConstIntGetZExtValue(size) <= 1) return bytes;
    return LLVMBuildExactSDiv(g->builder, bytes, size, "");
}

static LLVMValueRef emit_pointer_step(Codegen *g, const Operation *operation) {
    const Type *pointee = operation->type->base;
    LLVMValueRef index =
        emit_convert(g, operation->right, operation->right_type, codegen_basic_type(g, TYPE_LONG));
    if (operation->op == TOKEN_MINUS) index = LLVMBuildNeg(g->builder, index, "");
    LLVMTypeRef stride = g->i8;
    if (type_is_variable_length(pointee))
        index = LLVMBuildMul(g->builder, index, emit_size_of(g, pointee), "");
    else if (pointee->kind == TYPE_LONG_DOUBLE)
        stride = LLVMArrayType2(g->i8, type_size(pointee));
    else
        stride = llvm_memory_type(g, pointee);
    bool may_wrap = overflow_wraps(g) || LLVMIsNull(operation->left);
    return LLVMBuildGEPWithNoWrapFlags(g->builder, stride, operation->left, &index, 1, "",
                                       may_wrap ? 0 : LLVMGEPFlagInBounds);
}

static LLVMValueRef constant_like(Codegen *g, Type *type, int64_t value) {
    LLVMValueRef lane = llvm_integer(llvm_value_type(g, lane_type(type)), (Bits)value);
    return type->kind == TYPE_VECTOR ? emit_splat(g, lane, (unsigned)type->count) : lane;
}

static LLVMValueRef shift_amount(Codegen *g, const Operation *operation) {
    Type *type = operation->type;
    LLVMValueRef amount = emit_convert(g, operation->right, operation->right_type, type);
    if (!g->unit->semantics.masks_shift_counts) return amount;
    return LLVMBuildAnd(g->builder, amount,
                        constant_like(g, type, (int64_t)type_size(lane_type(type)) * 8 - 1), "");
}

// A division by zero, or of the least integer by -1, is made one by 1.
static LLVMValueRef harmless_divisor(Codegen *g, const Operation *operation) {
    LLVMBuilderRef builder = g->builder;
    Type *type = operation->type;
    LLVMValueRef divisor = operation->right;
    LLVMValueRef one = constant_like(g, type, 1);
    LLVMValueRef traps = LLVMBuildICmp(builder, LLVMIntEQ, divisor, constant_like(g, type, 0), "");
    if (type_is_signed(lane_type(type))) {
        LLVMValueRef least = LLVMBuildShl(
            builder, one, constant_like(g, type, (int64_t)type_size(lane_type(type)) * 8 - 1), "");
        LLVMValueRef negates = LLVMBuildICmp(builder, LLVMIntEQ, divisor, constant_like(g, type, -1), "");
        if (!LLVMIsNull(negates))
            traps =
                LLVMBuildOr(builder, traps,
                            LLVMBuildAnd(builder, negates,
                                         LLVMBuildICmp(builder, LLVMIntEQ, operation->left, least, ""), ""),
                            "");
    }
    return LLVMBuildSelect(builder, traps, one, divisor, "");
}

// Signed overflow is undefined, but for vectors, whose lanes wrap.
static LLVMValueRef with_overflow_facts(Codegen *g, LLVMValueRef result, const Type *type) {
    if (type->kind != TYPE_VECTOR && type_is_signed(type) && !overflow_wraps(g) && LLVMIsAInstruction(result))
        LLVMSetNSW(result, true);
    return result;
}

static LLVMValueRef emit_integer_operation(Codegen *g, const Operation *operation) {
    const Instructions *choice = &instructions[operation->op];
    LLVMOpcode opcode =
        type_is_signed(lane_type(operation->type)) ? choice->for_signed : choice->for_unsigned;
    LLVMValueRef right = operation->right;
    if (operation->op == TOKEN_SHIFT_LEFT || operation->op == TOKEN_SHIFT_RIGHT)
        right = shift_amount(g, operation);
    if ((operation->op == TOKEN_SLASH || operation->op == TOKEN_PERCENT) && g->target->has_quiet_division)
        right = harmless_divisor(g, operation);
    LLVMValueRef result = LLVMBuildBinOp(g->builder, opcode, operation->left, right, "");
    bool may_overflow = opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul;
    return may_overflow ? with_overflow_facts(g, result, operation->type) : result;
}

LLVMValueRef emit_operation(Codegen *g, const Operation *operation) {
    if (operation->type->kind == TYPE_COMPLEX) return emit_complex_operation(g, operation);
    if (predicates[operation->op].for_signed) return emit_comparison(g, operation);
    if (operation->type->kind == TYPE_POINTER)
        return operation->right_type->kind == TYPE_POINTER ? emit_pointer_difference(g, operation)
                                                           : emit_pointer_step(g, operation);
    if (!type_is_floating(lane_type(operation->type))) return emit_integer_operation(g, operation);
    LLVMOpcode opcode = instructions[operation->op].for_floating;
    return ir_with_float_flags(g, LLVMBuildBinOp(g->builder, opcode, operation->left, operation->right, ""));
}

static LLVMValueRef emit_negation(Codegen *g, LLVMValueRef value, Type *type) {
    if (type_is_floating(lane_type(type)))
        return ir_with_float_flags(g, LLVMBuildFNeg(g->builder, value, ""));
    return with_overflow_facts(g, LLVMBuildNeg(g->builder, value, ""), type);
}

LLVMValueRef emit_unary(Codegen *g, const Expr *expr) {
    Type *type = expr->left->type;
    LLVMValueRef value = emit_value(g, expr->left);
    if (type->kind == TYPE_COMPLEX) {
        LLVMValueRef real = LLVMBuildExtractValue(g->builder, value, 0, "");
        if (expr->op == TOKEN_MINUS) real = emit_negation(g, real, type->base);
        LLVMValueRef imaginary =
            emit_negation(g, LLVMBuildExtractValue(g->builder, value, 1, ""), type->base);
        return emit_pair(g, LLVMTypeOf(value), real, imaginary);
    }
    if (expr->op == TOKEN_MINUS) return emit_negation(g, value, type);
    if (expr->op == TOKEN_NOT && type->kind == TYPE_VECTOR)
        return emit_comparison(
            g, &(Operation){TOKEN_EQUAL, type, type, expr->type, value, LLVMConstNull(LLVMTypeOf(value))});
    return LLVMBuildNot(g->builder, value, "");
}
