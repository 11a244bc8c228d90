// The functions of cl_khr_subgroup_ballot that need no other work-item. A set fills only a uint4's first
// word.
#include "codegen/lower/opencl/build.h"

#include <string.h>

LLVMValueRef lanes_below(Codegen *g, LLVMValueRef end) {
    LLVMValueRef bit = LLVMBuildShl(g->builder, ir_i64(g, 1), LLVMBuildZExt(g->builder, end, g->i64, ""), "");
    return LLVMBuildTrunc(g->builder, build_subtract(g, bit, ir_i64(g, 1)), g->i32, "");
}

LLVMValueRef lowest_lane(Codegen *g, LLVMValueRef lanes) {
    return build_intrinsic(g, "llvm.cttz", VALUES(lanes, LLVMConstNull(g->i1)));
}

LLVMValueRef highest_lane(Codegen *g, LLVMValueRef lanes) {
    return build_subtract(g, ir_i32(g, GPU_WARP_SIZE - 1),
                          build_intrinsic(g, "llvm.ctlz", VALUES(lanes, LLVMConstNull(g->i1))));
}

LLVMValueRef ballot_vector(const BuiltinCall *call, LLVMValueRef lanes) {
    return lane_set(call->g, LLVMConstNull(call->result), 0, lanes);
}

// A smaller last sub-group still has the bits of a whole one.
static LLVMValueRef chosen_lanes(const BuiltinCall *call) {
    static const struct {
        const char *name;
        bool has_lower, has_own, has_higher;
    } sets[] = {{"lt", true, false, false}, {"le", true, true, false},  {"eq", false, true, false},
                {"ge", false, true, true},  {"gt", false, false, true}, {"all", true, true, true}};
    Codegen *g = call->g;
    SubGroup group = sub_group_of(g);
    size_t i = 0;
    while (strcmp(sets[i].name, call->detail) != 0) i++;
    LLVMValueRef first =
        sets[i].has_lower ? ir_i32(g, 0) : build_add(g, group.id, ir_i32(g, !sets[i].has_own));
    LLVMValueRef end =
        sets[i].has_higher ? ir_i32(g, group.width) : build_add(g, group.id, ir_i32(g, sets[i].has_own));
    return build_subtract(g, lanes_below(g, end), lanes_below(g, first));
}

LLVMValueRef opencl_emit_ballot(BuiltinCall *call) {
    Codegen *g = call->g;
    if (call->operation == OP_BALLOT_MASK) return ballot_vector(call, chosen_lanes(call));
    LLVMValueRef lanes = lane_get(g, call->arguments[0], 0);
    if (call->operation == OP_BALLOT_BIT) {
        LLVMValueRef index = build_and(g, call->arguments[1], ir_i32(g, GPU_WARP_SIZE - 1));
        return build_and(g, LLVMBuildLShr(g->builder, lanes, index, ""), ir_i32(g, 1));
    }
    lanes = build_and(g, lanes, chosen_lanes(call));
    if (call->operation == OP_BALLOT_COUNT) return build_intrinsic(g, "llvm.ctpop", VALUES(lanes));
    return (call->operation == OP_BALLOT_LOWEST ? lowest_lane : highest_lane)(g, lanes);
}
