// Finds the inline PTX in a module. Each text becomes a small function, so that it may have branches of its
// own, and that is inlined later.
#include "codegen/target/cpu/ptx/ptx.h"

#include <llvm-c/Target.h>
#include <stdlib.h>
#include <string.h>

typedef struct Snippet {
    const char *text;
    const char *constraints;
    LLVMTypeRef type;
} Snippet;

static unsigned width_of(Codegen *g, LLVMTypeRef type) {
    return (unsigned)LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(g->module), type);
}

static PtxOperand new_register(Codegen *g, LLVMTypeRef type) {
    return (PtxOperand){.kind = PTX_REGISTER, .slot = ir_alloca(g, g->i64, 8), .width = width_of(g, type)};
}

static void put_in_register(Codegen *g, LLVMValueRef value, const PtxOperand *operand) {
    if (ir_is_type(value, LLVMPointerTypeKind)) value = LLVMBuildPtrToInt(g->builder, value, g->i64, "");
    value = LLVMBuildBitCast(g->builder, value,
                             LLVMIntTypeInContext(g->context, width_of(g, LLVMTypeOf(value))), "");
    ir_store(g, LLVMBuildIntCast2(g->builder, value, g->i64, false, ""), operand->slot, 8);
}

static LLVMValueRef take_from_register(Codegen *g, const PtxOperand *operand, LLVMTypeRef type) {
    LLVMValueRef bits = ir_load(g, g->i64, operand->slot, 8);
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind) return LLVMBuildIntToPtr(g->builder, bits, type, "");
    bits = LLVMBuildIntCast2(g->builder, bits, LLVMIntTypeInContext(g->context, operand->width), false, "");
    return LLVMBuildBitCast(g->builder, bits, type, "");
}

static unsigned output_count(LLVMTypeRef result) {
    LLVMTypeKind kind = LLVMGetTypeKind(result);
    return kind == LLVMStructTypeKind ? LLVMCountStructElementTypes(result) : kind != LLVMVoidTypeKind;
}

static LLVMTypeRef output_type(LLVMTypeRef result, unsigned position) {
    return output_count(result) > 1 ? LLVMStructGetTypeAtIndex(result, position) : result;
}

// The output that an operand shares its register with, or -1.
static long tied_output(const char *constraints, unsigned position) {
    for (; constraints && position; position--) {
        constraints = strchr(constraints, ',');
        if (constraints) constraints++;
    }
    return constraints && *constraints >= '0' && *constraints <= '9' ? strtol(constraints, NULL, 10) : -1;
}

static void build_return(Codegen *g, LLVMTypeRef result, const PtxOperand *operands) {
    unsigned count = output_count(result);
    LLVMValueRef *values = arena_array(g->arena, LLVMValueRef, count + 1);
    for (unsigned i = 0; i < count; i++)
        values[i] = take_from_register(g, &operands[i], output_type(result, i));
    if (count > 1)
        LLVMBuildAggregateRet(g->builder, values, count);
    else
        LLVMBuildRet(g->builder, values[0]);
}

static LLVMValueRef begin_snippet_function(Codegen *g, LLVMTypeRef type) {
    LLVMValueRef function = LLVMAddFunction(g->module, "__minicc_snippet", type);
    ir_make_internal(function);
    ir_mark(g, function, "alwaysinline");
    ir_mark(g, function, "convergent");
    ir_begin_body(g, function);
    return function;
}

static LLVMValueRef define_refusal(Codegen *g, LLVMTypeRef type, const char *what) {
    LLVMValueRef function = begin_snippet_function(g, type);
    LLVMTypeRef result = LLVMGetReturnType(type);
    cpu_refuse(g, what);
    LLVMBuildRet(g->builder, output_count(result) ? LLVMConstNull(result) : NULL);
    return function;
}

static LLVMValueRef define_snippet(Codegen *g, Snippet snippet) {
    LLVMValueRef function = begin_snippet_function(g, snippet.type);
    LLVMTypeRef result = LLVMGetReturnType(snippet.type);
    unsigned outputs = output_count(result);
    unsigned count = outputs + LLVMCountParams(function);
    PtxOperand *operands = arena_array(g->arena, PtxOperand, count);
    for (unsigned i = 0; i < outputs; i++) {
        operands[i] = new_register(g, output_type(result, i));
        ir_store(g, ir_i64(g, 0), operands[i].slot, 8);
    }
    for (unsigned i = outputs; i < count; i++) {
        LLVMValueRef input = LLVMGetParam(function, i - outputs);
        long tied = tied_output(snippet.constraints, i);
        operands[i] = tied >= 0 && tied < (long)outputs ? operands[tied] : new_register(g, LLVMTypeOf(input));
        put_in_register(g, input, &operands[i]);
    }

    const char *unknown = ptx_translate(g, snippet.text, operands, count);
    if (!unknown) {
        build_return(g, result, operands);
        return function;
    }
    LLVMDeleteFunction(function);
    return define_refusal(g, snippet.type, arena_format(g->arena, "inline PTX instruction '%s'", unknown));
}

static const char *terminated(Codegen *g, const char *(*get)(LLVMValueRef, size_t *), LLVMValueRef assembly) {
    size_t length;
    const char *text = get(assembly, &length);
    return arena_format(g->arena, "%.*s", (int)length, text);
}

static LLVMValueRef define_stand_in(Codegen *g, LLVMValueRef callee, LLVMTypeRef type) {
    if (LLVMIsAInlineAsm(callee))
        return define_snippet(g, (Snippet){terminated(g, LLVMGetInlineAsmAsmString, callee),
                                           terminated(g, LLVMGetInlineAsmConstraintString, callee), type});
    return define_refusal(g, type, arena_format(g->arena, "the intrinsic '%s'", ir_name(callee)));
}

static bool is_for_gpu(LLVMValueRef instruction) {
    return LLVMIsACallInst(instruction) && (LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)) ||
                                            after_prefix(ir_callee_name(instruction), "llvm.nvvm."));
}

void cpu_translate_assembly(Codegen *g) {
    ValueList calls = {0};
    each_function(function, g->module) {
        each_instruction(instruction, function) {
            if (is_for_gpu(instruction)) list_push(g->arena, &calls, instruction);
        }
    }
    Map stand_ins = {0};
    list_each(call, calls) {
        LLVMValueRef callee = LLVMGetCalledValue(call);
        LLVMValueRef stand_in = map_get(&stand_ins, callee);
        if (!stand_in) stand_in = define_stand_in(g, callee, LLVMGetCalledFunctionType(call));
        map_put(g->arena, &stand_ins, callee, stand_in);
        ValueList arguments = ir_arguments(g, call);
        LLVMPositionBuilderBefore(g->builder, call);
        ir_replace(call, ir_call_function(g, stand_in, arguments.items, arguments.count));
    }
}
