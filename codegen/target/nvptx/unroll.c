// LLVM's thresholds for unrolling don't suit a GPU, and are shared with the host's code. So loops are given
// the pragma that their author might have written.
#include "codegen/target/nvptx/nvptx.h"

#include <math.h>
#include <string.h>

enum {
    LARGEST_REGISTER_ARRAY = 512, // bytes
    MOST_GROWTH = 16000,          // of a function, in instructions, for the sake of its arrays
    LARGEST_UNROLLED_BODY = 200,  // instructions
    WEIGHT_WITHOUT_LOADS = 3,     // such a body gains only the loop's own instructions
    DEEPEST_INDEX = 6,
};

// `counter += step` and a comparison with `bound` decide whether the loop goes on.
typedef struct Counting {
    LLVMValueRef counter; // null if the loop is of another kind
    LLVMValueRef step, bound;
} Counting;

static LLVMValueRef branch_of(const FlowLoop *loop) {
    return LLVMGetBasicBlockTerminator(loop->latch->block);
}

static Counting counting_of(const FlowLoop *loop) {
    LLVMValueRef test =
        LLVMIsABranchInst(branch_of(loop)) ? LLVMIsAICmpInst(LLVMGetCondition(branch_of(loop))) : NULL;
    if (!test) return (Counting){0};
    each_in_block(phi, loop->header->block) {
        for (unsigned i = 0; LLVMIsAPHINode(phi) && i < LLVMCountIncoming(phi); i++) {
            LLVMValueRef next = LLVMGetIncomingValue(phi, i), tested = LLVMGetOperand(test, 0);
            if (LLVMGetInstructionOpcode(next) != LLVMAdd || LLVMGetOperand(next, 0) != phi) continue;
            if (!LLVMIsAConstantInt(LLVMGetOperand(next, 1)) || (tested != next && tested != phi)) continue;
            return (Counting){phi, LLVMGetOperand(next, 1), LLVMGetOperand(test, 1)};
        }
    }
    return (Counting){0};
}

// Give or take one; 0 if it is no constant.
static double length_of(Counting counting) {
    if (!counting.counter || !LLVMIsAConstantInt(counting.bound) || LLVMCountIncoming(counting.counter) != 2)
        return 0;
    LLVMValueRef start = LLVMGetIncomingValue(counting.counter, 0);
    if (!LLVMIsAConstantInt(start)) start = LLVMGetIncomingValue(counting.counter, 1);
    if (!LLVMIsAConstantInt(start) || LLVMIsNull(counting.step)) return 0;
    double distance = (double)LLVMConstIntGetZExtValue(LLVMConstSub(counting.bound, start)),
           step = (double)LLVMConstIntGetSExtValue(counting.step);
    if (step < 0) distance = (double)LLVMConstIntGetZExtValue(LLVMConstSub(start, counting.bound));
    return fmax(distance / fabs(step), 1);
}

static bool has_unroll_pragma(Codegen *g, const FlowLoop *loop) {
    LLVMValueRef identity = LLVMGetMetadata(
        branch_of(loop), LLVMGetMDKindIDInContext(g->context, "llvm.loop", strlen("llvm.loop")));
    for (int i = 1; identity && i < LLVMGetNumOperands(identity); i++) {
        LLVMValueRef property = LLVMGetOperand(identity, i);
        unsigned length = 0;
        const char *name =
            LLVMGetNumOperands(property) ? LLVMGetMDString(LLVMGetOperand(property, 0), &length) : NULL;
        if (name && memmem(name, length, ".unroll.", strlen(".unroll."))) return true;
    }
    return false;
}

static void request(Codegen *g, const FlowLoop *loop, LLVMMetadataRef property, bool is_final) {
    // Without a follow-up, LLVM would forbid ptxas to unroll the result any further.
    const char *kept = is_final ? "llvm.loop.unroll.disable" : "llvm.loop.mustprogress";
    LLVMMetadataRef afterwards =
        ir_property(g, "llvm.loop.unroll.followup_unrolled", ir_property(g, kept, NULL));
    ir_set_metadata(g, branch_of(loop), "llvm.loop",
                    ir_loop_metadata(g, (LLVMMetadataRef[]){property, afterwards}, 2));
}

// ---- For registers ----

typedef struct Indexing {
    Codegen *g;
    Map loops; // by their counters
    LIST(const FlowLoop *) needed;
} Indexing;

static bool follows_from_counters(Indexing *indexing, LLVMValueRef index, int depth) {
    const FlowLoop *loop = map_get(&indexing->loops, index);
    if (loop) list_push(indexing->g->arena, &indexing->needed, loop);
    if (loop || LLVMIsAConstant(index)) return true;
    if (depth > DEEPEST_INDEX || (!LLVMIsABinaryOperator(index) && !LLVMIsACastInst(index))) return false;
    for (int i = 0; i < LLVMGetNumOperands(index); i++)
        if (!follows_from_counters(indexing, LLVMGetOperand(index, i), depth + 1)) return false;
    return true;
}

