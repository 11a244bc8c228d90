// The functions that stand for operations, and the lowering of their calls.
#include "codegen/lower/operation/operation.h"

#define SYMBOL_PREFIX "device."

// The `memory` attribute has a read bit and a write bit for each kind, and this kind is the second.
enum { ONLY_INACCESSIBLE_MEMORY = 3 << 2 };

typedef struct Declared {
    DeviceOperation operation;
    LLVMValueRef function;
    const char *unavailable; // its symbol, if the architecture lacks it
} Declared;

typedef struct Operations {
    LIST(Declared *) all;
    Map by_function;
} Operations;

static Operations *operations_of(Codegen *g) {
    if (!g->operations) g->operations = arena_new(g->arena, Operations);
    return g->operations;
}

static void declare(Codegen *g, LLVMValueRef function, DeviceOperation operation) {
    Declared *declared = arena_new(g->arena, Declared);
    *declared = (Declared){.operation = operation, .function = function};
    list_push(g->arena, &operations_of(g)->all, declared);
    map_put(g->arena, &operations_of(g)->by_function, function, declared);

    Effects effects = operation_rows[operation.code].effects;
    if (effects == PURE) ir_mark_pure(g, function);
    if (effects & CONVERGENT) ir_mark(g, function, "convergent");
    if (effects == CONVERGENT)
        ir_add_attribute(g, function, LLVMAttributeFunctionIndex, "memory", ONLY_INACCESSIBLE_MEMORY);
}

LLVMValueRef operation_call(Codegen *g, DeviceOperation operation, LLVMValueRef *operands, unsigned count) {
    const char *name = arena_format(g->arena, SYMBOL_PREFIX "%s.built", operation_rows[operation.code].name);
    LLVMValueRef function = LLVMAddFunction(g->module, name, operation_type(g, &operation));
    declare(g, function, operation);
    return ir_call_with_bits(g, function, operands, count);
}

LLVMValueRef operation_read_register(Codegen *g, unsigned special_register) {
    return operation_call(g, (DeviceOperation){.code = DEVICE_READ_REGISTER, .variant = special_register},
                          NULL, 0);
}

void operations_bind_symbols(Codegen *g) {
    each_function(function, g->module) {
        const char *words = after_prefix(ir_name(function), SYMBOL_PREFIX);
        if (!words || !LLVMIsDeclaration(function) || map_get(&operations_of(g)->by_function, function))
            continue;
        DeviceOperation operation;
        if (operation_from_symbol(g, words, &operation) &&
            operation_type(g, &operation) == LLVMGlobalGetValueType(function))
            declare(g, function, operation);
        else
            lowering_error(g, 0, "'%s' is no device operation of that type", ir_name(function));
    }
}

const DeviceOperation *operation_of(Codegen *g, LLVMValueRef instruction) {
    LLVMValueRef callee = ir_callee(instruction);
    const Declared *declared = callee ? map_get(&operations_of(g)->by_function, callee) : NULL;
    return declared ? &declared->operation : NULL;
}

static LLVMValueRef lower_call(Codegen *g, LLVMValueRef instruction, const void *row) {
    const Lowering *lowering = row;
    ValueList operands = ir_arguments(g, instruction);
    return lowering->lower(&(OperationCall){g, operation_of(g, instruction), lowering->detail, operands.items,
                                            operands.count, LLVMTypeOf(instruction)});
}

void operations_lower(Codegen *g, const Lowering *table, int architecture) {
    list_each(declared, operations_of(g)->all) {
        const Lowering *row = table;
        while (row->lower && row->code != declared->operation.code) row++;
        if (!row->lower) continue;
        if (architecture < operation_rows[row->code].first_architecture)
            declared->unavailable = arena_format(g->arena, "%s", ir_name(declared->function));
        else
            ir_expand_calls(g, declared->function, lower_call, row);
    }
}

void operations_report_unavailable(Codegen *g) {
    list_each(declared, operations_of(g)->all) {
        LLVMValueRef function =
            declared->unavailable ? LLVMGetNamedFunction(g->module, declared->unavailable) : NULL;
        if (!function || !LLVMGetFirstUse(function)) continue;
        const OperationRow *row = &operation_rows[declared->operation.code];
        lowering_error(g, 0, "the device operation '%s' needs sm_%d or later, but this is compiled for sm_%d",
                       row->name, row->first_architecture, g->dialect->gpu_arch);
        LLVMReplaceAllUsesWith(function, LLVMConstNull(g->ptr)); // so that it isn't called undefined as well
    }
}

static LLVMValueRef define_outline(OperationCall call, const char *name, OperationLowering *lower) {
    Codegen *g = call.g;
    LLVMValueRef function = LLVMAddFunction(g->module, name ? name : "__minicc_operation",
                                            ir_function_type(g, call.result, call.operands, call.count));
    ir_make_internal(function);
    ir_mark(g, function, "nounwind");
    if (!name) ir_mark(g, function, "alwaysinline");
    if (operation_rows[call.operation->code].effects & CONVERGENT) ir_mark(g, function, "convergent");

    LLVMValueRef *given = call.operands;
    call.operands = arena_array(g->arena, LLVMValueRef, call.count);
    for (unsigned i = 0; i < call.count; i++)
        call.operands[i] = !name && LLVMIsAConstantInt(given[i]) ? given[i] : LLVMGetParam(function, i);
    LLVMBuilderRef outer = g->builder;
    g->builder = LLVMCreateBuilderInContext(g->context);
    ir_begin_body(g, function);
    LLVMValueRef result = lower(&call);
    LLVMBuildRet(g->builder, result);
    LLVMDisposeBuilder(g->builder);
    g->builder = outer;
    return function;
}

LLVMValueRef operation_outline(const OperationCall *call, const char *name, OperationLowering *lower) {
    LLVMValueRef function = name ? LLVMGetNamedFunction(call->g->module, name) : NULL;
    return ir_call_function(call->g, function ? function : define_outline(*call, name, lower), call->operands,
                            call->count);
}

Fragment operation_fragment(const OperationCall *call, MatrixRole role, const Format *format) {
    enum { M, N, K, HALVES_OF_AN_OPERAND = 16 };
    unsigned columns = operation_constant(call, role == MATRIX_A ? K : N);
    unsigned share = operation_constant(call, role == MATRIX_B ? K : M) * columns / GPU_WARP_SIZE;
    bool repeats = role != MATRIX_ACCUMULATOR && format == format_named("f16");
    return (Fragment){columns, share, repeats ? HALVES_OF_AN_OPERAND : share, format->width / 8};
}
