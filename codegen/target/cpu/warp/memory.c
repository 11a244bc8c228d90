// Loads, stores and atomics. A full warp whose addresses have the guessed stride uses vectors, a half of the
// warp at a time, and any other calls the runtime.
#include "codegen/target/cpu/warp/warp.h"

enum { HALF = LANES / 2, LONGEST_SKIP = 4 };

typedef struct Transfer {
    Widener *w;
    const Pattern *pattern;
    LLVMValueRef instruction;
    LLVMValueRef origin;
    LLVMValueRef stored; // wide; null for a load
    LLVMTypeRef type;
    int64_t size;
} Transfer;

static bool suits_vectors(Codegen *g, LLVMTypeRef type) {
    if (part_count(type) || ir_size_of(g, type) > 8) return false;
    return LLVMGetTypeKind(type) != LLVMIntegerTypeKind ||
           LLVMGetIntTypeWidth(type) == 8 * ir_size_of(g, type);
}

static LLVMValueRef as_original(const Transfer *access, LLVMValueRef instruction) {
    LLVMSetVolatile(instruction, LLVMGetVolatile(access->instruction));
    return instruction;
}

static LLVMValueRef half_sequence(Codegen *g, int64_t first, int64_t step) {
    LLVMValueRef lanes[HALF];
    for (int i = 0; i < HALF; i++) lanes[i] = ir_i32(g, first + i * step);
    return LLVMConstVector(lanes, HALF);
}

static LLVMValueRef access_half(const Transfer *access, int half) {
    Codegen *g = access->w->g;
    LLVMValueRef address = address_at(g, access->origin, access->pattern->starts[half]);
    if (access->stored) {
        LLVMValueRef lanes = half_sequence(g, (int64_t)half * HALF, 1);
        as_original(access,
                    ir_store(g, LLVMBuildShuffleVector(g->builder, access->stored, access->stored, lanes, ""),
                             address, 1));
        return NULL;
    }
    int64_t skip = access->pattern->stride / access->size;
    LLVMValueRef span =
        as_original(access, ir_load(g, LLVMVectorType(access->type, skip * (HALF - 1) + 1), address, 1));
    return LLVMBuildShuffleVector(g->builder, span, LLVMGetPoison(LLVMTypeOf(span)),
                                  half_sequence(g, 0, skip), "");
}

static LLVMValueRef access_halves(const Transfer *access) {
    Codegen *g = access->w->g;
    LLVMValueRef low = access_half(access, 0), high = access_half(access, 1);
    return low ? LLVMBuildShuffleVector(g->builder, low, high, lane_numbers(g), "") : NULL;
}

// Masked moves would double the time that an access takes to build, so they are the runtime's too.
static LLVMValueRef access_by_runtime(const Transfer *access) {
    Widener *w = access->w;
    Codegen *g = w->g;
    const Pattern *pattern = access->pattern;
    bool has_halves = pattern->is_regular && pattern->stride == access->size && access->size >= 4;
    const char *name = arena_format(g->arena, CPU_WARP_PREFIX "%s%s_%d", access->stored ? "store" : "load",
                                    has_halves ? "_halves" : "", (int)access->size);
    LLVMValueRef values = access->stored ? staged(w, 0, access->stored) : stage(w, 0),
                 offsets = pattern->record;
    if (has_halves)
        offsets = LLVMBuildSelect(g->builder, pattern->is_regular, LLVMConstNull(g->ptr), offsets, "");
    LLVMValueRef arguments[] = {values,
                                address_at(g, access->origin, ir_i64(g, 0)),
                                offsets,
                                w->mask,
                                pattern->starts[0],
                                pattern->starts[1]};
    ir_call(g, name, g->void_type, arguments, ARRAY_LENGTH(arguments) - (has_halves ? 0 : 2));
    return access->stored ? NULL : ir_load(g, wide_type(g, access->type), values, 1);
}

static bool may_be_regular(const Transfer *access) {
    int64_t stride = access->pattern->stride;
    if (!access->pattern->is_regular || access->stored)
        return access->pattern->is_regular && stride == access->size;
    return stride % access->size == 0 && stride <= LONGEST_SKIP * access->size;
}

