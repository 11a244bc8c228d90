// Clusters. Each block has a worker of its own, and the runtime knows where their shared memory lies.
#include "codegen/target/cpu/operations/operations.h"

#define MAP_SYMBOL "__minicc_cpu_map_to_block"

// Another block's 32-bit address has its top bit set, and then the block's rank. The rest is the address in
// that block, without the bits that are always the same: those between its top two and its lowest 26.
enum { RANK_SHIFT = 27, LARGEST_RANK = 15, KEPT_BITS = 26, BIAS = 1 << (KEPT_BITS - 1), STATIC_BIT = 30 };

bool cpu_may_reach_other_blocks(Codegen *g) {
    return LLVMGetNamedFunction(g->module, MAP_SYMBOL) ||
           (g->dialect->relocatable_device_code &&
            g->dialect->gpu_arch >= operation_rows[DEVICE_MAP_TO_BLOCK].first_architecture);
}

static LLVMValueRef call_pure(Codegen *g, const char *name, LLVMTypeRef result, LLVMValueRef *operands,
                              unsigned count) {
    LLVMValueRef call = ir_call(g, name, result, operands, count);
    ir_mark_pure(g, call);
    return call;
}

static LLVMValueRef map(Codegen *g, LLVMValueRef pointer, LLVMValueRef rank) {
    return call_pure(g, MAP_SYMBOL, g->ptr, VALUES(pointer, rank));
}

static LLVMValueRef rank_of(Codegen *g, LLVMValueRef pointer) {
    return call_pure(g, "__minicc_cpu_block_of", g->i32, &pointer, 1);
}

static LLVMValueRef map_to_block(const OperationCall *call) {
    return map(call->g, call->operands[0], call->operands[1]);
}

static LLVMValueRef block_of(const OperationCall *call) { return rank_of(call->g, call->operands[0]); }

static LLVMValueRef is_in_cluster(const OperationCall *call) {
    return with(call->g, with(call->g, block_of(call), LLVMXor, -1), LLVMLShr, 31);
}

// Moves the bit that marks a static variable's address, and keeps the lowest bits.
static LLVMValueRef move_static_bit(Codegen *g, LLVMValueRef address, int from, int to) {
    LLVMValueRef bit = with(g, with(g, with(g, address, LLVMLShr, from), LLVMAnd, 1), LLVMShl, to);
    return LLVMBuildOr(g->builder, bit, with(g, address, LLVMAnd, (1 << KEPT_BITS) - 1), "");
}

static void return_if(Codegen *g, LLVMValueRef condition, LLVMValueRef result) {
    LLVMBasicBlockRef returns = ir_append_block(g), rest = ir_append_block(g);
    LLVMBuildCondBr(g->builder, condition, returns, rest);
    LLVMPositionBuilderAtEnd(g->builder, returns);
    LLVMBuildRet(g->builder, result);
    LLVMPositionBuilderAtEnd(g->builder, rest);
}

static LLVMValueRef is_alone(Codegen *g) {
    return LLVMBuildIsNull(g->builder, cpu_special_register(g, REGISTER_IS_EXPLICIT_CLUSTER), "");
}

LLVMValueRef cpu_cluster_to_offset(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef pointer = call->operands[0], if_own = cpu_shared_to_offset(g, pointer);
    return_if(g, is_alone(g), if_own);
    LLVMValueRef rank = rank_of(g, pointer), own_rank = cpu_special_register(g, REGISTER_RANK_IN_CLUSTER);
    return_if(g, LLVMBuildICmp(g->builder, LLVMIntEQ, rank, own_rank, ""), if_own);
    return_if(g, LLVMBuildICmp(g->builder, LLVMIntSLT, rank, ir_i32(g, 0), ""), if_own);
    LLVMValueRef within = with(g, cpu_shared_to_offset(g, map(g, pointer, own_rank)), LLVMAdd, BIAS);
    LLVMValueRef block = with(g, with(g, rank, LLVMShl, RANK_SHIFT), LLVMOr, INT32_MIN);
    return LLVMBuildOr(g->builder, move_static_bit(g, within, STATIC_BIT, KEPT_BITS),
                       LLVMBuildZExt(g->builder, block, g->i64, ""), "");
}

LLVMValueRef cpu_cluster_from_offset(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef offset = LLVMBuildTrunc(g->builder, call->operands[0], g->i32, "");
    LLVMValueRef if_own = cpu_shared_from_offset(g, call->operands[0]);
    return_if(g, is_alone(g), if_own);
    return_if(g, LLVMBuildICmp(g->builder, LLVMIntSGE, offset, ir_i32(g, 0), ""), if_own);
    LLVMValueRef within = with(g, move_static_bit(g, offset, KEPT_BITS, STATIC_BIT), LLVMSub, BIAS);
    return map(g, cpu_shared_from_offset(g, within),
               with(g, with(g, offset, LLVMLShr, RANK_SHIFT), LLVMAnd, LARGEST_RANK));
}

static LLVMValueRef barrier(const OperationCall *call) {
    const char *name = call->operation->variant == CLUSTER_WAITS ? "cluster_barrier" : "cluster_arrive";
    return cpu_call_fiber(call->g, name, call->result, NULL, 0);
}

const Lowering cpu_cluster_lowerings[] = {
    {DEVICE_CLUSTER_BARRIER, barrier, NULL},
    {DEVICE_MAP_TO_BLOCK, map_to_block, NULL},
    {DEVICE_BLOCK_OF, block_of, NULL},
    {DEVICE_IS_IN_CLUSTER, is_in_cluster, NULL},
    {DEVICE_GRID_DEPENDENCE, cpu_do_nothing, NULL}, // a grid starts only when those before it have ended
    {0},
};
