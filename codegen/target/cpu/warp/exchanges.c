// What the calls in which threads meet become. Those within a warp are operations on vectors, since its lanes
// are in step. Barriers become those of whole warps.
#include "codegen/target/cpu/warp/warp.h"
#include "runtime/include/minicc/cpu_math.h"

#include <string.h>

enum { MEMBERS, VALUE, SOURCE };

typedef LLVMValueRef ExchangeBuilder(Widener *w, LLVMValueRef call, const char *name);

static LLVMValueRef do_nothing(Widener *w, LLVMValueRef call, const char *name) {
    (void)w, (void)call, (void)name;
    return NULL;
}

static LLVMValueRef active_mask(Widener *w, LLVMValueRef call, const char *name) {
    (void)call, (void)name;
    return w->mask;
}

static LLVMValueRef lanes_that_agree(Widener *w, LLVMValueRef predicate) {
    Codegen *g = w->g;
    return LLVMBuildAnd(g->builder, mask_of(g, LLVMBuildIsNotNull(g->builder, wide_of(w, predicate), "")),
                        w->mask, "");
}

static LLVMValueRef ballot(Widener *w, LLVMValueRef call, const char *name) {
    (void)name;
    LLVMValueRef all = lanes_that_agree(w, LLVMGetOperand(call, VALUE)),
                 members = value_of(w, LLVMGetOperand(call, MEMBERS));
    return LLVMBuildAnd(w->g->builder, is_varying(w->plan, call) ? splat(w->g, all) : all, members, "");
}

// ---- Shuffles ----

static LLVMValueRef in_lane(Widener *w, LLVMValueRef wide, LLVMValueRef lane) {
    Codegen *g = w->g;
    return LLVMBuildFreeze(g->builder, LLVMBuildExtractElement(g->builder, wide, lane, ""), "");
}

static LLVMValueRef permute(Widener *w, LLVMValueRef values, LLVMValueRef sources) {
    Codegen *g = w->g;
    if (LLVMIsAConstantDataVector(sources))
        return LLVMBuildShuffleVector(g->builder, values, values, sources, "");
    LLVMTypeRef type = LLVMTypeOf(values);
    const char *name =
        arena_format(g->arena, CPU_WARP_PREFIX "permute_%d", (int)ir_size_of(g, type_of_part(type, 0)));
    ir_call(g, name, g->void_type, VALUES(stage(w, 0), staged(w, 1, values), staged(w, 2, sources)));
    return ir_load(g, type, stage(w, 0), 1);
}

// A lane whose source isn't running keeps its own value.
static LLVMValueRef from_sources(Widener *w, LLVMValueRef values, LLVMValueRef sources) {
    Codegen *g = w->g;
    if (!LLVMIsConstant(sources)) sources = LLVMBuildFreeze(g->builder, sources, "");
    sources = LLVMBuildAnd(g->builder, sources, splat(g, ir_i32(g, LANES - 1)), "");
    return blend(g, truths_in(g, w->mask, sources), permute(w, values, sources), values);
}

static LLVMValueRef shuffle(Widener *w, LLVMValueRef call, const char *name) {
    (void)name;
    Codegen *g = w->g;
    LLVMValueRef value = LLVMGetOperand(call, VALUE), source = LLVMGetOperand(call, SOURCE);
    if (!is_varying(w->plan, value)) return value_of(w, value);
    if (LLVMIsAZExtInst(value) && LLVMTypeOf(LLVMGetOperand(value, 0)) == g->i32)
        value = LLVMGetOperand(value, 0);
    if (is_varying(w->plan, source))
        return LLVMBuildZExtOrBitCast(g->builder, from_sources(w, value_of(w, value), value_of(w, source)),
                                      wide_type(g, g->i64), "");
    LLVMValueRef lane = LLVMBuildAnd(g->builder, value_of(w, source), ir_i32(g, LANES - 1), "");
    return LLVMBuildZExtOrBitCast(g->builder, in_lane(w, value_of(w, value), lane), g->i64, "");
}

// ---- Calls in which each lane looks at all values ----

static LLVMValueRef call_with_all_values(Widener *w, LLVMValueRef call, LLVMValueRef *operands,
                                         const void *name) {
    Codegen *g = w->g;
    LLVMValueRef members = LLVMBuildAnd(g->builder, operands[MEMBERS], w->mask, "");
    return ir_call(g, name, g->i32, VALUES(members, stage(w, 0), operands[LLVMGetNumArgOperands(call) - 1]));
}

static LLVMValueRef over_all_values(Widener *w, LLVMValueRef call, const char *name) {
    staged(w, 0, wide_of(w, LLVMGetOperand(call, VALUE)));
    return run_each_lane(w, call, call_with_all_values, name);
}

