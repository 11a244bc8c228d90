// Conversions between scalar and vector types.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/expr/expr.h"

static const Type *lane_type(const Type *type) { return type->kind == TYPE_VECTOR ? type->base : type; }

static LLVMValueRef complex_part(Codegen *g, LLVMValueRef value, unsigned index) {
    return LLVMBuildExtractValue(g->builder, value, index, "");
}

static LLVMValueRef emit_truth(Codegen *g, LLVMValueRef value, const Type *from) {
    LLVMValueRef zero = LLVMConstNull(LLVMTypeOf(value));
    if (from->kind == TYPE_MEMBER_POINTER) return emit_member_pointer_test(g, value, from);
    if (from->kind == TYPE_NULLPTR) return LLVMConstNull(g->i1);
    if (from->kind == TYPE_COMPLEX) {
        LLVMValueRef real = emit_truth(g, complex_part(g, value, 0), from->base);
        return LLVMBuildOr(g->builder, real, emit_truth(g, complex_part(g, value, 1), from->base), "");
    }
    if (type_is_floating(from))
        return ir_with_float_flags(g, LLVMBuildFCmp(g->builder, LLVMRealUNE, value, zero, ""));
    return LLVMBuildICmp(g->builder, LLVMIntNE, value, zero, "");
}

static LLVMValueRef convert_to_complex(Codegen *g, LLVMValueRef value, Type *from, Type *to) {
    LLVMTypeRef type = llvm_value_type(g, to);
    if (from->kind != TYPE_COMPLEX)
        return emit_pair(g, type, emit_convert(g, value, from, to->base),
                         LLVMConstNull(llvm_value_type(g, to->base)));
    LLVMValueRef real = emit_convert(g, complex_part(g, value, 0), from->base, to->base);
    return emit_pair(g, type, real, emit_convert(g, complex_part(g, value, 1), from->base, to->base));
}

static LLVMValueRef convert_floating(Codegen *g, LLVMValueRef value, const Type *from, const Type *to,
                                     LLVMTypeRef type) {
    if (LLVMTypeOf(value) == type) return value;
    return LLVMBuildCast(g->builder, type_rank(from) < type_rank(to) ? LLVMFPExt : LLVMFPTrunc, value, type,
                         "");
}

// In a kernel it is never folded here: each device gives it the meaning of PTX's `cvt`.
static LLVMValueRef convert_to_integer(Codegen *g, LLVMValueRef value, const Type *to, LLVMTypeRef type) {
    bool is_signed = type_is_signed(to);
    if (!g->target->is_device || !g->unit->semantics.defines_conversions ||
        LLVMGetTypeKind(type) != LLVMIntegerTypeKind)
        return LLVMBuildCast(g->builder, is_signed ? LLVMFPToSI : LLVMFPToUI, value, type, "");
    LLVMTypeRef overloads[] = {type, LLVMTypeOf(value)};
    return ir_intrinsic_over(g, is_signed ? "llvm.fptosi.sat" : "llvm.fptoui.sat", overloads, 2, &value, 1);
}

static LLVMValueRef convert_number(Codegen *g, LLVMValueRef value, const Type *from, const Type *to,
                                   LLVMTypeRef type) {
    if (type_is_floating(from))
        return type_is_floating(to) ? convert_floating(g, value, from, to, type)
                                    : convert_to_integer(g, value, to, type);
    bool is_signed = type_is_signed(from);
    if (type_is_floating(to))
        return LLVMBuildCast(g->builder, is_signed ? LLVMSIToFP : LLVMUIToFP, value, type, "");
    return LLVMBuildIntCast2(g->builder, value, type, is_signed, "");
}

LLVMValueRef emit_convert(Codegen *g, LLVMValueRef value, Type *from, Type *to) {
    if (to->kind == TYPE_VOID) return NULL;
    if (from->unqualified == to->unqualified) return value;
    LLVMTypeRef type = llvm_value_type(g, to);
    if (type == g->i1) return LLVMTypeOf(value) == type ? value : emit_truth(g, value, from);
    if (to->kind == TYPE_MEMBER_POINTER)
        return from->kind == TYPE_MEMBER_POINTER ? value : member_pointer_null(g, to);
    if (to->kind == TYPE_COMPLEX) return convert_to_complex(g, value, from, to);
    if (from->kind == TYPE_COMPLEX) return emit_convert(g, complex_part(g, value, 0), from->base, to);
    if (to->kind == TYPE_VECTOR && from->kind != TYPE_VECTOR)
        return emit_splat(g, emit_convert(g, value, from, to->base), (unsigned)to->count);
    if (from->kind == TYPE_NULLPTR) return LLVMConstNull(type);
    if (LLVMTypeOf(value) == g->ptr)
        return type == g->ptr ? value : LLVMBuildPtrToInt(g->builder, value, type, "");
    if (type == g->ptr)
        return LLVMBuildIntToPtr(g->builder, convert_number(g, value, from, to, g->i64), type, "");
    return convert_number(g, value, lane_type(from), lane_type(to), type);
}

// Whether LLVM's own cast keeps every byte where it is.
static bool is_plain_bits(const Type *type) {
    if (type->kind == TYPE_VECTOR) return type_size(type) == type_size(type->base) * (uint64_t)type->count;
    return type->kind != TYPE_BOOL && type->kind != TYPE_LONG_DOUBLE &&
           (type_is_integer(type) || type_is_floating(type));
}

LLVMValueRef emit_bit_cast(Codegen *g, const Expr *expr, const Place *destination) {
    if (is_plain_bits(expr->type) && is_plain_bits(expr->left->type))
        return LLVMBuildBitCast(g->builder, emit_value(g, expr->left), llvm_value_type(g, expr->type), "");
    Place source = place_temporary(g, expr->left->type);
    source.may_alias = true;
    emit_initialize(g, source, expr->left);
    source.type = expr->type;
    if (!destination) return emit_load(g, source);
    emit_copy(g, *destination, source);
    return NULL;
}
