// Which accesses other threads may see, and which loops may be waiting for other threads. A program that
// waits says so with `volatile` or with an atomic.
#include "codegen/target/cpu/cpu.h"

enum { DEEPEST_CONDITION = 8 };

static bool is_public_object(Codegen *g, LLVMValueRef pointer) {
    LLVMValueRef object = ir_base_object(pointer);
    if (LLVMIsAGlobalVariable(object)) return !LLVMIsGlobalConstant(object) && object != cpu_state(g);
    return !LLVMIsAAllocaInst(object);
}

bool cpu_reads_public_memory(Codegen *g, LLVMValueRef instruction) {
    if (LLVMIsAMemCpyInst(instruction) || LLVMIsAMemMoveInst(instruction))
        return is_public_object(g, LLVMGetOperand(instruction, 1));
    return LLVMIsALoadInst(instruction) && is_public_object(g, LLVMGetOperand(instruction, 0));
}

static bool is_update(LLVMValueRef instruction) {
    return LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction);
}

bool cpu_writes_public_memory(Codegen *g, LLVMValueRef instruction) {
    if (LLVMIsAStoreInst(instruction)) return is_public_object(g, LLVMGetOperand(instruction, 1));
    return (is_update(instruction) || LLVMIsAMemIntrinsic(instruction)) &&
           is_public_object(g, LLVMGetOperand(instruction, 0));
}

bool cpu_watches_memory(Codegen *g, LLVMValueRef instruction) {
    if (!LLVMGetFirstUse(instruction)) return false;
    if (!LLVMIsALoadInst(instruction)) return is_update(instruction);
    return (LLVMGetVolatile(instruction) || LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic) &&
           cpu_reads_public_memory(g, instruction);
}

typedef struct Loop {
    const Flow *flow;
    const FlowNode *header;
} Loop;

static bool is_inside(const Loop *loop, LLVMValueRef value) {
    return LLVMIsAInstruction(value) && flow_is_in_loop(flow_node_of(loop->flow, value), loop->header);
}

static LLVMValueRef next_value(const Loop *loop, LLVMValueRef phi) {
    if (!LLVMIsAPHINode(phi) || LLVMGetInstructionParent(phi) != loop->header->block) return NULL;
    unsigned i = 0;
    while (LLVMGetIncomingBlock(phi, i) != loop->header->latch->block) i++;
    return LLVMGetIncomingValue(phi, i);
}

// ---- A loop that counts ends whatever other threads do ----

// `counter` is the phi that has been met, which may be met again.
static bool is_foreseeable(const Loop *loop, LLVMValueRef value, LLVMValueRef *counter, int depth) {
    if (!is_inside(loop, value) || value == *counter || cpu_is_lane_number(value)) return true;
    if (depth > DEEPEST_CONDITION || cpu_watches_memory(loop->flow->g, value)) return false;
    if (LLVMIsAPHINode(value)) {
        *counter = value;
        return next_value(loop, value) && is_foreseeable(loop, next_value(loop, value), counter, depth + 1);
    }
    if (LLVMIsASelectInst(value) || (LLVMIsACallInst(value) && !LLVMIsAIntrinsicInst(value))) return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (!is_foreseeable(loop, LLVMGetOperand(value, i), counter, depth + 1)) return false;
    return true;
}

// ---- So does one that tries to replace the value which it last saw: of those that try, one succeeds ----

static LLVMValueRef without_casts(LLVMValueRef value) {
    while (LLVMIsABitCastInst(value) || LLVMIsAFreezeInst(value)) value = LLVMGetOperand(value, 0);
    return value;
}

static LLVMValueRef exchange_of(LLVMValueRef value, unsigned part) {
    value = without_casts(value);
    bool is_part = LLVMIsAExtractValueInst(value) && LLVMGetIndices(value)[0] == part;
    return is_part ? LLVMIsAAtomicCmpXchgInst(LLVMGetOperand(value, 0)) : NULL;
}

