// Copies a stretch of run_thread into run_block, where the thread's index is a loop's counter.
#include "codegen/target/cpu/simt/splitter.h"

#include <string.h>

void mark_independent(const Splitter *s, LLVMValueRef access) {
    if (s->access_group) ir_set_metadata(s->g, access, "llvm.access.group", s->access_group);
}

LLVMValueRef copy_of(const Splitter *s, LLVMValueRef value) {
    LLVMValueRef copy = map_get(&s->copies, value);
    return copy ? copy : value;
}

LLVMBasicBlockRef copy_of_block(const Splitter *s, LLVMBasicBlockRef block) {
    return LLVMValueAsBasicBlock(copy_of(s, LLVMBasicBlockAsValue(block)));
}

LLVMBasicBlockRef exit_towards(Splitter *s, Stretch *stretch, unsigned next) {
    if (!stretch->exits[next]) stretch->exits[next] = ir_append_block(s->g);
    return stretch->exits[next];
}

static LLVMValueRef read_state_once(Splitter *s, LLVMValueRef load, uint64_t offset) {
    Codegen *g = s->g;
    LLVMValueRef *known = &s->state[offset / 4];
    if (*known && LLVMTypeOf(*known) == LLVMTypeOf(load)) return *known;
    LLVMBasicBlockRef current = LLVMGetInsertBlock(g->builder);
    LLVMPositionBuilderBefore(g->builder,
                              LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(s->kernel->block)));
    *known = cpu_read_state(g, offset, LLVMTypeOf(load));
    LLVMPositionBuilderAtEnd(g->builder, current);
    return *known;
}

// These speak of one thread's run, and would be untrue of the block's.
static bool is_left_out(LLVMValueRef instruction) {
    const char *callee = ir_callee_name(instruction);
    return LLVMIsAAllocaInst(instruction) || after_prefix(callee, "llvm.lifetime.") ||
           after_prefix(callee, "llvm.experimental.noalias.");
}

static void remove_metadata(Codegen *g, LLVMValueRef instruction, const char *kind) {
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(g->context, kind, strlen(kind)), NULL);
}

static LLVMValueRef copy_instruction(Splitter *s, Stretch *stretch, LLVMValueRef instruction) {
    Codegen *g = s->g;
    int64_t offset = cpu_state_offset(g, instruction);
    if (cpu_reads_thread_index(g, instruction)) return stretch->loop.index[offset / 4];
    if (offset >= 0) return read_state_once(s, instruction, (uint64_t)offset);
    if (LLVMIsAPHINode(instruction)) return LLVMBuildPhi(g->builder, LLVMTypeOf(instruction), "");
    if (LLVMIsAReturnInst(instruction))
        return LLVMBuildBr(g->builder, exit_towards(s, stretch, stretch_count(s)));

    bool is_call = LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction);
    if (is_call) cpu_publish_thread_index(g, &stretch->loop);
    LLVMValueRef copy = LLVMInstructionClone(instruction);
    LLVMInsertIntoBuilder(g->builder, copy);
    remove_metadata(g, copy, "alias.scope");
    remove_metadata(g, copy, "noalias");
    if (is_call) LLVMSetTailCall(copy, false);
    if (LLVMIsALoadInst(copy) || LLVMIsAStoreInst(copy) || LLVMIsAIntrinsicInst(copy))
        mark_independent(s, copy);
    return copy;
}

static void connect_phi(Splitter *s, const Stretch *stretch, LLVMValueRef phi) {
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMBasicBlockRef source = LLVMGetIncomingBlock(phi, i);
        if (!map_get(&stretch->members, flow_node(&s->stretches.flow, source))) continue;
        LLVMValueRef value = copy_of(s, LLVMGetIncomingValue(phi, i));
        source = copy_of_block(s, source);
        LLVMAddIncoming(copy_of(s, phi), &value, &source, 1);
    }
}

static void connect(Splitter *s, Stretch *stretch, LLVMValueRef original) {
    if (is_left_out(original) || LLVMIsAReturnInst(original) || cpu_state_offset(s->g, original) >= 0) return;
    if (LLVMIsAPHINode(original)) {
        connect_phi(s, stretch, original);
        return;
    }
    for (int i = 0; i < LLVMGetNumOperands(original); i++) {
        LLVMValueRef operand = LLVMGetOperand(original, i);
        const FlowNode *target = flow_node(&s->stretches.flow, (LLVMBasicBlockRef)operand);
        bool leaves = target && stretch_ends_at(stretch, target);
        LLVMSetOperand(copy_of(s, original), i,
                       leaves ? LLVMBasicBlockAsValue(exit_towards(s, stretch, target->stretch))
                              : copy_of(s, operand));
    }
}

void copy_stretch(Splitter *s, Stretch *stretch) {
    Codegen *g = s->g;
    list_each(node, stretch->nodes) map_put(g->arena, &s->copies, node->block, ir_append_block(g));
    list_each(node, stretch->nodes) {
        LLVMPositionBuilderAtEnd(g->builder, copy_of_block(s, node->block));
        each_in_block(instruction, node->block) {
            if (!is_left_out(instruction))
                map_put(g->arena, &s->copies, instruction, copy_instruction(s, stretch, instruction));
        }
    }
    list_each(node, stretch->nodes) {
        each_in_block(instruction, node->block) connect(s, stretch, instruction);
    }
}
