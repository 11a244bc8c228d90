// Finds the inline PTX in a module. Each text becomes a small function, so that it may have branches of its
// own, and that is inlined later. Statements that share registers or labels are built where they stand
// instead.
#include "codegen/target/cpu/ptx/ptx.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <stdlib.h>
#include <string.h>

typedef struct Translator {
    Codegen *g;
    Map stand_ins; // by the assembly or the intrinsic
    Map refusals;  // the set of those that are
} Translator;

static unsigned width_of(Codegen *g, LLVMTypeRef type) {
    return (unsigned)LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(g->module), type);
}

static PtxOperand new_register(Codegen *g, LLVMTypeRef type) {
    unsigned width = width_of(g, type);
    return (PtxOperand){
        .kind = PTX_REGISTER, .slot = ir_alloca(g, ptx_slot_type(g, width), 8), .width = width};
}

static void put_in_register(Codegen *g, LLVMValueRef value, const PtxOperand *operand) {
    if (ir_is_type(value, LLVMPointerTypeKind)) value = LLVMBuildPtrToInt(g->builder, value, g->i64, "");
    value = LLVMBuildBitCast(g->builder, value,
                             LLVMIntTypeInContext(g->context, width_of(g, LLVMTypeOf(value))), "");
    ir_store(g, LLVMBuildIntCast2(g->builder, value, ptx_slot_type(g, operand->width), false, ""),
             operand->slot, 8);
}

static LLVMValueRef take_from_register(Codegen *g, const PtxOperand *operand, LLVMTypeRef type) {
    LLVMValueRef bits = ir_load(g, ptx_slot_type(g, operand->width), operand->slot, 8);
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

static LLVMValueRef collect_outputs(Codegen *g, LLVMTypeRef result, const PtxOperand *operands) {
    unsigned count = output_count(result);
    if (count < 2) return count ? take_from_register(g, operands, result) : NULL;
    LLVMValueRef all = LLVMGetPoison(result);
    for (unsigned i = 0; i < count; i++)
        all = LLVMBuildInsertValue(g->builder, all,
                                   take_from_register(g, &operands[i], output_type(result, i)), i, "");
    return all;
}

static const char *terminated(Codegen *g, const char *(*get)(LLVMValueRef, size_t *), LLVMValueRef assembly) {
    size_t length;
    const char *text = get(assembly, &length);
    return arena_format(g->arena, "%.*s", (int)length, text);
}

// Builds what the call does with these inputs. Gives null and its outputs, or what it can't translate.
static const char *build_statement(Codegen *g, PtxParser *parser, LLVMValueRef call, ValueList inputs,
                                   LLVMValueRef *value) {
    LLVMValueRef assembly = LLVMGetCalledValue(call);
    const char *constraints = terminated(g, LLVMGetInlineAsmConstraintString, assembly);
    LLVMTypeRef result = LLVMTypeOf(call);
    unsigned outputs = output_count(result), count = outputs + inputs.count;
    PtxOperand *operands = arena_array(g->arena, PtxOperand, count);
    for (unsigned i = 0; i < outputs; i++) {
        operands[i] = new_register(g, output_type(result, i));
        ir_store(g, LLVMConstNull(ptx_slot_type(g, operands[i].width)), operands[i].slot, 8);
    }
    for (unsigned i = outputs; i < count; i++) {
        LLVMValueRef input = inputs.items[i - outputs];
        long tied = tied_output(constraints, i);
        operands[i] = tied >= 0 && tied < (long)outputs ? operands[tied] : new_register(g, LLVMTypeOf(input));
        put_in_register(g, input, &operands[i]);
    }
    const char *unknown =
        ptx_translate(parser, terminated(g, LLVMGetInlineAsmAsmString, assembly), operands, count, outputs);
    if (!unknown) *value = collect_outputs(g, result, operands);
    return unknown;
}

// ---- A statement by itself ----

static LLVMValueRef begin_snippet_function(Codegen *g, LLVMTypeRef type) {
    LLVMValueRef function = LLVMAddFunction(g->module, "__minicc_snippet", type);
    ir_make_internal(function);
    ir_mark(g, function, "alwaysinline");
    ir_mark(g, function, "convergent");
    ir_begin_body(g, function);
    return function;
}

static LLVMValueRef define_refusal(Translator *translator, LLVMValueRef call, const char *what) {
    Codegen *g = translator->g;
    LLVMValueRef function = begin_snippet_function(g, LLVMGetCalledFunctionType(call));
    cpu_refuse(g, what);
    LLVMBuildRet(g->builder, output_count(LLVMTypeOf(call)) ? LLVMConstNull(LLVMTypeOf(call)) : NULL);
    set_add(g, &translator->refusals, function);
    return function;
}

static LLVMValueRef define_stand_in(Translator *translator, LLVMValueRef call) {
    Codegen *g = translator->g;
    if (ir_callee(call))
        return define_refusal(translator, call,
                              arena_format(g->arena, "the intrinsic '%s'", ir_callee_name(call)));
    LLVMValueRef function = begin_snippet_function(g, LLVMGetCalledFunctionType(call)), value = NULL;
    ValueList inputs = {0};
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        list_push(g->arena, &inputs, LLVMGetParam(function, i));
    PtxParser *parser = ptx_begin(g);
    const char *unknown = build_statement(g, parser, call, inputs, &value);
    if (!unknown) unknown = ptx_finish(parser);
    if (!unknown) {
        LLVMBuildRet(g->builder, value);
        return function;
    }
    LLVMDeleteFunction(function);
    return define_refusal(translator, call, arena_format(g->arena, "inline PTX instruction '%s'", unknown));
}

static LLVMValueRef stand_in_for(Translator *translator, LLVMValueRef call) {
    LLVMValueRef stand_in = map_get(&translator->stand_ins, LLVMGetCalledValue(call));
    if (!stand_in) stand_in = define_stand_in(translator, call);
    map_put(translator->g->arena, &translator->stand_ins, LLVMGetCalledValue(call), stand_in);
    return stand_in;
}

static void call_stand_in(Translator *translator, LLVMValueRef call) {
    Codegen *g = translator->g;
    LLVMValueRef stand_in = stand_in_for(translator, call);
    ValueList arguments = ir_arguments(g, call);
    LLVMPositionBuilderBefore(g->builder, call);
    ir_replace(call, ir_call_function(g, stand_in, arguments.items, arguments.count));
}

// ---- The statements of a function together ----

// Tries them in a function that it then deletes. Gives the position of the first that fails; their count if a
// label is missing in the end; or -1.
static int64_t find_failure(Codegen *g, ValueList calls) {
    LLVMValueRef trial = begin_snippet_function(g, LLVMFunctionType(g->void_type, NULL, 0, false)), value;
    PtxParser *parser = ptx_begin(g);
    uint32_t position = 0;
    for (; position < calls.count; position++) {
        ValueList inputs = ir_arguments(g, calls.items[position]);
        list_each(input, inputs) inputs.items[input_index] = LLVMConstNull(LLVMTypeOf(input));
        if (build_statement(g, parser, calls.items[position], inputs, &value)) break;
    }
    bool has_failed = position < calls.count || ptx_finish(parser);
    LLVMDeleteFunction(trial);
    return has_failed ? (int64_t)position : -1;
}

// Moves what precedes the instruction to a new block, and builds at its end. So the phis after it stay right.
static void open_gap_before(Codegen *g, LLVMValueRef instruction) {
    LLVMBasicBlockRef rest = LLVMGetInstructionParent(instruction),
                      head = LLVMInsertBasicBlockInContext(g->context, rest, "");
    for (LLVMUseRef use; (use = LLVMGetFirstUse(LLVMBasicBlockAsValue(rest)));) {
        LLVMValueRef branch = LLVMGetUser(use);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(branch); i++)
            if (LLVMGetSuccessor(branch, i) == rest) LLVMSetSuccessor(branch, i, head);
    }
    LLVMPositionBuilderAtEnd(g->builder, head);
    for (LLVMValueRef moved; (moved = LLVMGetFirstInstruction(rest)) != instruction;) {
        LLVMSetCurrentDebugLocation2(g->builder, LLVMInstructionGetDebugLoc(moved));
        LLVMInstructionRemoveFromParent(moved);
        LLVMInsertIntoBuilder(g->builder, moved);
    }
    LLVMSetCurrentDebugLocation2(g->builder, LLVMInstructionGetDebugLoc(instruction));
}

