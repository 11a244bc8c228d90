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

// ---- Tests ----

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

static bool only_computes(const FlowNode *node) {
    each_in_block(instruction, node->block) {
        if (!is_harmless(instruction) && !LLVMIsAPHINode(instruction) && !LLVMIsASelectInst(instruction) &&
            !LLVMIsABranchInst(instruction))
            return false;
    }
    return true;
}

// As the test of a filter's bounds does. Threads that skip such a loop hold up no others.
static bool guards_whole_body(const FlowNode *node) {
    return node->loop == node && node->latch != node &&
           (node->successors.items[0] == node->latch || node->successors.items[1] == node->latch) &&
           only_computes(node) && only_computes(node->latch);
}

// Of a test that `&&` or `||` has joined.
static bool hoist_parts(const Flow *flow, LLVMValueRef test, const FlowNode *header, int depth) {
    if (LLVMIsConstant(test) || LLVMTypeOf(test) != flow->g->i1 || depth > DEEPEST_ARGUMENT) return false;
    if (hoist(flow, test, header, 0)) return true;
    bool has_any = false;
    for (int i = 0; !LLVMIsAPHINode(test) && i < LLVMGetNumOperands(test); i++)
        has_any |= hoist_parts(flow, LLVMGetOperand(test, i), header, depth + 1);
    return has_any;
}

bool gpu_hoist_tests(Codegen *g, LLVMValueRef function) {
    Flow flow = flow_build(g, function);
    flow_order(&flow);
    bool has_any = false;
    list_each(node, flow.ordered) {
        LLVMValueRef branch = node->loop ? LLVMIsABranchInst(LLVMGetBasicBlockTerminator(node->block)) : NULL;
        if (!branch || node->successors.count != 2) continue;
        if (is_uniform(LLVMGetCondition(branch), 0))
            has_any |= hoist(&flow, LLVMGetCondition(branch), node->loop, 0);
        else if (guards_whole_body(node))
            has_any |= hoist_parts(&flow, LLVMGetCondition(branch), node, 0);
    }
    return has_any;
}

// ---- Indices ----

static bool varies_in(const Flow *flow, LLVMValueRef value, const FlowNode *header) {
    return LLVMIsAInstruction(value) && flow_is_in_loop(flow_node_of(flow, value), header);
}

// Whether the operation joins a part that varies with one that can stand before the loop. Moves that there.
static bool split_operation(const Flow *flow, LLVMValueRef value, const FlowNode *header,
                            LLVMValueRef *varying, LLVMValueRef *fixed) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if ((opcode != LLVMAdd && opcode != LLVMMul) || !varies_in(flow, value, header)) return false;
    bool is_first_varying = varies_in(flow, LLVMGetOperand(value, 0), header);
    *varying = LLVMGetOperand(value, !is_first_varying), *fixed = LLVMGetOperand(value, is_first_varying);
    return varies_in(flow, *varying, header) && !LLVMIsConstant(*fixed) && hoist(flow, *fixed, header, 0);
}

// Builds `value * factor` before `place`, and as much of it as it can before the loop.
static LLVMValueRef build_product(const Flow *flow, LLVMValueRef value, LLVMValueRef factor,
                                  LLVMValueRef place, int depth) {
    LLVMBuilderRef builder = flow->g->builder;
    const FlowNode *header = flow_node_of(flow, place)->loop;
    LLVMValueRef varying, fixed;
    if (depth > DEEPEST_ARGUMENT || !split_operation(flow, value, header, &varying, &fixed)) {
        LLVMPositionBuilderBefore(builder, place);
        return LLVMBuildMul(builder, value, factor, "");
    }
    LLVMPositionBuilderBefore(builder, LLVMGetBasicBlockTerminator(header->dominator->block));
    LLVMValueRef known = LLVMBuildMul(builder, fixed, factor, "");
    if (LLVMGetInstructionOpcode(value) == LLVMMul)
        return build_product(flow, varying, known, place, depth + 1);
    return LLVMBuildAdd(builder, build_product(flow, varying, factor, place, depth + 1), known, "");
}

// In (z * rows + y) * columns, y * columns joins the rest of the index before the loop, and the neighbours of
// a cell share the other product.
static void distribute(const Flow *flow, LLVMValueRef product) {
    const FlowNode *header = flow_node_of(flow, product)->loop;
    for (unsigned i = 0; i < 2 && LLVMGetFirstUse(product); i++) {
        LLVMValueRef sum = LLVMGetOperand(product, i), factor = LLVMGetOperand(product, 1 - i), varying,
                     fixed;
        if (LLVMGetInstructionOpcode(sum) == LLVMAdd && !LLVMGetNextUse(LLVMGetFirstUse(sum)) &&
            split_operation(flow, sum, header, &varying, &fixed) && hoist(flow, factor, header, 0))
            LLVMReplaceAllUsesWith(product, build_product(flow, sum, factor, product, 0));
    }
}

void gpu_distribute_products(Codegen *g, LLVMValueRef function) {
    Flow flow = flow_build(g, function);
    flow_order(&flow);
    ValueList products = {0};
    each_instruction(instruction, function) {
        if (LLVMGetInstructionOpcode(instruction) == LLVMMul && flow_node_of(&flow, instruction)->loop)
            list_push(g->arena, &products, instruction);
    }
    list_each(product, products) {
        if (flow_node_of(&flow, product)->loop)
            distribute(&flow, product); // an earlier one may have taken it out
    }
}