static bool is_indexed_by_counters(Indexing *indexing, LLVMValueRef address) {
    each_use(use, address) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsALoadInst(user) || LLVMIsAIntrinsicInst(user)) continue;
        if (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != address) continue;
        if (!LLVMIsAGetElementPtrInst(user) && !LLVMIsAAddrSpaceCastInst(user)) return false;
        if (!is_indexed_by_counters(indexing, user)) return false;
        for (int i = 1; i < LLVMGetNumOperands(user); i++)
            if (!follows_from_counters(indexing, LLVMGetOperand(user, i), 0)) return false;
    }
    return true;
}

// How many instructions the function gains if the needed loops are unrolled.
static double growth_of(const Indexing *indexing) {
    Arena arena = {0};
    Map seen = {0}, copies = {0};
    double growth = 0;
    list_each(loop, indexing->needed) {
        if (map_get(&seen, loop)) continue;
        map_put(&arena, &seen, loop, &seen);
        uintptr_t length = (uintptr_t)fmin(length_of(counting_of(loop)), MOST_GROWTH);
        list_each(node, loop->nodes) {
            uintptr_t before = map_get(&copies, node) ? (uintptr_t)map_get(&copies, node) : 1;
            each_in_block(instruction, node->block) growth += (double)before * (double)(length - 1);
            map_put(&arena, &copies, node, (void *)(before * length));
        }
        if (growth > MOST_GROWTH) break;
    }
    arena_release(&arena);
    return growth;
}

bool gpu_has_local_memory(LLVMValueRef function) {
    each_in_block(instruction,
                  LLVMGetEntryBasicBlock(function)) if (LLVMIsAAllocaInst(instruction)) return true;
    return false;
}

bool gpu_unroll_for_registers(Codegen *g, LLVMValueRef function) {
    if (!gpu_has_local_memory(function)) return false;
    Flow flow = flow_build(g, function);
    LoopList loops = flow_loops(&flow);
    Indexing indexing = {.g = g};
    list_each(loop, loops) {
        Counting counting = counting_of(&loop);
        if (length_of(counting) > 0 && !has_unroll_pragma(g, &loop))
            map_put(g->arena, &indexing.loops, counting.counter, &loops.items[loop_index]);
    }
    each_in_block(array, LLVMGetEntryBasicBlock(function)) {
        if (!LLVMIsAAllocaInst(array) || ir_size_of(g, LLVMGetAllocatedType(array)) > LARGEST_REGISTER_ARRAY)
            continue;
        uint32_t needed_before = indexing.needed.count;
        if (!is_indexed_by_counters(&indexing, array) ||
            (indexing.needed.count > needed_before && growth_of(&indexing) > MOST_GROWTH))
            indexing.needed.count = needed_before;
    }
    list_each(loop, indexing.needed) request(g, loop, ir_property(g, "llvm.loop.unroll.full", NULL), false);
    return indexing.needed.count;
}

// ---- For latency ----

static unsigned copies_wanted(const FlowLoop *loop) {
    unsigned size = 0;
    bool loads = false;
    list_each(node, loop->nodes) {
        list_each(successor, node->successors) {
            // Each copy would keep its way out, so no load could move ahead.
            if (node != loop->latch && !flow_is_in_loop(successor, loop->header)) return 1;
        }
        each_in_block(instruction, node->block) {
            LLVMValueRef callee = ir_callee(instruction);
            if (LLVMIsACallInst(instruction) &&
                (!LLVMIsAIntrinsicInst(instruction) || ir_has_mark(callee, "convergent")))
                return 1;
            loads |= LLVMIsALoadInst(instruction) && !LLVMGetVolatile(instruction);
            size++;
        }
    }
    if (!loads) size *= WEIGHT_WITHOUT_LOADS;
    if (2 * size > LARGEST_UNROLLED_BODY) return 1;
    return 4 * size > LARGEST_UNROLLED_BODY ? 2 : 4;
}

static bool has_variable_offset(LLVMValueRef address) {
    if (!LLVMIsAGetElementPtrInst(address)) return false;
    return !LLVMIsConstant(LLVMGetOperand(address, LLVMGetNumOperands(address) - 1)) ||
           has_variable_offset(LLVMGetOperand(address, 0));
}

// Such a loop, as over a sparse row, tends to be short and to differ between a warp's lanes. ptxas would
// unroll it four times more, and the lanes would then wait for each other in each of the leftover loops.
static bool has_length_from_table(Counting counting) {
    return LLVMIsALoadInst(counting.bound) && has_variable_offset(LLVMGetOperand(counting.bound, 0));
}

void gpu_unroll_for_latency(Codegen *g, LLVMValueRef function) {
    Flow flow = flow_build(g, function);
    flow_order(&flow);
    LoopList loops = flow_loops(&flow);
    list_each(loop, loops) {
        Counting counting = counting_of(&loop);
        if (!loop.is_innermost || !counting.counter || has_unroll_pragma(g, &loop)) continue;
        unsigned count = copies_wanted(&loop);
        if (count == 1) continue;
        request(g, &loop, ir_property(g, "llvm.loop.unroll.count", LLVMValueAsMetadata(ir_i32(g, count))),
                has_length_from_table(counting));
    }
}
