// A GPU runs a block's threads at the same time, and the lanes of a warp in step. Programs that rely on
// either say so with `volatile` or with an atomic, and those are the places where a fiber gives way.
#include "codegen/target/cpu/cpu.h"

enum { DEEPEST_USE = 6 };

static bool is_shared_volatile(LLVMValueRef instruction) {
    bool is_store = LLVMIsAStoreInst(instruction);
    return (is_store || LLVMIsALoadInst(instruction)) && LLVMGetVolatile(instruction) &&
           !LLVMIsAAllocaInst(ir_base_object(LLVMGetOperand(instruction, is_store)));
}

static bool is_atomic_read(LLVMValueRef instruction) {
    return LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction) ||
           (LLVMIsALoadInst(instruction) && LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic);
}

// What a variable or a caller receives is lost from sight, and so may.
static bool may_decide_loop(Flow *flow, LLVMValueRef value, int depth) {
    each_use(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAReturnInst(user)) return true;
        if (LLVMIsAStoreInst(user) && LLVMIsAAllocaInst(LLVMGetOperand(user, 1))) return true;
        if (LLVMIsATerminatorInst(user) && flow_is_in_cycle(flow, flow_node_of(flow, user))) return true;
        if (depth < DEEPEST_USE && !LLVMIsAGetElementPtrInst(user) && may_decide_loop(flow, user, depth + 1))
            return true;
    }
    return false;
}

static void yield_before(Codegen *g, LLVMValueRef instruction) {
    LLVMPositionBuilderBefore(g->builder, instruction);
    ir_call(g, CPU_YIELD_SYMBOL, g->void_type, NULL, 0);
}

void cpu_insert_yields(Codegen *g) {
    each_function(function, g->module) {
        Flow flow = {0};
        each_instruction(instruction, function) {
            if (is_shared_volatile(instruction)) {
                yield_before(g, instruction);
            } else if (is_atomic_read(instruction) && LLVMGetFirstUse(instruction)) {
                if (!flow.function) flow = flow_build(g, function);
                // Giving way before it would make every compare-and-swap loop of a warp collide.
                if (may_decide_loop(&flow, instruction, 0))
                    yield_before(g, LLVMGetNextInstruction(instruction));
            }
        }
    }
}