static bool expects_what_it_saw(const Loop *loop, LLVMValueRef exchange) {
    LLVMValueRef expected = without_casts(LLVMGetOperand(exchange, 1));
    if (LLVMIsALoadInst(expected))
        return is_inside(loop, expected) && LLVMGetOperand(expected, 0) == LLVMGetOperand(exchange, 0);
    return next_value(loop, expected) && exchange_of(next_value(loop, expected), 0) == exchange;
}

// The exchange whose success makes the condition `outcome`, or null.
static LLVMValueRef tested_exchange(LLVMValueRef condition, bool outcome) {
    if (!LLVMIsAICmpInst(condition)) return outcome ? exchange_of(condition, 1) : NULL;
    if (LLVMGetICmpPredicate(condition) != (outcome ? LLVMIntEQ : LLVMIntNE)) return NULL;
    for (unsigned i = 0; i < 2; i++) {
        LLVMValueRef exchange = exchange_of(LLVMGetOperand(condition, i), 0);
        if (exchange &&
            without_casts(LLVMGetOperand(exchange, 1)) == without_casts(LLVMGetOperand(condition, !i)))
            return exchange;
    }
    return NULL;
}

// Whether a condition that is tested in each turn comes to be `outcome` for some lane.
static bool comes_to_be(const Loop *loop, LLVMValueRef condition, bool outcome) {
    LLVMValueRef counter = NULL, exchange = tested_exchange(condition, outcome);
    if (exchange) return expects_what_it_saw(loop, exchange);
    if (LLVMIsASelectInst(condition) &&
        LLVMGetOperand(condition, 2 - outcome) == ir_constant_like(condition, outcome))
        return comes_to_be(loop, LLVMGetOperand(condition, 0), outcome) ||
               comes_to_be(loop, LLVMGetOperand(condition, 1 + outcome), outcome);
    if (LLVMGetInstructionOpcode(condition) == (outcome ? LLVMOr : LLVMAnd))
        return comes_to_be(loop, LLVMGetOperand(condition, 0), outcome) ||
               comes_to_be(loop, LLVMGetOperand(condition, 1), outcome);
    return is_foreseeable(loop, condition, &counter, 0) && counter;
}

static bool ends_by_itself(const Loop *loop) {
    for (const FlowNode *node = loop->header->latch;; node = node->dominator) {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(node->block);
        list_each(next, node->successors) {
            if (!flow_is_in_loop(next, loop->header) &&
                comes_to_be(loop, LLVMGetCondition(branch), !next_index))
                return true;
        }
        if (node == loop->header) return false;
    }
}

bool cpu_loop_watches(const Flow *flow, const FlowNode *header) {
    for (unsigned position = header->position; position <= header->latch->position; position++) {
        each_in_block(instruction, flow->ordered.items[position]->block) {
            if (cpu_watches_memory(flow->g, instruction)) return true;
        }
    }
    return false;
}

bool cpu_loop_may_spin(const Flow *flow, const FlowNode *header) {
    return cpu_loop_watches(flow, header) && !ends_by_itself(&(Loop){flow, header});
}

LLVMValueRef cpu_move_at_once(Codegen *g, LLVMValueRef pointer, LLVMValueRef stored, unsigned size) {
    enum { VECTOR_SIZE = 16 };
    LLVMTypeRef integer = LLVMIntTypeInContext(g->context, 8 * size);
    LLVMTypeRef type = size == VECTOR_SIZE ? LLVMVectorType(g->i64, 2) : integer;
    Ordering relaxed = {ORDER_RELAXED, ATOMIC_SYSTEM};
    LLVMValueRef moved;
    if (size == VECTOR_SIZE && !g->settings.host->moves_vectors_at_once)
        moved = stored ? build_atomic_store(g, stored, pointer, relaxed)
                       : build_atomic_load(g, integer, pointer, relaxed);
    else
        moved = stored ? ir_store(g, LLVMBuildBitCast(g->builder, stored, type, ""), pointer, size)
                       : ir_load(g, type, pointer, size);
    LLVMSetVolatile(moved, true);
    return stored ? NULL : LLVMBuildBitCast(g->builder, moved, integer, "");
}
