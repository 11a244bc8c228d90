// PTX's special registers, barriers and warp instructions.
#include "codegen/target/cpu/ptx/ptx.h"

#include <string.h>

static LLVMValueRef lane_mask(Codegen *g, const char *relation) {
    LLVMValueRef own = LLVMBuildShl(g->builder, ir_i32(g, 1), operation_read_register(g, REGISTER_LANE), "");
    LLVMValueRef below = LLVMBuildSub(g->builder, own, ir_i32(g, 1), "");
    LLVMValueRef up_to = LLVMBuildOr(g->builder, below, own, "");
    if (strcmp(relation, "eq") == 0) return own;
    if (strcmp(relation, "lt") == 0) return below;
    if (strcmp(relation, "le") == 0) return up_to;
    if (strcmp(relation, "ge") == 0) return LLVMBuildNot(g->builder, below, "");
    return strcmp(relation, "gt") == 0 ? LLVMBuildNot(g->builder, up_to, "") : NULL;
}

LLVMValueRef ptx_special_register(Codegen *g, const char *name) {
    int variant = operation_find_variant(DEVICE_READ_REGISTER, name);
    if (variant >= 0) return operation_read_register(g, (unsigned)variant);
    if (strcmp(name, "WARP_SZ") == 0) return ir_i32(g, GPU_WARP_SIZE);
    if (after_prefix(name, "lanemask_")) return lane_mask(g, name + strlen("lanemask_"));
    if (strcmp(name, "clock") == 0 || strcmp(name, "clock64") == 0 || strcmp(name, "globaltimer") == 0)
        return operation_call(g, (DeviceOperation){.code = DEVICE_READ_CLOCK}, NULL, 0);
    return NULL;
}

static LLVMValueRef operate(PtxInstruction *in, OperationCode code, LLVMValueRef *operands, unsigned count) {
    return ptx_operate(in, ptx_operation(in, code), operands, count);
}

static void translate_barrier(PtxInstruction *in) {
    ptx_ignore(in, (const char *const[]){"cta", "aligned", NULL});
    if (ptx_take(in, "cluster")) {
        ptx_ignore(in, (const char *const[]){"release", "relaxed", "acquire", NULL});
        operate(in, DEVICE_CLUSTER_BARRIER, NULL, 0);
    } else if (ptx_take(in, "red")) {
        in->has_failed |= in->operands.count != 3;
        ptx_result(in, operate(in, DEVICE_VOTING_BARRIER, VALUES(ptx_predicate(in, 2))));
    } else if (in->operands.count > 1) {
        operate(in, DEVICE_COUNTED_BARRIER, VALUES(ptx_word(in, 0), ptx_word(in, 1)));
    } else {
        in->has_failed |= !ptx_take(in, "sync");
        operate(in, ptx_take(in, "warp") ? DEVICE_WARP_BARRIER : DEVICE_NAMED_BARRIER,
                VALUES(ptx_word(in, 0)));
    }
}

// The forms from before sm_70 have no mask.
static LLVMValueRef take_mask(PtxInstruction *in, unsigned position) {
    return ptx_take(in, "sync") ? ptx_word(in, position) : operate(in, DEVICE_ACTIVE_MASK, NULL, 0);
}

static void translate_shuffle(PtxInstruction *in) {
    DeviceOperation shuffle = ptx_operation(in, DEVICE_SHUFFLE);
    LLVMValueRef lane = ptx_word(in, 2), bounds = ptx_word(in, 3), is_valid;
    cpu_shuffle_source(in->g, shuffle.variant, lane, bounds, &is_valid);
    ptx_result_pair(in, ptx_operate(in, shuffle, VALUES(take_mask(in, 4), ptx_word(in, 1), lane, bounds)),
                    is_valid);
}

static void translate_vote(PtxInstruction *in) {
    ptx_result(in, operate(in, DEVICE_VOTE, VALUES(take_mask(in, 2), ptx_predicate(in, 1))));
}

static void translate_match(PtxInstruction *in) {
    LLVMValueRef mask = take_mask(in, 2), alike = operate(in, DEVICE_MATCH, VALUES(mask, ptx_source(in, 1)));
    if (ptx_take(in, "any")) {
        ptx_result(in, alike);
        return;
    }
    in->has_failed |= !ptx_take(in, "all");
    LLVMValueRef present = ptx_operate(in, (DeviceOperation){.code = DEVICE_VOTE, .variant = VOTE_BALLOT},
                                       VALUES(mask, ir_i32(in->g, 1)));
    LLVMValueRef agree = LLVMBuildICmp(in->builder, LLVMIntEQ, alike, present, "");
    ptx_result_pair(in, LLVMBuildSelect(in->builder, agree, mask, ir_i32(in->g, 0), ""), agree);
}

static void translate_reduction(PtxInstruction *in) {
    DeviceOperation reduction = ptx_operation(in, DEVICE_REDUCE);
    in->has_failed |= reduction.variant > UPDATE_MAXIMUM;
    ptx_result(in, ptx_operate(in, reduction, VALUES(take_mask(in, 2), ptx_source(in, 1))));
}

static void translate_sleep(PtxInstruction *in) { operate(in, DEVICE_SLEEP, VALUES(ptx_word(in, 0))); }

static void translate_trap(PtxInstruction *in) { ir_intrinsic(in->g, "llvm.trap", NULL, NULL, 0); }

static void translate_exit(PtxInstruction *in) {
    ir_call(in->g, CPU_EXIT_SYMBOL, in->g->void_type, NULL, 0);
    LLVMBuildUnreachable(in->builder);
    LLVMPositionBuilderAtEnd(in->builder, ir_append_block(in->g));
}

static void translate_election(PtxInstruction *in) {
    LLVMValueRef present = ptx_operate(in, (DeviceOperation){.code = DEVICE_VOTE, .variant = VOTE_BALLOT},
                                       VALUES(take_mask(in, 1), ir_i32(in->g, 1)));
    LLVMValueRef leader = ir_intrinsic_on(in->g, "llvm.cttz", VALUES(present, LLVMConstNull(in->g->i1)));
    ptx_result_pair(
        in, leader,
        LLVMBuildICmp(in->builder, LLVMIntEQ, leader, operation_read_register(in->g, REGISTER_LANE), ""));
}

static void translate_dependence(PtxInstruction *in) { operate(in, DEVICE_GRID_DEPENDENCE, NULL, 0); }

const PtxOpcode ptx_thread_opcodes[] = {
    {"bar", translate_barrier, NULL, 0},
    {"barrier", translate_barrier, NULL, 0},
    {"shfl", translate_shuffle, "b", 0},
    {"vote", translate_vote, "bp", 0},
    {"match", translate_match, "b", 0},
    {"redux", translate_reduction, "bus", 0},
    {"activemask", ptx_translate_plainly, "b", DEVICE_ACTIVE_MASK},
    {"nanosleep", translate_sleep, "u", 0},
    {"elect", translate_election, NULL, 0},
    {"griddepcontrol", translate_dependence, NULL, 0},
    {"exit", translate_exit, NULL, 0},
    {"trap", translate_trap, NULL, 0},
    {"brkpt", translate_trap, NULL, 0},
    {0},
};
