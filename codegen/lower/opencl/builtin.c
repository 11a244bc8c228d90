// Hands a call of a builtin to its family.
#include "codegen/lower/opencl/build.h"

// Each family runs from its first operation to the next one's.
static const struct {
    OpenclOperation first;
    FamilyEmitter *emit;
} families[] = {
    {OP_LIBRARY, opencl_emit_math},       {OP_CROSS, opencl_emit_geometric},
    {OP_ABS, opencl_emit_integer},        {OP_COMPARE, opencl_emit_relational},
    {OP_CONVERT, opencl_emit_conversion}, {OP_WORK_DIMENSIONS, opencl_emit_work_item},
    {OP_BARRIER, opencl_emit_work_group}, {OP_SUB_GROUP_SIZE, opencl_emit_sub_group},
    {OP_BALLOT_MASK, opencl_emit_ballot}, {OP_ACTIVE_ELECT, opencl_emit_non_uniform},
    {OP_FENCE, opencl_emit_atomic},       {OP_READ_IMAGE, opencl_emit_image},
};

static bool has_signed_elements(const Type *type) {
    return type_is_signed(element_of(type->kind == TYPE_POINTER ? type->base : type));
}

LLVMValueRef emit_opencl_builtin(Codegen *g, const Expr *expr) {
    const OpenclOverload *overload = opencl_called_overload(expr);
    bool has_result = expr->type->kind != TYPE_VOID;
    BuiltinCall call = {.g = g,
                        .overload = overload,
                        .operation = overload->row->operation,
                        .detail = overload->row->detail,
                        .result = has_result ? llvm_value_type(g, expr->type) : g->void_type,
                        .types = overload->type->list.items};
    list_each(argument, expr->arguments) call.arguments[call.count++] = emit_value(g, argument);
    if (!g->frame->is_reachable) return has_result ? LLVMGetPoison(call.result) : NULL;
    call.is_signed = call.count && has_signed_elements(call.types[0]);
    size_t family = ARRAY_LENGTH(families) - 1;
    while (families[family].first > call.operation) family--;
    LLVMValueRef value = families[family].emit(&call);
    return has_result ? value : NULL;
}
