// What a thread on the CPU device knows about itself, all of it from the worker's MiniccCpuState.
#include "codegen/target/cpu/cpu.h"

#include <llvm-c/Target.h>
#include <string.h>

#define LANE_SYMBOL "__minicc_lane"

// Dynamic shared memory has the offsets from zero. Static variables are thread-local like the state itself,
// so their distance from it is small, and is counted from here.
enum { STATIC_SHARED_ORIGIN = 1 << 30, DYNAMIC_SHARED_LIMIT = 1 << 20 };

LLVMValueRef cpu_thread_local(Codegen *g, const char *name, LLVMTypeRef type, bool is_ours) {
    LLVMValueRef global = LLVMGetNamedGlobal(g->module, name);
    if (global) return global;
    global = LLVMAddGlobal(g->module, type, name);
    LLVMSetThreadLocal(global, true);
    if (is_ours) {
        LLVMSetInitializer(global, LLVMConstNull(type));
        ir_make_internal(global);
    }
    return global;
}

LLVMValueRef cpu_state(Codegen *g) {
    return cpu_thread_local(g, CPU_STATE_SYMBOL, LLVMArrayType2(g->i64, sizeof(MiniccCpuState) / 8), false);
}

LLVMValueRef cpu_read_state(Codegen *g, size_t offset, LLVMTypeRef type) {
    return ir_load(g, type, ir_offset(g, cpu_state(g), offset), type == g->i32 ? 4 : 8);
}

int64_t cpu_state_offset(Codegen *g, LLVMValueRef instruction) {
    if (!LLVMIsALoadInst(instruction)) return -1;
    LLVMValueRef pointer = LLVMGetOperand(instruction, 0);
    if (pointer == cpu_state(g)) return 0;
    bool is_byte_offset = LLVMIsAConstantExpr(pointer) && LLVMGetConstOpcode(pointer) == LLVMGetElementPtr &&
                          LLVMGetOperand(pointer, 0) == cpu_state(g) &&
                          LLVMGetGEPSourceElementType(pointer) == g->i8;
    return is_byte_offset ? LLVMConstIntGetSExtValue(LLVMGetOperand(pointer, 1)) : -1;
}

static LLVMValueRef linear_index(Codegen *g, SpecialRegister place, SpecialRegister size) {
    LLVMValueRef index = cpu_special_register(g, place + 2);
    for (unsigned axis = 2; axis--;) {
        index = LLVMBuildMul(g->builder, index, cpu_special_register(g, size + axis), "");
        index = LLVMBuildAdd(g->builder, index, cpu_special_register(g, place + axis), "");
    }
    return index;
}

static LLVMValueRef linear_thread_index(Codegen *g) {
    return linear_index(g, REGISTER_THREAD_INDEX, REGISTER_BLOCK_SIZE);
}

bool cpu_is_lane_number(LLVMValueRef instruction) {
    return strcmp(ir_callee_name(instruction), LANE_SYMBOL) == 0;
}

static LLVMValueRef below(Codegen *g, int64_t limit, LLVMValueRef value) {
    LLVMMetadataRef bounds[] = {LLVMValueAsMetadata(ir_i32(g, 0)), LLVMValueAsMetadata(ir_i32(g, limit))};
    ir_set_metadata(g, value, "range", LLVMMDNodeInContext2(g->context, bounds, ARRAY_LENGTH(bounds)));
    return value;
}

static LLVMValueRef read_index_or_size(Codegen *g, unsigned special_register) {
    unsigned first = special_register - special_register % 3;
    bool is_of_block = first == REGISTER_THREAD_INDEX || first == REGISTER_BLOCK_SIZE;
    return below(g, is_of_block ? MINICC_MOST_THREADS + 1 : INT64_C(1) << 31,
                 cpu_read_state(g, special_register * sizeof(unsigned), g->i32));
}

static LLVMValueRef lane_number(Codegen *g) {
    LLVMValueRef call = below(g, MINICC_LANES, ir_call(g, LANE_SYMBOL, g->i32, NULL, 0));
    ir_mark_pure(g, call);
    return call;
}

static LLVMValueRef expand_lane_number(Codegen *g, LLVMValueRef call, const void *detail) {
    (void)call, (void)detail;
    return LLVMBuildAnd(g->builder, linear_thread_index(g), ir_i32(g, MINICC_LANES - 1), "");
}

void cpu_expand_lane_numbers(Codegen *g) {
    LLVMValueRef function = LLVMGetNamedFunction(g->module, LANE_SYMBOL);
    if (function) ir_expand_calls(g, function, expand_lane_number, NULL);
}

