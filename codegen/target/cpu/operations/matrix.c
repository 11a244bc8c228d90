// Matrices that a warp holds. The lanes share one out in runs, row by row.
#include "codegen/target/cpu/operations/operations.h"

#include <string.h>

static void sync_warp(Codegen *g) { cpu_call_fiber(g, "sync_warp", g->void_type, VALUES(ir_i32(g, -1))); }

static LLVMValueRef element_in_memory(const OperationCall *call, Fragment fragment, LLVMValueRef index,
                                      LLVMTypeRef type) {
    Codegen *g = call->g;
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef row = LLVMBuildUDiv(builder, index, ir_i64(g, fragment.columns), "");
    LLVMValueRef column = LLVMBuildURem(builder, index, ir_i64(g, fragment.columns), "");
    bool is_by_rows = operation_constant(call, MATRIX_BY_ROWS);
    LLVMValueRef stride = LLVMBuildZExt(builder, call->operands[MATRIX_STRIDE], g->i64, "");
    LLVMValueRef line = LLVMBuildMul(builder, is_by_rows ? row : column, stride, "");
    return LLVMBuildGEP2(builder, type, call->operands[MATRIX_MEMORY],
                         VALUES(LLVMBuildAdd(builder, line, is_by_rows ? column : row, "")), "");
}

// The lanes take turns, so each access to memory is fenced off from what the others do before and after.
static LLVMValueRef transfer(const OperationCall *call) {
    Codegen *g = call->g;
    Fragment fragment =
        operation_fragment(call, operation_constant(call, MATRIX_ROLE), call->operation->format);
    unsigned size = fragment.element_size;
    LLVMTypeRef type = LLVMIntTypeInContext(g->context, 8 * size);
    bool is_load = call->operation->code == DEVICE_LOAD_MATRIX;
    LLVMValueRef lane = LLVMBuildZExt(g->builder, cpu_special_register(g, REGISTER_LANE), g->i64, "");
    LLVMValueRef first = LLVMBuildMul(g->builder, lane, ir_i64(g, fragment.share), "");
    sync_warp(g);
    for (unsigned i = 0; i < fragment.elements; i++) {
        LLVMValueRef index = LLVMBuildAdd(g->builder, first, ir_i64(g, i % fragment.share), "");
        LLVMValueRef far = element_in_memory(call, fragment, index, type);
        LLVMValueRef near = ir_offset(g, call->operands[MATRIX_FRAGMENT], (uint64_t)i * size);
        ir_store(g, ir_load(g, type, is_load ? far : near, size), is_load ? near : far, size);
    }
    sync_warp(g);
    return NULL;
}

static LLVMValueRef element_code(Codegen *g, const Format *format) {
    static const char *const names[] = {"f16", "bf16", "tf32", "f32",
                                        "f64", "s8",   "u8",   "s32"}; // MiniccElement
    int code = 0;
    while (strcmp(names[code], format->name) != 0) code++;
    return ir_i32(g, code);
}

// Where each lane keeps its fragment. The fibers of a block see each other's stacks.
static LLVMValueRef gather(Codegen *g, LLVMValueRef fragment) {
    LLVMValueRef all = ir_alloca(g, LLVMArrayType2(g->i64, GPU_WARP_SIZE), 8);
    cpu_call_fiber(g, "gather", g->i32,
                   VALUES(ir_i32(g, -1), LLVMBuildPtrToInt(g->builder, fragment, g->i64, ""), all));
    return all;
}

static LLVMValueRef multiply(const OperationCall *call) {
    Codegen *g = call->g;
    const DeviceOperation *operation = call->operation;
    LLVMValueRef *operands = call->operands;
    LLVMValueRef fields[] = {operands[0],
                             operands[1],
                             operands[2],
                             element_code(g, operation->format),
                             element_code(g, operation->source),
                             element_code(g, operation->addend),
                             operands[PRODUCT_SATURATES]};
    LLVMValueRef product = ir_constant(g, LLVMConstArray2(g->i32, fields, ARRAY_LENGTH(fields)));
    LLVMValueRef a = gather(g, operands[PRODUCT_A]), b = gather(g, operands[PRODUCT_B]);
    ir_call(g, "__minicc_cpu_multiply_matrices", g->void_type,
            VALUES(product, cpu_special_register(g, REGISTER_LANE), operands[PRODUCT_D], a, b,
                   operands[PRODUCT_C]));
    sync_warp(g); // the others are still reading this lane's operands
    return NULL;
}

const Lowering cpu_matrix_lowerings[] = {{DEVICE_LOAD_MATRIX, transfer, NULL},
                                         {DEVICE_STORE_MATRIX, transfer, NULL},
                                         {DEVICE_MULTIPLY_MATRICES, multiply, NULL},
                                         {0}};
