// LLVM's types for ours.
#include "codegen/lower/lower.h"

bool is_built_in_place(const Type *type) { return type->kind == TYPE_RECORD || type->kind == TYPE_ARRAY; }

Type *codegen_basic_type(Codegen *g, TypeKind kind) { return g->program->types->basic[kind]; }

bool is_demoted_to_double(const Codegen *g, const Type *type) {
    return type->kind == TYPE_LONG_DOUBLE && !target_has(g, CAPABILITY_LONG_DOUBLE);
}

FloatFormat computed_format(const Codegen *g, const Type *type) {
    return is_demoted_to_double(g, type) ? FORMAT_DOUBLE : type_float_format(type);
}

static LLVMTypeRef floating_type(Codegen *g, FloatFormat format) {
    static LLVMTypeRef (*const makers[])(LLVMContextRef) = {[FORMAT_HALF] = LLVMHalfTypeInContext,
                                                            [FORMAT_SINGLE] = LLVMFloatTypeInContext,
                                                            [FORMAT_DOUBLE] = LLVMDoubleTypeInContext,
                                                            [FORMAT_EXTENDED] = LLVMX86FP80TypeInContext,
                                                            [FORMAT_QUAD] = LLVMFP128TypeInContext};
    return makers[format](g->context);
}

static LLVMTypeRef pair_type(Codegen *g, LLVMTypeRef part) {
    return LLVMStructTypeInContext(g->context, (LLVMTypeRef[]){part, part}, 2, false);
}

LLVMTypeRef llvm_value_type(Codegen *g, const Type *type) {
    switch (type->kind) {
    case TYPE_VOID: return g->void_type;
    case TYPE_BOOL: return g->i1;
    case TYPE_HALF:
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
    case TYPE_LONG_DOUBLE:
    case TYPE_FLOAT128: return floating_type(g, computed_format(g, type));
    case TYPE_NULLPTR:
    case TYPE_POINTER:
    case TYPE_LVALUE_REFERENCE:
    case TYPE_RVALUE_REFERENCE: return g->ptr;
    case TYPE_HANDLE: return g->i64;
    case TYPE_MEMBER_POINTER: return type_is_method_pointer(type) ? pair_type(g, g->i64) : g->i64;
    case TYPE_COMPLEX: return pair_type(g, llvm_value_type(g, type->base));
    case TYPE_VECTOR: return LLVMVectorType(llvm_memory_type(g, type->base), (unsigned)type->count);
    case TYPE_ENUM:
        return type->decl->enumeration.underlying ? llvm_value_type(g, type->decl->enumeration.underlying)
                                                  : g->i32;
    default: break;
    }
    if (!type_is_integer(type))
        internal_error(g->unit, g->unit->progress, "a type of kind %d has no values", type->kind);
    return LLVMIntTypeInContext(g->context, (unsigned)type_size(type) * 8);
}

LLVMTypeRef llvm_memory_type(Codegen *g, const Type *type) {
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_FUNCTION: return g->i8;
    case TYPE_RECORD: return LLVMArrayType2(g->i8, type->decl->record->size);
    case TYPE_ARRAY: {
        uint64_t count = type->count < 0 || type->decl ? 0 : (uint64_t)type->count;
        if (is_demoted_to_double(g, type->base)) return LLVMArrayType2(g->i8, count * type_size(type->base));
        return LLVMArrayType2(llvm_memory_type(g, type->base), count);
    }
    default: {
        LLVMTypeRef value_type = llvm_value_type(g, type);
        return value_type == g->i1 ? g->i8 : value_type;
    }
    }
}