static LLVMValueRef along_axis_of_cluster(Codegen *g, unsigned special_register) {
    unsigned axis = (special_register - REGISTER_CLUSTER_INDEX) % 3, first = special_register - axis;
    LLVMValueRef size = cpu_read_state(g, STATE_OFFSET(cluster_size) + axis * sizeof(unsigned), g->i32);
    if (first == REGISTER_CLUSTER_SIZE) return size;
    unsigned whole = first == REGISTER_CLUSTER_COUNT ? REGISTER_GRID_SIZE : REGISTER_BLOCK_INDEX;
    return LLVMBuildBinOp(g->builder, first == REGISTER_INDEX_IN_CLUSTER ? LLVMURem : LLVMUDiv,
                          read_index_or_size(g, whole + axis), size, "");
}

static LLVMValueRef blocks_in_cluster(Codegen *g) {
    LLVMValueRef count = ir_i32(g, 1);
    for (unsigned axis = 0; axis < 3; axis++)
        count = LLVMBuildMul(g->builder, count, along_axis_of_cluster(g, REGISTER_CLUSTER_SIZE + axis), "");
    return count;
}

LLVMValueRef cpu_special_register(Codegen *g, unsigned special_register) {
    _Static_assert(STATE_OFFSET(grid_size) == REGISTER_GRID_SIZE * sizeof(unsigned), "both have one order");
    switch (special_register) {
    case REGISTER_MULTIPROCESSOR: return cpu_read_state(g, STATE_OFFSET(worker), g->i32);
    case REGISTER_DYNAMIC_SHARED_SIZE: return cpu_read_state(g, STATE_OFFSET(dynamic_shared_size), g->i32);
    case REGISTER_LANE: return lane_number(g);
    case REGISTER_WARP: return LLVMBuildLShr(g->builder, linear_thread_index(g), ir_i32(g, 5), "");
    case REGISTER_RANK_IN_CLUSTER: return linear_index(g, REGISTER_INDEX_IN_CLUSTER, REGISTER_CLUSTER_SIZE);
    case REGISTER_BLOCKS_IN_CLUSTER: return blocks_in_cluster(g);
    case REGISTER_IS_EXPLICIT_CLUSTER: return cpu_read_state(g, STATE_OFFSET(is_explicit_cluster), g->i32);
    default:
        return (special_register < REGISTER_CLUSTER_INDEX ? read_index_or_size
                                                          : along_axis_of_cluster)(g, special_register);
    }
}

static LLVMValueRef distance(Codegen *g, LLVMValueRef from, LLVMValueRef to) {
    return LLVMBuildPtrDiff2(g->builder, g->i8, to, from, "");
}

LLVMValueRef cpu_shared_to_offset(Codegen *g, LLVMValueRef pointer) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef dynamic = distance(g, cpu_read_state(g, STATE_OFFSET(dynamic_shared), g->ptr), pointer);
    LLVMValueRef size =
        LLVMBuildZExt(builder, cpu_special_register(g, REGISTER_DYNAMIC_SHARED_SIZE), g->i64, "");
    // The origin keeps the pointer's low bits, by which programs align and swizzle.
    LLVMValueRef low_bits =
        LLVMBuildAnd(builder, LLVMBuildPtrToInt(builder, cpu_state(g), g->i64, ""), ir_i64(g, 1023), "");
    LLVMValueRef origin = LLVMBuildAdd(builder, low_bits, ir_i64(g, STATIC_SHARED_ORIGIN), "");
    LLVMValueRef fixed = LLVMBuildAdd(builder, distance(g, cpu_state(g), pointer), origin, "");
    return LLVMBuildSelect(builder, LLVMBuildICmp(builder, LLVMIntULE, dynamic, size, ""), dynamic, fixed,
                           "");
}

LLVMValueRef cpu_shared_from_offset(Codegen *g, LLVMValueRef offset) {
    LLVMBuilderRef builder = g->builder;
    offset = LLVMBuildZExt(builder, LLVMBuildTrunc(builder, offset, g->i32, ""), g->i64, "");
    LLVMValueRef dynamic =
        LLVMBuildPtrToInt(builder, cpu_read_state(g, STATE_OFFSET(dynamic_shared), g->ptr), g->i64, "");
    LLVMValueRef origin =
        LLVMBuildAnd(builder, LLVMBuildPtrToInt(builder, cpu_state(g), g->i64, ""), ir_i64(g, -1024), "");
    LLVMValueRef fixed = LLVMBuildSub(builder, origin, ir_i64(g, STATIC_SHARED_ORIGIN), "");
    LLVMValueRef is_dynamic = LLVMBuildICmp(builder, LLVMIntULT, offset, ir_i64(g, DYNAMIC_SHARED_LIMIT), "");
    LLVMValueRef base = LLVMBuildSelect(builder, is_dynamic, dynamic, fixed, "");
    return LLVMBuildIntToPtr(builder, LLVMBuildAdd(builder, base, offset, ""), g->ptr, "");
}
