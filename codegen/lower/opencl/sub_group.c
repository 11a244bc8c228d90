// cl_khr_subgroups: a sub-group's place, and what all its work-items do together. It is a warp, or an aligned
// part of one.
#include "codegen/lower/opencl/build.h"
#include "sema/tree/tree.h"

SubGroup sub_group_of(Codegen *g) {
    SubGroup group = {g, opencl_sub_group_size(g->frame->decl),
                      .lane = operation_read_register(g, REGISTER_LANE)};
    bool is_warp = group.width == GPU_WARP_SIZE;
    group.id = is_warp ? group.lane : build_and(g, group.lane, ir_i32(g, group.width - 1));
    group.first_lane = is_warp ? ir_i32(g, 0) : build_subtract(g, group.lane, group.id);
    group.lanes = LLVMBuildShl(g->builder, lanes_below(g, ir_i32(g, group.width)), group.first_lane, "");
    return group;
}

static LLVMValueRef sub_groups_in(const SubGroup *group, LLVMValueRef work_items, unsigned rounding) {
    Codegen *g = group->g;
    return LLVMBuildUDiv(g->builder, build_add(g, work_items, ir_i32(g, rounding)), ir_i32(g, group->width),
                         "");
}

// It is less than the width in a work-group's last.
static LLVMValueRef sub_group_size(const SubGroup *group) {
    Codegen *g = group->g;
    LLVMValueRef first = build_subtract(g, opencl_local_linear_id(g, NULL), group->id);
    return build_min(g, build_subtract(g, opencl_group_size(g), first), ir_i32(g, group->width), false);
}

static LLVMValueRef shuffle_word(const SubGroup *group, unsigned variant, LLVMValueRef word,
                                 LLVMValueRef operand) {
    Codegen *g = group->g;
    unsigned bounds = (GPU_WARP_SIZE - group->width) << 8 | (variant == SHUFFLE_UP ? 0 : GPU_WARP_SIZE - 1);
    return operation_call(g, (DeviceOperation){.code = DEVICE_SHUFFLE, .variant = variant},
                          VALUES(group->lanes, word, operand, ir_i32(g, bounds)));
}

static LLVMValueRef shuffle_bits(const SubGroup *group, unsigned variant, LLVMValueRef bits,
                                 LLVMValueRef operand) {
    Codegen *g = group->g;
    LLVMTypeRef type = LLVMTypeOf(bits);
    LLVMValueRef result = LLVMConstNull(type);
    for (unsigned first = 0; first < lane_bits(type); first += 32) {
        LLVMValueRef word = LLVMBuildLShr(g->builder, bits, integer_like(bits, first), "");
        word = shuffle_word(group, variant, LLVMBuildIntCast2(g->builder, word, g->i32, false, ""), operand);
        word = LLVMBuildIntCast2(g->builder, word, type, false, "");
        result = build_or(g, LLVMBuildShl(g->builder, word, integer_like(bits, first), ""), result);
    }
    return result;
}

LLVMValueRef sub_group_shuffle(const SubGroup *group, unsigned variant, LLVMValueRef value,
                               LLVMValueRef operand) {
    Codegen *g = group->g;
    LLVMValueRef bits = bits_of(g, value), result = bits;
    for (unsigned i = 0; i < lane_count(LLVMTypeOf(value)); i++)
        result = lane_set(g, result, i, shuffle_bits(group, variant, lane_get(g, bits, i), operand));
    return LLVMBuildBitCast(g->builder, result, LLVMTypeOf(value), "");
}

LLVMValueRef sub_group_vote(const SubGroup *group, const char *variant, LLVMValueRef choice) {
    DeviceOperation vote = {.code = DEVICE_VOTE,
                            .variant = (unsigned)operation_find_variant(DEVICE_VOTE, variant)};
    return operation_call(group->g, vote, VALUES(group->lanes, choice));
}

static LLVMValueRef reduce(const BuiltinCall *call, const SubGroup *group) {
    Codegen *g = call->g;
    LLVMValueRef value = call->arguments[0], rest = build_subtract(g, sub_group_size(group), group->id);
    for (unsigned distance = group->width / 2; distance; distance /= 2) {
        LLVMValueRef other = sub_group_shuffle(group, SHUFFLE_DOWN, value, ir_i32(g, distance));
        value = build_select(g, integer_is(g, rest, LLVMIntUGT, distance), combination_of(call, value, other),
                             value);
    }
    return sub_group_shuffle(group, SHUFFLE_INDEX, value, ir_i32(g, 0));
}

static LLVMValueRef scan(const BuiltinCall *call, const SubGroup *group) {
    Codegen *g = call->g;
    LLVMValueRef value = call->arguments[0];
    for (unsigned distance = 1; distance < group->width; distance *= 2) {
        LLVMValueRef other = sub_group_shuffle(group, SHUFFLE_UP, value, ir_i32(g, distance));
        value = build_select(g, integer_is(g, group->id, LLVMIntUGE, distance),
                             combination_of(call, other, value), value);
    }
    if (call->operation == OP_SUB_GROUP_INCLUSIVE) return value;
    value = sub_group_shuffle(group, SHUFFLE_UP, value, ir_i32(g, 1));
    return build_select(g, integer_is(g, group->id, LLVMIntEQ, 0), combination_identity(call), value);
}

LLVMValueRef opencl_emit_sub_group(BuiltinCall *call) {
    Codegen *g = call->g;
    SubGroup group = sub_group_of(g);
    switch (call->operation) {
    case OP_SUB_GROUP_SIZE: return sub_group_size(&group);
    case OP_SUB_GROUP_MAX_SIZE: return ir_i32(g, group.width);
    case OP_SUB_GROUP_COUNT: return sub_groups_in(&group, opencl_group_size(g), group.width - 1);
    case OP_SUB_GROUP_ENQUEUED_COUNT:
        return sub_groups_in(&group, opencl_enqueued_group_size(g), group.width - 1);
    case OP_SUB_GROUP_ID: return sub_groups_in(&group, opencl_local_linear_id(g, NULL), 0);
    case OP_SUB_GROUP_LOCAL_ID: return group.id;
    case OP_SUB_GROUP_BARRIER:
        if (call->count > 1) opencl_fence_beyond_group(g, call->arguments[1]);
        return operation_call(g, (DeviceOperation){.code = DEVICE_WARP_BARRIER}, VALUES(group.lanes));
    case OP_SUB_GROUP_VOTE: return sub_group_vote(&group, call->detail, call->arguments[0]);
    case OP_SUB_GROUP_BROADCAST:
        return sub_group_shuffle(&group, SHUFFLE_INDEX, call->arguments[0], call->arguments[1]);
    case OP_SUB_GROUP_REDUCE: return reduce(call, &group);
    default: return scan(call, &group);
    }
}
