// Address spaces, copies, texels and narrow atomics. Every space but shared memory is the host's own.
#include "codegen/target/cpu/operations/operations.h"
#include "runtime/include/minicc/texel_geometry.h"

static LLVMValueRef is_in_space(const OperationCall *call) {
    static const int spaces[] = {[IN_GLOBAL] = MINICC_SPACE_GLOBAL,
                                 [IN_SHARED] = MINICC_SPACE_SHARED,
                                 [IN_LOCAL] = MINICC_SPACE_LOCAL,
                                 [IN_CONSTANT] = MINICC_SPACE_CONSTANT};
    Codegen *g = call->g;
    LLVMValueRef space = ir_call(g, "__minicc_cpu_space_of", g->i32, call->operands, 1);
    LLVMValueRef is_there =
        LLVMBuildICmp(g->builder, LLVMIntEQ, space, ir_i32(g, spaces[call->operation->variant]), "");
    return LLVMBuildZExt(g->builder, is_there, call->result, "");
}

static LLVMValueRef to_space(const OperationCall *call) {
    if (call->operation->variant == IN_SHARED)
        return cpu_may_reach_other_blocks(call->g) ? operation_outline(call, NULL, cpu_cluster_to_offset)
                                                   : cpu_shared_to_offset(call->g, call->operands[0]);
    return LLVMBuildPtrToInt(call->g->builder, call->operands[0], call->result, "");
}

static LLVMValueRef from_space(const OperationCall *call) {
    if (call->operation->variant == IN_SHARED)
        return cpu_may_reach_other_blocks(call->g) ? operation_outline(call, NULL, cpu_cluster_from_offset)
                                                   : cpu_shared_from_offset(call->g, call->operands[0]);
    return LLVMBuildIntToPtr(call->g->builder, call->operands[0], call->result, "");
}

static LLVMValueRef hinted_copy(const OperationCall *call) {
    enum { WIDEST_ACCESS = 16 };
    Codegen *g = call->g;
    LLVMValueRef to = call->operands[0], from = call->operands[1];
    unsigned align = operation_constant(call, 3), hint = call->operation->variant;
    unsigned size = operation_constant(call, 2);
    LLVMTypeRef type = LLVMIntTypeInContext(g->context, 8 * size);
    bool is_load = call->operation->code == DEVICE_HINTED_LOAD;
    // These pass the nearest cache by, so programs poll and signal with them.
    bool is_watched = hint == HINT_VOLATILE || hint == HINT_SECOND_LEVEL;
    if (is_watched && size == align && size <= WIDEST_ACCESS) {
        if (is_load)
            ir_store(g, cpu_move_at_once(g, from, NULL, size), to, align);
        else
            cpu_move_at_once(g, to, ir_load(g, type, from, align), size);
    } else if (is_watched && is_load) {
        LLVMValueRef value = ir_load(g, type, from, align);
        LLVMSetVolatile(value, true);
        ir_store(g, value, to, align);
    } else {
        LLVMBuildMemCpy(g->builder, to, align, from, align, call->operands[2]);
    }
    return NULL;
}

// It may as well be done at once, and then there is nothing to wait for.
static LLVMValueRef start_copy(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef to = call->operands[0], size = call->operands[2], copied = call->operands[3];
    LLVMBuildMemCpy(g->builder, to, 4, call->operands[1], 1, copied);
    if (copied != size)
        LLVMBuildMemSet(g->builder, LLVMBuildGEP2(g->builder, g->i8, to, &copied, 1, ""),
                        LLVMConstNull(g->i8), LLVMBuildSub(g->builder, size, copied, ""), 1);
    return NULL;
}

static LLVMValueRef texture(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef *operands = call->operands, words = operands[TEXEL_WORDS], handle = operands[TEXEL_HANDLE];
    unsigned geometry = operation_constant(call, TEXEL_GEOMETRY);
    if (geometry == __minicc_linear)
        return ir_call(g, "__minicc_cpu_texture_fetch", g->void_type,
                       VALUES(words, handle, operands[TEXEL_INDEX]));
    if (geometry >= __minicc_gather)
        return ir_call(g, "__minicc_cpu_texture_gather", g->void_type,
                       VALUES(words, handle, operands[TEXEL_X], operands[TEXEL_Y],
                              ir_i32(g, geometry - __minicc_gather)));
    if (call->operation->code == DEVICE_TEXTURE_LEVEL)
        return ir_call(g, "__minicc_cpu_texture_sample_level", g->void_type,
                       VALUES(words, handle, ir_i32(g, geometry % __minicc_layered), operands[TEXEL_X],
                              operands[TEXEL_Y], operands[TEXEL_Z], operands[TEXEL_INDEX],
                              operands[TEXTURE_DETAIL], operands[TEXTURE_HAS_GRADIENTS]));
    return ir_call(g, "__minicc_cpu_texture_sample", g->void_type,
                   VALUES(words, handle, ir_i32(g, geometry % __minicc_layered), operands[TEXEL_X],
                          operands[TEXEL_Y], operands[TEXEL_Z], operands[TEXEL_INDEX]));
}