// LLVM would sink a sum past the branches of all its terms' loads, and keep each of those on the stack till
// then.
static void anchor_sums(Widener *w) {
    list_each(instruction, w->unused) {
        LLVMValueRef wide = value_of(w, instruction);
        bool is_sum = LLVMGetInstructionOpcode(wide) == LLVMFAdd ||
                      LLVMGetInstructionOpcode(wide) == LLVMFSub ||
                      after_prefix(ir_callee_name(wide), "llvm.fma");
        if (is_sum && !LLVMGetFirstUse(wide)) ir_intrinsic(w->g, "llvm.fake.use", NULL, &wide, 1);
    }
    w->unused.count = 0;
}

static LLVMValueRef access_best_way(const Transfer *access) {
    Codegen *g = access->w->g;
    LLVMValueRef is_regular = access->pattern->is_regular;
    Ways ways = {0};
    anchor_sums(access->w);
    LLVMValueRef is_full = LLVMBuildICmp(g->builder, LLVMIntEQ, access->w->mask, ir_i32(g, -1), "");
    LLVMBasicBlockRef otherwise = fork_on(g, LLVMBuildAnd(g->builder, is_full, is_regular, ""), true);
    end_way(g, &ways, access_halves(access), otherwise);
    return end_way(g, &ways, access_by_runtime(access), NULL);
}

// The other lanes' elements are this warp's too, so they may be read and written back.
static LLVMValueRef access_own_elements(const Transfer *access) {
    Codegen *g = access->w->g;
    LLVMValueRef old = ir_load(g, wide_type(g, access->type), access->origin, 1);
    if (access->stored)
        ir_store(g, blend(g, truths_of(g, access->w->mask), access->stored, old), access->origin, 1);
    return old;
}

static bool is_unread_sum(LLVMValueRef atomic) {
    return LLVMIsAAtomicRMWInst(atomic) && LLVMGetAtomicRMWBinOp(atomic) == LLVMAtomicRMWBinOpAdd &&
           !LLVMGetFirstUse(atomic);
}

// Integers that the lanes add to one place need only one atomic.
static LLVMValueRef add_common_sum(Widener *w, LLVMValueRef atomic) {
    Codegen *g = w->g;
    LLVMValueRef addends = wide_of(w, LLVMGetOperand(atomic, 1));
    addends = blend(g, truths_of(g, w->mask), addends, LLVMConstNull(LLVMTypeOf(addends)));
    LLVMValueRef total = ir_intrinsic_on(g, "llvm.vector.reduce.add", VALUES(addends));
    return copy_instruction(g, atomic, (LLVMValueRef[]){value_of(w, LLVMGetOperand(atomic, 0)), total});
}

// No other worker reaches shared memory, so a histogram there needs no atomics.
static LLVMValueRef add_in_shared_memory(Widener *w, LLVMValueRef atomic, const Address *address) {
    Codegen *g = w->g;
    LLVMValueRef origin = address_at(g, address_origin(w, address), ir_i64(g, 0));
    ir_call(g, CPU_WARP_PREFIX "add_4", g->void_type,
            VALUES(staged(w, 0, wide_of(w, LLVMGetOperand(atomic, 1))), origin, address->pattern->record,
                   w->mask));
    return NULL;
}

LLVMValueRef widen_access(Widener *w, LLVMValueRef instruction) {
    Codegen *g = w->g;
    const Address *address = map_get(&w->addresses, instruction);
    if (!address && is_unread_sum(instruction)) return add_common_sum(w, instruction);
    if (is_unread_sum(instruction) && LLVMTypeOf(instruction) == g->i32 &&
        cpu_is_in_shared_memory(g, LLVMGetOperand(instruction, 0)) && !cpu_may_reach_other_blocks(g))
        return add_in_shared_memory(w, instruction, address);
    LLVMValueRef stored = LLVMIsAStoreInst(instruction) ? LLVMGetOperand(instruction, 0) : NULL;
    LLVMTypeRef type = LLVMTypeOf(stored ? stored : instruction);
    bool is_plain = (stored || LLVMIsALoadInst(instruction)) &&
                    LLVMGetOrdering(instruction) == LLVMAtomicOrderingNotAtomic;
    if (!address || !is_plain || !suits_vectors(g, type)) return run_each_lane(w, instruction, NULL, NULL);
    Transfer access = {w,
                       address->pattern,
                       instruction,
                       address_origin(w, address),
                       stored ? wide_of(w, stored) : NULL,
                       type,
                       (int64_t)ir_size_of(g, type)};
    if (address->is_own) return access_own_elements(&access);
    return may_be_regular(&access) ? access_best_way(&access) : access_by_runtime(&access);
}
