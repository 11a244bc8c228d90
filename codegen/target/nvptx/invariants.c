// What a loop needn't repeat, where LLVM would leave it there.
#include "codegen/target/nvptx/nvptx.h"

enum { DEEPEST_ARGUMENT = 6 };

static bool is_math_call(LLVMValueRef call) {
    if (!ir_callee(call) || !gpu_is_from_math_library(ir_callee(call))) return false;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (ir_is_type(LLVMGetOperand(call, i), LLVMPointerTypeKind)) return false;
    return true;
}

// Whether it may run where the program wouldn't have run it. An integer division might be by zero.
static bool is_harmless(LLVMValueRef value) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode == LLVMSDiv || opcode == LLVMUDiv || opcode == LLVMSRem || opcode == LLVMURem) return false;
    return LLVMIsABinaryOperator(value) || LLVMIsACastInst(value) || LLVMIsACmpInst(value) ||
           opcode == LLVMFNeg || is_math_call(value) ||
           (LLVMIsAIntrinsicInst(value) && ir_has_mark(ir_callee(value), "speculatable"));
}

// Moves what it can of the value before the loop, and says whether all of it is there.
static bool hoist(const Flow *flow, LLVMValueRef value, const FlowNode *header, int depth) {
    if (!LLVMIsAInstruction(value) || !flow_is_in_loop(flow_node_of(flow, value), header)) return true;
    if (depth > DEEPEST_ARGUMENT || !is_harmless(value)) return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (!hoist(flow, LLVMGetOperand(value, i), header, depth + 1)) return false;
    LLVMInstructionRemoveFromParent(value);
    LLVMPositionBuilderBefore(flow->g->builder, LLVMGetBasicBlockTerminator(header->dominator->block));
    // The function branches on its arguments, which may have no value yet.
    for (unsigned i = 0; is_math_call(value) && i < LLVMGetNumArgOperands(value); i++)
        LLVMSetOperand(value, i, LLVMBuildFreeze(flow->g->builder, LLVMGetOperand(value, i), ""));
    LLVMInsertIntoBuilder(flow->g->builder, value);
    return true;
}

// ---- Math functions ----

// Once one is inlined, LLVM can't merge two of its calls, drop one or move it out of a loop, since most have
// branches. So they stay calls until the program's own functions are inlined.
bool gpu_hold_math_calls(Codegen *g) {
    bool has_any = false;
    each_function(function, g->module) {
        if (gpu_is_from_math_library(function)) continue;
        each_instruction(call, function) {
            if (!is_math_call(call)) continue;
            ir_mark_pure(g, call);
            ir_mark(g, call, "noinline");
            has_any = true;
        }
    }
    return has_any;
}

void gpu_release_math_calls(Codegen *g, LLVMValueRef function) {
    ValueList calls = {0};
    if (gpu_is_from_math_library(function)) return;
    each_instruction(call, function) if (is_math_call(call)) list_push(g->arena, &calls, call);
    if (!calls.count) return;
    Flow flow = flow_build(g, function);
    flow_order(&flow);
    list_each(call, calls) {
        LLVMRemoveCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex, ir_attribute_kind("noinline"));
        for (const FlowNode *loop = flow_node_of(&flow, call)->loop; loop && hoist(&flow, call, loop, 0);)
            loop = loop->outer_loop;
    }
}

// ---- Tests of a kernel's arguments ----

// Whether all threads of a block, and so of a warp, have the same value.
static bool is_uniform(LLVMValueRef value, int depth) {
    if (LLVMIsAConstant(value)) return true;
    if (LLVMIsAArgument(value)) return gpu_is_kernel(LLVMGetParamParent(value));
    const char *special = after_prefix(ir_callee_name(value), "llvm.nvvm.read.ptx.sreg.");
    if (special) return *special == 'n' || after_prefix(special, "ctaid.");
    if (depth > DEEPEST_ARGUMENT || !is_harmless(value)) return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (!is_uniform(LLVMGetOperand(value, i), depth + 1)) return false;
    return true;
}

bool gpu_hoist_uniform_tests(Codegen *g, LLVMValueRef function) {
    Flow flow = flow_build(g, function);
    flow_order(&flow);
    bool has_any = false;
    list_each(node, flow.ordered) {
        LLVMValueRef branch = node->loop ? LLVMIsABranchInst(LLVMGetBasicBlockTerminator(node->block)) : NULL;
        if (branch && LLVMIsConditional(branch) && is_uniform(LLVMGetCondition(branch), 0))
            has_any |= hoist(&flow, LLVMGetCondition(branch), node->loop, 0);
    }
    return has_any;
}
