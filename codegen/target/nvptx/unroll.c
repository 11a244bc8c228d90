// LLVM's thresholds for unrolling don't suit a GPU, and are shared with the host's code. So loops are given
// the pragma that their author might have written.
#include "codegen/target/nvptx/nvptx.h"

#include <math.h>
#include <string.h>

enum {
    LARGEST_REGISTER_ARRAY = 512, // bytes
    MOST_GROWTH = 16000,          // of a function, in instructions, for the sake of its arrays
    LARGEST_UNROLLED_BODY = 200,  // instructions
    LARGEST_UNROLLED_LOOP = 600,  // instructions, once nothing is left of the loop
    WEIGHT_WITHOUT_LOADS = 3,     // such a body gains only the loop's own instructions
    DEEPEST_INDEX = 10,
    DEEPEST_TEST = 6,
};

// `counter += step` and a comparison with `bound` decide whether the loop goes on.
typedef struct Counting {
    LLVMValueRef counter; // null if the loop is of another kind
    LLVMValueRef bound;
} Counting;

static LLVMValueRef branch_of(const FlowLoop *loop) {
    return LLVMGetBasicBlockTerminator(loop->latch->block);
}

static LLVMValueRef incoming(const FlowLoop *loop, LLVMValueRef phi, bool is_from_latch) {
    return LLVMGetIncomingValue(phi, (LLVMGetIncomingBlock(phi, 1) == loop->latch->block) == is_from_latch);
}

static LLVMValueRef start_of(const FlowLoop *loop, LLVMValueRef counter) {
    return incoming(loop, counter, false);
}

// What each turn adds to a phi of the header, or null.
static LLVMValueRef increment_of(const FlowLoop *loop, LLVMValueRef phi) {
    LLVMValueRef next = LLVMCountIncoming(phi) == 2 ? incoming(loop, phi, true) : phi;
    if (LLVMGetInstructionOpcode(next) != LLVMAdd) return NULL;
    if (LLVMGetOperand(next, 0) == phi) return LLVMGetOperand(next, 1);
    return LLVMGetOperand(next, 1) == phi ? LLVMGetOperand(next, 0) : NULL;
}

// 0 unless the increment is a constant.
static double step_of(const FlowLoop *loop, LLVMValueRef phi) {
    LLVMValueRef step = LLVMIsAConstantInt(increment_of(loop, phi));
    return step && LLVMGetIntTypeWidth(LLVMTypeOf(step)) <= 64 ? (double)LLVMConstIntGetSExtValue(step) : 0;
}

static Counting counting_of(const FlowLoop *loop) {
    LLVMValueRef test =
        LLVMIsABranchInst(branch_of(loop)) ? LLVMIsAICmpInst(LLVMGetCondition(branch_of(loop))) : NULL;
    if (!test) return (Counting){0};
    each_in_block(phi, loop->header->block) {
        if (!LLVMIsAPHINode(phi)) break;
        for (unsigned side = 0; side < 2 && increment_of(loop, phi); side++) {
            LLVMValueRef tested = LLVMGetOperand(test, side);
            if (tested == phi || tested == incoming(loop, phi, true))
                return (Counting){phi, LLVMGetOperand(test, 1 - side)};
        }
    }
    return (Counting){0};
}

// The rest of the name of its first property that starts so, or null.
static const char *property_of(Codegen *g, const FlowLoop *loop, const char *prefix) {
    LLVMValueRef identity = LLVMGetMetadata(
        branch_of(loop), LLVMGetMDKindIDInContext(g->context, "llvm.loop", strlen("llvm.loop")));
    for (int i = 1; identity && i < LLVMGetNumOperands(identity); i++) {
        LLVMValueRef property = LLVMGetOperand(identity, i);
        unsigned length = 0;
        const char *name =
            LLVMGetNumOperands(property) ? LLVMGetMDString(LLVMGetOperand(property, 0), &length) : NULL;
        const char *rest =
            name ? after_prefix(arena_format(g->arena, "%.*s", (int)length, name), prefix) : NULL;
        if (rest) return rest;
    }
    return NULL;
}

static const char *unroll_pragma(Codegen *g, const FlowLoop *loop) {
    return property_of(g, loop, "llvm.loop.unroll.");
}

