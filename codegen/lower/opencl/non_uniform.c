// The functions of sub-groups that not every work-item need reach. Those that do take part.
#include "codegen/lower/opencl/build.h"

static LLVMValueRef as_int(Codegen *g, LLVMValueRef truth) {
    return LLVMBuildZExt(g->builder, truth, g->i32, "");
}

static LLVMValueRef value_of_lane(const SubGroup *group, LLVMValueRef value, LLVMValueRef lane) {
    return sub_group_shuffle(group, SHUFFLE_INDEX, value, lane);
}

static LLVMValueRef value_of_first(const SubGroup *group, LLVMValueRef value) {
    return value_of_lane(group, value, lowest_lane(group->g, group->lanes));
}

static LLVMValueRef all_equal(const SubGroup *group, LLVMValueRef value) {
    Codegen *g = group->g;
    LLVMValueRef first = value_of_first(group, value);
    LLVMValueRef is_equal = has_floating_lanes(LLVMTypeOf(value))
                                ? LLVMBuildFCmp(g->builder, LLVMRealOEQ, value, first, "")
                                : LLVMBuildICmp(g->builder, LLVMIntEQ, value, first, "");
    return sub_group_vote(group, "all", as_int(g, is_equal));
}

static LLVMValueRef cluster_start(const SubGroup *group, LLVMValueRef size) {
    return build_and(group->g, group->lane, LLVMBuildNeg(group->g->builder, size, ""));
}

static LLVMValueRef rotate(const BuiltinCall *call, const SubGroup *group) {
    Codegen *g = call->g;
    LLVMValueRef size = call->count > 2 ? call->arguments[2] : ir_i32(g, group->width);
    LLVMValueRef place =
        build_and(g, build_add(g, group->lane, call->arguments[1]), build_subtract(g, size, ir_i32(g, 1)));
    return value_of_lane(group, call->arguments[0], build_or(g, cluster_start(group, size), place));
}

// Each lane starts with a link to the active one before it, and each round doubles how far the links reach.
static LLVMValueRef scan(const BuiltinCall *call, const SubGroup *group, LLVMValueRef link) {
    Codegen *g = call->g;
    LLVMValueRef value = combination_operand(call);
    for (unsigned reach = 1; reach < group->width; reach *= 2) {
        LLVMValueRef has_link = integer_is(g, link, LLVMIntSGE, 0);
        LLVMValueRef source = build_select(g, has_link, link, group->lane);
        value = build_select(g, has_link, combination_of(call, value_of_lane(group, value, source), value),
                             value);
        link = value_of_lane(group, link, source);
    }
    return value;
}

static LLVMValueRef collect(const BuiltinCall *call, const SubGroup *group) {
    Codegen *g = call->g;
    LLVMValueRef members = group->lanes;
    if (call->count > 1) {
        LLVMValueRef size = build_min(g, call->arguments[1], ir_i32(g, group->width), false);
        members = build_and(g, members,
                            LLVMBuildShl(g->builder, lanes_below(g, size), cluster_start(group, size), ""));
    }
    LLVMValueRef link = highest_lane(g, build_and(g, members, lanes_below(g, group->lane)));
    LLVMValueRef value = scan(call, group, link);
    if (call->operation == OP_ACTIVE_INCLUSIVE) return value;
    if (call->operation == OP_ACTIVE_REDUCE) return value_of_lane(group, value, highest_lane(g, members));
    LLVMValueRef has_link = integer_is(g, link, LLVMIntSGE, 0);
    value = value_of_lane(group, value, build_select(g, has_link, link, group->lane));
    return build_select(g, has_link, value, combination_identity(call));
}

LLVMValueRef opencl_emit_non_uniform(BuiltinCall *call) {
    Codegen *g = call->g;
    SubGroup group = sub_group_of(g);
    LLVMValueRef value = call->arguments[0];
    group.lanes =
        build_and(g, operation_call(g, (DeviceOperation){.code = DEVICE_ACTIVE_MASK}, NULL, 0), group.lanes);
    switch (call->operation) {
    case OP_ACTIVE_ELECT:
        return as_int(g, LLVMBuildICmp(g->builder, LLVMIntEQ, group.lane, lowest_lane(g, group.lanes), ""));
    case OP_ACTIVE_BALLOT:
        value = build_and(g, sub_group_vote(&group, "ballot", value), group.lanes);
        return ballot_vector(call, LLVMBuildLShr(g->builder, value, group.first_lane, ""));
    case OP_ACTIVE_VOTE: return sub_group_vote(&group, call->detail, value);
    case OP_ACTIVE_ALL_EQUAL: return all_equal(&group, value);
    case OP_ACTIVE_FIRST: return value_of_first(&group, value);
    case OP_ACTIVE_SHUFFLE:
        return sub_group_shuffle(&group, (unsigned)operation_find_variant(DEVICE_SHUFFLE, call->detail),
                                 value, call->arguments[1]);
    case OP_ACTIVE_ROTATE: return rotate(call, &group);
    default: return collect(call, &group);
    }
}
