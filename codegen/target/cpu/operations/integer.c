// Integer operations.
#include "codegen/target/cpu/operations/operations.h"

static LLVMValueRef resize(Codegen *g, LLVMValueRef value, unsigned width, bool by_sign) {
    return LLVMBuildIntCast2(g->builder, value, LLVMIntTypeInContext(g->context, width), by_sign, "");
}

static bool is_signed(const OperationCall *call) { return call->operation->format->kind == 's'; }

static LLVMValueRef field_of_word(Codegen *g, LLVMValueRef word, unsigned index, unsigned width,
                                  bool by_sign) {
    return resize(g, resize(g, with(g, word, LLVMLShr, (int64_t)index * width), width, false), 32, by_sign);
}

static LLVMValueRef multiply_high(const OperationCall *call) {
    Codegen *g = call->g;
    unsigned width = call->operation->format->width;
    LLVMValueRef a = resize(g, call->operands[0], 2 * width, is_signed(call));
    LLVMValueRef b = resize(g, call->operands[1], 2 * width, is_signed(call));
    return resize(g, with(g, LLVMBuildMul(g->builder, a, b, ""), LLVMLShr, width), width, false);
}

static LLVMValueRef multiply_24(const OperationCall *call) {
    LLVMValueRef a = field_of_word(call->g, call->operands[0], 0, 24, is_signed(call));
    return LLVMBuildMul(call->g->builder, a,
                        field_of_word(call->g, call->operands[1], 0, 24, is_signed(call)), "");
}

static LLVMValueRef add_distance(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef greater = ir_intrinsic_on(g, is_signed(call) ? "llvm.smax" : "llvm.umax", call->operands, 2);
    LLVMValueRef lesser = ir_intrinsic_on(g, is_signed(call) ? "llvm.smin" : "llvm.umin", call->operands, 2);
    return LLVMBuildAdd(g->builder, LLVMBuildSub(g->builder, greater, lesser, ""), call->operands[2], "");
}

static LLVMValueRef dot_product(const OperationCall *call) {
    Codegen *g = call->g;
    const DeviceOperation *operation = call->operation;
    unsigned count = operation->code == DEVICE_DOT_PRODUCT_4 ? 4 : 2;
    unsigned first_byte = operation->variant == HIGH_HALF ? 2 : 0;
    LLVMValueRef sum = call->operands[2];
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef a = field_of_word(g, call->operands[0], i, 32 / count, is_signed(call));
        LLVMValueRef b =
            field_of_word(g, call->operands[1], first_byte + i, 8, operation->source->kind == 's');
        sum = LLVMBuildAdd(g->builder, sum, LLVMBuildMul(g->builder, a, b, ""), "");
    }
    return sum;
}

static LLVMValueRef funnel_shift(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef count = ir_intrinsic_on(g, "llvm.umin", VALUES(call->operands[2], ir_i32(g, 32)));
    if (call->operation->variant == SHIFT_LEFT) count = LLVMBuildSub(g->builder, ir_i32(g, 32), count, "");
    LLVMValueRef both = cpu_join_halves(g, call->operands[0], call->operands[1]);
    return resize(g, LLVMBuildLShr(g->builder, both, resize(g, count, 64, false), ""), 32, false);
}

// Each digit of the selector picks one of eight bytes, or with its top bit that byte's sign.
static LLVMValueRef permute(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef bytes = cpu_join_halves(g, call->operands[0], call->operands[1]), result = ir_i32(g, 0);
    for (unsigned i = 0; i < 4; i++) {
        LLVMValueRef digit = field_of_word(g, call->operands[2], i, 4, false);
        LLVMValueRef shift = resize(g, with(g, with(g, digit, LLVMAnd, 7), LLVMShl, 3), 64, false);
        LLVMValueRef byte = resize(g, LLVMBuildLShr(g->builder, bytes, shift, ""), 8, false);
        LLVMValueRef takes_sign = LLVMBuildICmp(g->builder, LLVMIntUGT, digit, ir_i32(g, 7), "");
        byte = LLVMBuildSelect(g->builder, takes_sign, with(g, byte, LLVMAShr, 7), byte, "");
        result =
            LLVMBuildOr(g->builder, result, with(g, resize(g, byte, 32, false), LLVMShl, 8 * (int64_t)i), "");
    }
    return result;
}

static LLVMValueRef find_nth_set(const OperationCall *call) {
    return ir_call(call->g, "__minicc_cpu_find_nth_set", call->result, call->operands, call->count);
}

const Lowering cpu_integer_lowerings[] = {
    {DEVICE_MULTIPLY_HIGH, multiply_high, NULL},
    {DEVICE_MULTIPLY_24, multiply_24, NULL},
    {DEVICE_ADD_DISTANCE, add_distance, NULL},
    {DEVICE_DOT_PRODUCT_4, dot_product, NULL},
    {DEVICE_DOT_PRODUCT_2, dot_product, NULL},
    {DEVICE_FUNNEL_SHIFT, funnel_shift, NULL},
    {DEVICE_PERMUTE, permute, NULL},
    {DEVICE_FIND_NTH_SET, find_nth_set, NULL},
    {0},
};
