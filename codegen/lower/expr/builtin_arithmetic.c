// The builtins that count bits, detect overflow and classify floating-point numbers.
#include "codegen/lower/expr/builtin.h"

static LLVMValueRef to_int(Codegen *g, LLVMValueRef value) {
    return LLVMBuildIntCast2(g->builder, value, g->i32, false, "");
}

// Zero has as many as its width, as the GPU's instructions say.
static LLVMValueRef count_zeros(Codegen *g, const char *intrinsic, LLVMValueRef value) {
    return to_int(g, ir_intrinsic_on(g, intrinsic, (LLVMValueRef[]){value, LLVMConstNull(g->i1)}, 2));
}

LLVMValueRef emit_bit_builtin(Codegen *g, const Expr *expr, LLVMValueRef *values) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef value = values[0], one = ir_i32(g, 1);
    switch (expr->builtin) {
    case BUILTIN_LEADING_ZEROS: return count_zeros(g, "llvm.ctlz", value);
    case BUILTIN_TRAILING_ZEROS: return count_zeros(g, "llvm.cttz", value);
    case BUILTIN_LEADING_SIGN_BITS: {
        LLVMValueRef is_negative =
            LLVMBuildICmp(builder, LLVMIntSLT, value, LLVMConstNull(LLVMTypeOf(value)), "");
        value = LLVMBuildSelect(builder, is_negative, LLVMBuildNot(builder, value, ""), value, "");
        return LLVMBuildSub(builder, count_zeros(g, "llvm.ctlz", value), one, "");
    }
    case BUILTIN_FIRST_SET: {
        LLVMValueRef position = LLVMBuildAdd(builder, count_zeros(g, "llvm.cttz", value), one, "");
        return LLVMBuildSelect(builder, LLVMBuildIsNull(builder, value, ""), ir_i32(g, 0), position, "");
    }
    case BUILTIN_POPULATION: return to_int(g, ir_intrinsic_on(g, "llvm.ctpop", values, 1));
    case BUILTIN_PARITY:
        return LLVMBuildAnd(builder, to_int(g, ir_intrinsic_on(g, "llvm.ctpop", values, 1)), one, "");
    case BUILTIN_SWAP_BYTES: return ir_intrinsic_on(g, "llvm.bswap", values, 1);
    case BUILTIN_REVERSE_BITS: return ir_intrinsic_on(g, "llvm.bitreverse", values, 1);
    default:
        return ir_intrinsic_on(g, expr->op == TOKEN_SHIFT_LEFT ? "llvm.fshl" : "llvm.fshr",
                               (LLVMValueRef[]){value, value, values[1]}, 3);
    }
}

// The operation is done in a type that holds every value of the three, and the result is then cut to size.
LLVMValueRef emit_overflow_builtin(Codegen *g, const Expr *expr, LLVMValueRef *values) {
    Expr *const *arguments = expr->arguments.items;
    Type *types[] = {arguments[0]->type, arguments[1]->type, arguments[2]->type->base};
    bool is_signed = type_is_signed(types[0]) || type_is_signed(types[1]) || type_is_signed(types[2]);
    unsigned width = 0;
    for (size_t i = 0; i < ARRAY_LENGTH(types); i++) {
        unsigned needed = 8 * (unsigned)type_size(types[i]) + (is_signed && !type_is_signed(types[i]));
        if (needed > width) width = needed;
    }
    LLVMBuilderRef builder = g->builder;
    LLVMTypeRef wide = LLVMIntTypeInContext(g->context, width);
    for (size_t i = 0; i < 2; i++)
        values[i] = LLVMBuildIntCast2(builder, values[i], wide, type_is_signed(types[i]), "");
    const char *operation = expr->op == TOKEN_PLUS ? "add" : expr->op == TOKEN_MINUS ? "sub" : "mul";
    LLVMValueRef pair = ir_intrinsic_on(
        g, arena_format(g->arena, "llvm.%c%s.with.overflow", is_signed ? 's' : 'u', operation), values, 2);
    LLVMValueRef exact = LLVMBuildExtractValue(builder, pair, 0, "");
    LLVMValueRef result = LLVMBuildTruncOrBitCast(builder, exact, llvm_value_type(g, types[2]), "");
    emit_store(g, place_at(values[2], types[2]), result);
    LLVMValueRef kept = LLVMBuildIntCast2(builder, result, wide, type_is_signed(types[2]), "");
    return LLVMBuildOr(builder, LLVMBuildExtractValue(builder, pair, 1, ""),
                       LLVMBuildICmp(builder, LLVMIntNE, kept, exact, ""), "");
}

static LLVMValueRef is_of_class(Codegen *g, LLVMValueRef value, int64_t classes) {
    return ir_intrinsic_on(g, "llvm.is.fpclass", (LLVMValueRef[]){value, ir_i32(g, classes)}, 2);
}

static LLVMValueRef has_sign(Codegen *g, LLVMValueRef value, const Type *type) {
    unsigned width = (unsigned)float_facts[computed_format(g, type)].width;
    LLVMTypeRef integer = LLVMIntTypeInContext(g->context, width);
    return LLVMBuildICmp(g->builder, LLVMIntSLT, LLVMBuildBitCast(g->builder, value, integer, ""),
                         LLVMConstNull(integer), "");
}

static LLVMValueRef emit_classify(Codegen *g, LLVMValueRef *values) {
    static const FloatClass classes[] = {FLOAT_CLASS_NAN, FLOAT_CLASS_INFINITE, FLOAT_CLASS_NORMAL,
                                         FLOAT_CLASS_SUBNORMAL};
    LLVMValueRef result = values[4];
    for (size_t i = 0; i < ARRAY_LENGTH(classes); i++)
        result = LLVMBuildSelect(g->builder, is_of_class(g, values[5], classes[i]), values[i], result, "");
    return result;
}

static LLVMRealPredicate quiet_predicate(TokenKind op) {
    switch (op) {
    case TOKEN_LESS: return LLVMRealOLT;
    case TOKEN_LESS_EQUAL: return LLVMRealOLE;
    case TOKEN_GREATER: return LLVMRealOGT;
    case TOKEN_GREATER_EQUAL: return LLVMRealOGE;
    case TOKEN_NOT_EQUAL: return LLVMRealONE;
    default: return LLVMRealUNO;
    }
}

LLVMValueRef emit_floating_builtin(Codegen *g, const Expr *expr, LLVMValueRef *values) {
    const Type *type = expr->arguments.items[0]->type;
    switch (expr->builtin) {
    case BUILTIN_IS_CLASS: return to_int(g, is_of_class(g, values[0], LLVMConstIntGetSExtValue(values[1])));
    case BUILTIN_CLASSIFY: return emit_classify(g, values);
    case BUILTIN_INFINITY_SIGN: {
        LLVMValueRef sign =
            LLVMBuildSelect(g->builder, has_sign(g, values[0], type), ir_i32(g, -1), ir_i32(g, 1), "");
        return LLVMBuildSelect(g->builder, is_of_class(g, values[0], FLOAT_CLASS_INFINITE), sign,
                               ir_i32(g, 0), "");
    }
    case BUILTIN_SIGN_BIT: return to_int(g, has_sign(g, values[0], type));
    case BUILTIN_QUIET_COMPARE:
        return to_int(g, LLVMBuildFCmp(g->builder, quiet_predicate(expr->op), values[0], values[1], ""));
    default:
        return ir_intrinsic_over(g, "llvm.powi", (LLVMTypeRef[]){LLVMTypeOf(values[0]), g->i32}, 2, values,
                                 2);
    }
}