// `for_leftovers`, if set, is for the loop that takes the turns which a count doesn't divide.
static void request(Codegen *g, const FlowLoop *loop, LLVMMetadataRef property, bool is_final,
                    LLVMMetadataRef for_leftovers) {
    // Without a follow-up, LLVM would forbid ptxas to unroll the result any further.
    const char *kept = is_final ? "llvm.loop.unroll.disable" : "llvm.loop.mustprogress";
    LLVMMetadataRef properties[4] = {
        property, ir_property(g, "llvm.loop.unroll.followup_unrolled", ir_property(g, kept, NULL))};
    unsigned count = 2;
    if (for_leftovers)
        properties[count++] = ir_property(g, "llvm.loop.unroll.followup_remainder", for_leftovers);
    if (property_of(g, loop, "llvm.loop.mustprogress"))
        properties[count++] = ir_property(g, "llvm.loop.mustprogress", NULL);
    ir_set_metadata(g, branch_of(loop), "llvm.loop", ir_loop_metadata(g, properties, count));
}

static LLVMMetadataRef unrolling_by(Codegen *g, int64_t count) {
    return ir_property(g, "llvm.loop.unroll.count", LLVMValueAsMetadata(ir_i32(g, count)));
}

// ---- For registers ----

// The values that an integer takes. Unless it is exact, it depends on more than counters.
typedef struct Span {
    double low, high;
    bool is_exact;
} Span;

// A loop whose length has a known limit, perhaps only once those around it are unrolled.
typedef struct Countable {
    const FlowLoop *loop;
    Counting counting;
    double length; // at most, give or take one
    bool is_exact;
} Countable;

typedef struct Indexing {
    Codegen *g;
    Map loops; // each Countable, by its header's block
    LIST(const Countable *) needed;
} Indexing;

static const Countable *loop_of_counter(const Indexing *indexing, LLVMValueRef value) {
    const Countable *countable =
        LLVMIsAPHINode(value) ? map_get(&indexing->loops, LLVMGetInstructionParent(value)) : NULL;
    return countable && step_of(countable->loop, value) ? countable : NULL;
}

static bool is_minimum(LLVMValueRef value) {
    return after_prefix(ir_callee_name(value), "llvm.umin.") ||
           after_prefix(ir_callee_name(value), "llvm.smin.");
}

static Span span_around(double first, double second, bool is_exact) {
    return (Span){fmin(first, second), fmax(first, second), is_exact};
}

static Span span_of(const Indexing *indexing, LLVMValueRef value, int depth) {
    static const Span unknown = {0, INFINITY, false};
    if (LLVMIsAConstantInt(value) && LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 64) {
        double number = (double)LLVMConstIntGetSExtValue(value);
        return (Span){number, number, true};
    }
    const Countable *countable = loop_of_counter(indexing, value);
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    bool is_known =
        countable || is_minimum(value) || LLVMIsACastInst(value) || opcode == LLVMAdd || opcode == LLVMSub;
    if (!is_known || depth > DEEPEST_INDEX) return unknown;
    Span left =
        span_of(indexing, countable ? start_of(countable->loop, value) : LLVMGetOperand(value, 0), depth + 1);
    if (LLVMIsACastInst(value)) return left;
    Span right = countable ? span_around(0, step_of(countable->loop, value) * countable->length, true)
                           : span_of(indexing, LLVMGetOperand(value, 1), depth + 1);
    bool is_exact = left.is_exact && right.is_exact;
    if (is_minimum(value))
        return span_around(fmin(left.low, right.low), fmin(left.high, right.high), is_exact);
    return opcode == LLVMSub ? (Span){left.low - right.high, left.high - right.low, is_exact}
                             : (Span){left.low + right.low, left.high + right.high, is_exact};
}

// Says whether the loop is new among the countable ones.
static bool note_if_countable(Indexing *indexing, const FlowLoop *loop) {
    Counting counting = counting_of(loop);
    if (!counting.counter || !step_of(loop, counting.counter) ||
        map_get(&indexing->loops, loop->header->block))
        return false;
    // LLVM leaves a plain `#pragma unroll` undone unless it knows the length.
    const char *pragma = unroll_pragma(indexing->g, loop);
    if (pragma && strcmp(pragma, "enable") != 0) return false;
    Span start = span_of(indexing, start_of(loop, counting.counter), 0);
    Span bound = span_of(indexing, counting.bound, 0);
    double step = step_of(loop, counting.counter);
    double length = (step > 0 ? bound.high - start.low : bound.low - start.high) / step;
    if (!start.is_exact || (step < 0 && !bound.is_exact) || !(length >= 0 && length <= MOST_GROWTH))
        return false;
    Countable countable = {loop, counting, fmax(length, 1), bound.is_exact};
    map_put(indexing->g->arena, &indexing->loops, loop->header->block,
            arena_copy(indexing->g->arena, &countable, sizeof countable));
    return true;
}