// An access that the boundary mode drops copies the texel onto itself.
static LLVMValueRef surface(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef *operands = call->operands, words = operands[TEXEL_WORDS];
    LLVMValueRef place = ir_call(g, "__minicc_cpu_surface_address", g->ptr,
                                 VALUES(operands[TEXEL_HANDLE], operands[TEXEL_X], operands[TEXEL_Y],
                                        operands[TEXEL_Z], operands[SURFACE_SIZE], operands[SURFACE_MODE]));
    place = LLVMBuildSelect(g->builder, LLVMBuildIsNull(g->builder, place, ""), words, place, "");
    bool writes = operation_constant(call, SURFACE_WRITES);
    LLVMBuildMemMove(g->builder, writes ? place : words, 1, writes ? words : place, 1,
                     operands[SURFACE_SIZE]);
    return NULL;
}

// Adds one lane by compare and exchange, and gives its old bits.
static LLVMValueRef add_lane_atomically(const OperationCall *call, unsigned lane) {
    Codegen *g = call->g;
    const Format *format = format_of_lane(call->operation->format);
    Ordering ordering = call->operation->ordering;
    LLVMValueRef address = ir_offset(g, call->operands[0], lane * sizeof(uint16_t)),
                 addend = call->operands[1];
    addend = LLVMBuildTrunc(g->builder,
                            LLVMBuildLShr(g->builder, addend, ir_constant_like(addend, lane ? 16 : 0), ""),
                            g->i16, "");
    LLVMBasicBlockRef retry = ir_append_block(g), done = ir_append_block(g);
    LLVMBuildBr(g->builder, retry);
    LLVMPositionBuilderAtEnd(g->builder, retry);
    LLVMValueRef old = build_atomic_load(g, g->i16, address, (Ordering){ORDER_RELAXED, ordering.scope});
    LLVMValueRef sum =
        LLVMBuildFAdd(g->builder, cpu_decode(g, old, format), cpu_decode(g, addend, format), "");
    Exchange exchange = build_compare_exchange(g, address, old, cpu_encode(g, sum, format, TO_NEAREST),
                                               ordering, ORDER_RELAXED);
    LLVMBuildCondBr(g->builder, exchange.succeeded, done, retry);
    LLVMPositionBuilderAtEnd(g->builder, done);
    return old;
}

static LLVMValueRef add_lanes_atomically(const OperationCall *call) {
    LLVMValueRef low = add_lane_atomically(call, 0);
    return call->operation->format->lanes > 1 ? cpu_join_halves(call->g, low, add_lane_atomically(call, 1))
                                              : low;
}

static LLVMValueRef narrow_atomic_add(const OperationCall *call) {
    return operation_outline(call, NULL, add_lanes_atomically);
}

const Lowering cpu_memory_lowerings[] = {
    {DEVICE_IS_IN_SPACE, is_in_space, NULL},
    {DEVICE_TO_SPACE, to_space, NULL},
    {DEVICE_FROM_SPACE, from_space, NULL},
    {DEVICE_HINTED_LOAD, hinted_copy, NULL},
    {DEVICE_HINTED_STORE, hinted_copy, NULL},
    {DEVICE_START_COPY, start_copy, NULL},
    {DEVICE_COMMIT_COPIES, cpu_do_nothing, NULL},
    {DEVICE_AWAIT_COPIES, cpu_do_nothing, NULL},
    {DEVICE_TEXTURE, texture, NULL},
    {DEVICE_TEXTURE_LEVEL, texture, NULL},
    {DEVICE_SURFACE, surface, NULL},
    {DEVICE_NARROW_ATOMIC_ADD, narrow_atomic_add, NULL},
    {0},
};