static LLVMValueRef product(Widener *w, LLVMValueRef call, const char *name) {
    Codegen *g = w->g;
    LLVMTypeRef word = wide_type(g, g->i32);
    uint64_t size = ir_size_of(g, word);
    if (!w->matrix_words)
        w->matrix_words = ir_alloca(g, LLVMArrayType2(g->i8, MINICC_MOST_OPERAND_WORDS * size), 32);
    for (unsigned i = 1; i < LLVMGetNumArgOperands(call); i++)
        ir_store(g, wide_of(w, LLVMGetOperand(call, i)), ir_offset(g, w->matrix_words, (i - 1) * size), 32);
    ir_call(g, name, g->void_type, VALUES(LLVMGetOperand(call, 0), w->matrix_words));
    LLVMValueRef result = LLVMGetPoison(wide_type(g, LLVMTypeOf(call)));
    for (unsigned i = 0; i < MINICC_MOST_RESULT_WORDS; i++)
        result = with_part(g, result, i, ir_load(g, word, ir_offset(g, w->matrix_words, i * size), 32));
    return result;
}

// ---- Barriers ----

static LLVMValueRef plain_barrier(Widener *w, LLVMValueRef call, const char *name) {
    (void)call;
    enter_new_block(w->g);
    list_push(w->g->arena, &w->barriers, ir_call(w->g, name, w->g->void_type, NULL, 0));
    return NULL;
}

// PTX has all of a warp's lanes name one barrier.
static LLVMValueRef barrier(Widener *w, LLVMValueRef call, const char *name) {
    Codegen *g = w->g;
    ValueList arguments = ir_arguments(g, call);
    list_each(argument, arguments) {
        LLVMValueRef value = value_of(w, argument);
        arguments.items[argument_index] =
            is_varying(w->plan, argument) ? in_lane(w, value, first_lane_in(g, w->mask)) : value;
    }
    w->needs_fibers = true;
    return ir_call(g, name, g->void_type, arguments.items, arguments.count);
}

static LLVMValueRef counting_barrier(Widener *w, LLVMValueRef call, const char *name) {
    Codegen *g = w->g;
    bool asks_for_all = strcmp(cpu_fiber_call(call), "barrier_and") == 0;
    LLVMValueRef lanes = lanes_that_agree(w, LLVMGetOperand(call, 0));
    if (asks_for_all) lanes = LLVMBuildXor(g->builder, lanes, w->mask, "");
    LLVMValueRef count = ir_call(g, name, g->i32, VALUES(ir_intrinsic_on(g, "llvm.ctpop", &lanes, 1)));
    w->needs_fibers = true;
    if (strcmp(cpu_fiber_call(call), "barrier_count") == 0) return count;
    return LLVMBuildZExt(
        g->builder, LLVMBuildICmp(g->builder, asks_for_all ? LLVMIntEQ : LLVMIntNE, count, ir_i32(g, 0), ""),
        g->i32, "");
}

// When a call's result differs between lanes.
typedef enum Variation { NEVER, ALWAYS, WITH_MEMBERS, WITH_VALUE_AND_SOURCE } Variation;

typedef struct ExchangeRow {
    const char *fiber_name;
    ExchangeBuilder *build;
    Variation variation;
    const char *warp_name;
} ExchangeRow;

static const ExchangeRow rows[] = {
    {"barrier", plain_barrier, NEVER, CPU_WARP_PREFIX "barrier"},
    {"named_barrier", barrier, NEVER, CPU_WARP_PREFIX "named_barrier"},
    {"grid_sync", barrier, NEVER, CPU_WARP_PREFIX "grid_sync"},
    {"cluster_arrive", barrier, NEVER, CPU_WARP_PREFIX "cluster_arrive"},
    {"cluster_barrier", barrier, NEVER, CPU_WARP_PREFIX "cluster_barrier"},
    {"barrier_count", counting_barrier, NEVER, CPU_WARP_PREFIX "barrier_sum"},
    {"barrier_and", counting_barrier, NEVER, CPU_WARP_PREFIX "barrier_sum"},
    {"barrier_or", counting_barrier, NEVER, CPU_WARP_PREFIX "barrier_sum"},
    {"sync_warp", do_nothing, NEVER, NULL},
    {"active_mask", active_mask, NEVER, NULL},
    {"ballot", ballot, WITH_MEMBERS, NULL},
    {"shuffle", shuffle, WITH_VALUE_AND_SOURCE, NULL},
    {"match_any", over_all_values, ALWAYS, CPU_WARP_PREFIX "match_any"},
    {"product", product, ALWAYS, "__minicc_cpu_multiply_as_warp"},
    {"gather", over_all_values, ALWAYS, CPU_WARP_PREFIX "gather"},
};

static const ExchangeRow *row_of(Codegen *g, LLVMValueRef call) {
    for (size_t i = 0; i < ARRAY_LENGTH(rows); i++)
        if (strcmp(rows[i].fiber_name, cpu_fiber_call(call)) == 0) return &rows[i];
    internal_error(g->unit, 0, "'%s' has no form for a warp", ir_callee_name(call));
}

bool is_uniform_exchange(const WarpPlan *plan, LLVMValueRef call) {
    switch (row_of(plan->g, call)->variation) {
    case NEVER: return true;
    case WITH_MEMBERS: return !is_varying(plan, LLVMGetOperand(call, MEMBERS));
    case WITH_VALUE_AND_SOURCE:
        return !is_varying(plan, LLVMGetOperand(call, VALUE)) ||
               !is_varying(plan, LLVMGetOperand(call, SOURCE));
    default: return false;
    }
}

LLVMValueRef widen_exchange(Widener *w, LLVMValueRef call) {
    const ExchangeRow *row = row_of(w->g, call);
    return row->build(w, call, row->warp_name);
}
