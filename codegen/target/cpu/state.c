// What a thread on the CPU device knows about itself, all of it from the worker's MiniccCpuState.
#include "codegen/target/cpu/cpu.h"

#include <llvm-c/Target.h>
#include <string.h>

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

static const struct {
    const char *name;
    size_t offset;
} stored_registers[] = {
    {"tid.x", STATE_OFFSET(thread_index[0])},
    {"tid.y", STATE_OFFSET(thread_index[1])},
    {"tid.z", STATE_OFFSET(thread_index[2])},
    {"ctaid.x", STATE_OFFSET(block_index[0])},
    {"ctaid.y", STATE_OFFSET(block_index[1])},
    {"ctaid.z", STATE_OFFSET(block_index[2])},
    {"ntid.x", STATE_OFFSET(block_size[0])},
    {"ntid.y", STATE_OFFSET(block_size[1])},
    {"ntid.z", STATE_OFFSET(block_size[2])},
    {"nctaid.x", STATE_OFFSET(grid_size[0])},
    {"nctaid.y", STATE_OFFSET(grid_size[1])},
    {"nctaid.z", STATE_OFFSET(grid_size[2])},
    {"smid", STATE_OFFSET(worker)},
    {"dynamic_smem_size", STATE_OFFSET(dynamic_shared_size)},
};

static LLVMValueRef linear_thread_index(Codegen *g) {
    LLVMValueRef index = cpu_special_register(g, "tid.z");
    index = LLVMBuildMul(g->builder, index, cpu_special_register(g, "ntid.y"), "");
    index = LLVMBuildAdd(g->builder, index, cpu_special_register(g, "tid.y"), "");
    index = LLVMBuildMul(g->builder, index, cpu_special_register(g, "ntid.x"), "");
    return LLVMBuildAdd(g->builder, index, cpu_special_register(g, "tid.x"), "");
}

static LLVMValueRef lane_mask(Codegen *g, const char *relation) {
    LLVMValueRef own = LLVMBuildShl(g->builder, ir_i32(g, 1), cpu_special_register(g, "laneid"), "");
    LLVMValueRef below = LLVMBuildSub(g->builder, own, ir_i32(g, 1), "");
    LLVMValueRef up_to = LLVMBuildOr(g->builder, below, own, "");
    if (strcmp(relation, "eq") == 0) return own;
    if (strcmp(relation, "lt") == 0) return below;
    if (strcmp(relation, "le") == 0) return up_to;
    if (strcmp(relation, "ge") == 0) return LLVMBuildNot(g->builder, below, "");
    return strcmp(relation, "gt") == 0 ? LLVMBuildNot(g->builder, up_to, "") : NULL;
}

LLVMValueRef cpu_special_register(Codegen *g, const char *name) {
    for (size_t i = 0; i < ARRAY_LENGTH(stored_registers); i++)
        if (strcmp(name, stored_registers[i].name) == 0)
            return cpu_read_state(g, stored_registers[i].offset, g->i32);
    if (strcmp(name, "warpsize") == 0 || strcmp(name, "WARP_SZ") == 0) return ir_i32(g, 32);
    if (strcmp(name, "laneid") == 0)
        return LLVMBuildAnd(g->builder, linear_thread_index(g), ir_i32(g, 31), "");
    if (strcmp(name, "warpid") == 0)
        return LLVMBuildLShr(g->builder, linear_thread_index(g), ir_i32(g, 5), "");
    if (after_prefix(name, "lanemask_") || after_prefix(name, "lanemask."))
        return lane_mask(g, name + strlen("lanemask_"));
    if (strcmp(name, "clock") == 0 || strcmp(name, "clock64") == 0 || strcmp(name, "globaltimer") == 0)
        return ir_call(g, "__minicc_cpu_clock", g->i64, NULL, 0);
    return NULL;
}

static LLVMValueRef distance(Codegen *g, LLVMValueRef from, LLVMValueRef to) {
    return LLVMBuildPtrDiff2(g->builder, g->i8, to, from, "");
}

LLVMValueRef cpu_shared_to_offset(Codegen *g, LLVMValueRef pointer) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef dynamic = distance(g, cpu_read_state(g, STATE_OFFSET(dynamic_shared), g->ptr), pointer);
    LLVMValueRef size = LLVMBuildZExt(builder, cpu_special_register(g, "dynamic_smem_size"), g->i64, "");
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