static bool follows_from_counters(Indexing *indexing, LLVMValueRef index, int depth) {
    if (LLVMIsAConstant(index)) return true;
    if (depth > DEEPEST_INDEX) return false;
    const Countable *countable = loop_of_counter(indexing, index);
    if (countable) {
        list_push(indexing->g->arena, &indexing->needed, countable);
        const Counting *counting = &countable->counting;
        return follows_from_counters(indexing, start_of(countable->loop, index), depth + 1) &&
               follows_from_counters(indexing, start_of(countable->loop, counting->counter), depth + 1) &&
               (!countable->is_exact || follows_from_counters(indexing, counting->bound, depth + 1));
    }
    if (!LLVMIsABinaryOperator(index) && !LLVMIsACastInst(index) && !is_minimum(index)) return false;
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
    list_each(countable, indexing->needed) {
        if (map_get(&seen, countable)) continue;
        map_put(&arena, &seen, countable, &seen);
        uintptr_t length = (uintptr_t)countable->length;
        list_each(node, countable->loop->nodes) {
            uintptr_t before = map_get(&copies, node) ? (uintptr_t)map_get(&copies, node) : 1;
            each_in_block(instruction, node->block) growth += (double)before * (double)(length - 1);
            map_put(&arena, &copies, node, (void *)(before * length));
        }
        if (growth > MOST_GROWTH) break;
    }
    arena_release(&arena);
    return growth;
}

// LLVM takes a count beyond the loop's limit for that limit, and keeps each copy's way out.
static LLVMMetadataRef full_unrolling(Codegen *g, const Countable *countable) {
    if (countable->is_exact) return ir_property(g, "llvm.loop.unroll.full", NULL);
    return unrolling_by(g, (int64_t)countable->length + 1);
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
    // An inner loop may come before the one that it depends on.
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < loops.count; i++) has_grown |= note_if_countable(&indexing, &loops.items[i]);
    }
    each_in_block(array, LLVMGetEntryBasicBlock(function)) {
        if (!LLVMIsAAllocaInst(array) || ir_size_of(g, LLVMGetAllocatedType(array)) > LARGEST_REGISTER_ARRAY)
            continue;
        uint32_t needed_before = indexing.needed.count;
        if (!is_indexed_by_counters(&indexing, array) ||
            (indexing.needed.count > needed_before && growth_of(&indexing) > MOST_GROWTH))
            indexing.needed.count = needed_before;
    }
    list_each(countable, indexing.needed)
        request(g, countable->loop, full_unrolling(g, countable), false, NULL);
    return indexing.needed.count;
}

// ---- For latency ----

// As far as can be told, and one that involves no other thread.
static bool is_one_instruction(LLVMValueRef call) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (LLVMIsAIntrinsicInst(call)) return !ir_has_mark(callee, "convergent");
    return LLVMIsAInlineAsm(callee) && !LLVMGetInlineAsmHasSideEffects(callee) &&
           !LLVMGetCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex, ir_attribute_kind("convergent"));
}