// A branch may pass over the code that computes a later statement's operands. Then nothing of the function
// runs.
static void refuse_if_values_are_skipped(Codegen *g, LLVMValueRef function) {
    if (!LLVMVerifyFunction(function, LLVMReturnStatusAction)) return;
    LLVMPositionBuilderAtEnd(g->builder,
                             LLVMInsertBasicBlockInContext(g->context, LLVMGetEntryBasicBlock(function), ""));
    cpu_refuse(g, "an inline PTX branch over code whose values are used after its label");
    LLVMBuildUnreachable(g->builder);
}

static void build_in_place(Codegen *g, ValueList calls) {
    LLVMValueRef function = ir_function_of(calls.items[0]);
    PtxParser *parser = ptx_begin(g);
    list_each(call, calls) {
        LLVMValueRef value = NULL;
        open_gap_before(g, call);
        build_statement(g, parser, call, ir_arguments(g, call), &value);
        LLVMBuildBr(g->builder, LLVMGetInstructionParent(call));
        ir_replace(call, value);
    }
    refuse_if_values_are_skipped(g, function);
}

static bool has_refusal(Translator *translator, ValueList calls) {
    list_each(call, calls) if (map_get(&translator->refusals, stand_in_for(translator, call))) return true;
    return false;
}

static bool has_computed_goto(LLVMValueRef function) {
    each_block(block, function) {
        each_use(use, LLVMBasicBlockAsValue(block)) if (!LLVMIsAInstruction(LLVMGetUser(use))) return true;
    }
    return false;
}

// A statement that fails by itself may need the others. One that fails among them too is left out.
static void translate_statements(Translator *translator, ValueList calls) {
    while (calls.count > 1 && has_refusal(translator, calls) &&
           !has_computed_goto(ir_function_of(calls.items[0]))) {
        int64_t failure = find_failure(translator->g, calls);
        if (failure == calls.count) break;
        if (failure < 0) {
            build_in_place(translator->g, calls);
            return;
        }
        call_stand_in(translator, calls.items[failure]);
        memmove(&calls.items[failure], &calls.items[failure + 1],
                (--calls.count - (size_t)failure) * sizeof(LLVMValueRef));
    }
    list_each(call, calls) call_stand_in(translator, call);
}

void cpu_translate_assembly(Codegen *g) {
    Translator translator = {.g = g};
    each_function(function, g->module) {
        ValueList statements = {0};
        each_instruction(instruction, function) {
            if (!LLVMIsACallInst(instruction)) continue;
            if (LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)))
                list_push(g->arena, &statements, instruction);
            else if (after_prefix(ir_callee_name(instruction), "llvm.nvvm."))
                call_stand_in(&translator, instruction);
        }
        translate_statements(&translator, statements);
    }
}