static unsigned copies_wanted(const FlowLoop *loop) {
    unsigned size = 0;
    bool loads = false;
    list_each(node, loop->nodes) {
        list_each(successor, node->successors) {
            // Each copy would keep its way out, so no load could move ahead.
            if (node != loop->latch && !flow_is_in_loop(successor, loop->header)) return 1;
        }
        each_in_block(instruction, node->block) {
            if (LLVMIsACallInst(instruction) && !is_one_instruction(instruction)) return 1;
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

static bool is_multiple_of_grid(LLVMValueRef value) {
    if (LLVMGetInstructionOpcode(value) != LLVMMul && LLVMGetInstructionOpcode(value) != LLVMShl)
        return after_prefix(ir_callee_name(value), "llvm.nvvm.read.ptx.sreg.nctaid.");
    return is_multiple_of_grid(LLVMGetOperand(value, 0)) || is_multiple_of_grid(LLVMGetOperand(value, 1));
}

// It takes a division to find such a loop's length, and a counter that can't wrap around. A loop with any
// other variable stride tends to be too short for that to pay.
static bool strides_over_grid(Codegen *g, const FlowLoop *loop, LLVMValueRef counter) {
    return LLVMTypeOf(counter) == g->i32 && LLVMGetNSW(incoming(loop, counter, true)) &&
           is_multiple_of_grid(increment_of(loop, counter));
}

static bool is_stepped_pointer(const FlowLoop *loop, LLVMValueRef phi) {
    LLVMValueRef next =
        LLVMCountIncoming(phi) == 2 ? LLVMIsAGetElementPtrInst(incoming(loop, phi, true)) : NULL;
    return next && LLVMGetNumOperands(next) == 2 && LLVMGetOperand(next, 0) == phi &&
           LLVMIsConstant(LLVMGetOperand(next, 1));
}

// Whether it is made of comparisons of values that each turn changes by a constant, if at all.
static bool is_foreseeable(const Flow *flow, const FlowLoop *loop, LLVMValueRef value, int depth) {
    if (!LLVMIsAInstruction(value) || !flow_is_in_loop(flow_node_of(flow, value), loop->header)) return true;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode == LLVMPHI)
        return flow_node_of(flow, value) == loop->header &&
               (step_of(loop, value) || is_stepped_pointer(loop, value));
    bool joins_tests =
        LLVMTypeOf(value) == flow->g->i1 && (opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMSelect);
    bool is_linear =
        opcode == LLVMAdd || opcode == LLVMSExt || opcode == LLVMZExt || opcode == LLVMGetElementPtr;
    if (depth > DEEPEST_TEST || (!joins_tests && !is_linear && opcode != LLVMICmp)) return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (!is_foreseeable(flow, loop, LLVMGetOperand(value, i), depth + 1)) return false;
    return true;
}

// Whether LLVM can work out, before the loop, how many turns it takes.
static bool has_known_length(const Flow *flow, const FlowLoop *loop, LLVMValueRef counter) {
    if (counter) return step_of(loop, counter) || strides_over_grid(flow->g, loop, counter);
    return LLVMIsABranchInst(branch_of(loop)) &&
           is_foreseeable(flow, loop, LLVMGetCondition(branch_of(loop)), 0);
}

// Each constant index then becomes part of an instruction.
static bool is_worth_unrolling_fully(Codegen *g, const FlowLoop *loop) {
    Indexing indexing = {.g = g};
    if (!note_if_countable(&indexing, loop)) return false;
    const Countable *countable = map_get(&indexing.loops, loop->header->block);
    list_push(g->arena, &indexing.needed, countable);
    return countable->is_exact && growth_of(&indexing) <= LARGEST_UNROLLED_LOOP;
}

static bool counts_alike(const FlowLoop *loop, LLVMValueRef first, LLVMValueRef second) {
    return increment_of(loop, first) && increment_of(loop, first) == increment_of(loop, second) &&
           start_of(loop, first) == start_of(loop, second);
}

void gpu_merge_counters(Codegen *g, LLVMValueRef function) {
    Flow flow = flow_build(g, function);
    LoopList loops = flow_loops(&flow);
    list_each(loop, loops) {
        LLVMValueRef counter = counting_of(&loop).counter;
        each_in_block(phi, loop.header->block) {
            if (!counter || !LLVMIsAPHINode(phi)) break;
            if (phi == counter || !counts_alike(&loop, phi, counter)) continue;
            // Unlike the program's own, LLVM's counter may wrap around.
            LLVMSetNSW(incoming(&loop, phi, true), false);
            LLVMSetNUW(incoming(&loop, phi, true), false);
            LLVMReplaceAllUsesWith(counter, phi);
            break;
        }
    }
}

void gpu_unroll_for_latency(Codegen *g, LLVMValueRef function) {
    Flow flow = flow_build(g, function);
    flow_order(&flow);
    LoopList loops = flow_loops(&flow);
    list_each(loop, loops) {
        Counting counting = counting_of(&loop);
        if (!loop.is_innermost || unroll_pragma(g, &loop) ||
            !has_known_length(&flow, &loop, counting.counter))
            continue;
        unsigned count = copies_wanted(&loop);
        if (count == 1) continue;
        LLVMMetadataRef property = is_worth_unrolling_fully(g, &loop)
                                       ? ir_property(g, "llvm.loop.unroll.full", NULL)
                                       : unrolling_by(g, count);
        // An inner loop, as over a filter's taps, is often so short that all its turns are left over.
        bool unrolls_leftovers = loop.header->outer_loop && count > 2;
        request(g, &loop, property, has_length_from_table(counting),
                unrolls_leftovers ? unrolling_by(g, count - 1) : NULL);
    }
}
