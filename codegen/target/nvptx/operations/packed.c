// Sums and differences of a word's bytes, all at once: the top bit of each is kept out of the carries.
#include "codegen/target/nvptx/operations/operations.h"

static LLVMValueRef bytes_of(Codegen *g, uint32_t byte) {
    return LLVMConstInt(g->i32, byte * 0x01010101U, false);
}

// All ones in each byte whose top bit is set.
static LLVMValueRef spread_tops(const OperationCall *call, LLVMValueRef word) {
    enum { SIGN_OF_EACH_BYTE = 0xba98 };
    return gpu_call_intrinsic(call, "prmt",
                              VALUES(word, ir_i32(call->g, 0), ir_i32(call->g, SIGN_OF_EACH_BYTE)));
}

// The bits of `set` where the mask has ones, and those of `clear` elsewhere.
static LLVMValueRef blend(LLVMBuilderRef builder, LLVMValueRef mask, LLVMValueRef set, LLVMValueRef clear) {
    return LLVMBuildXor(builder, clear,
                        LLVMBuildAnd(builder, mask, LLVMBuildXor(builder, set, clear, ""), ""), "");
}

// With ~b for b, a difference overflows just as a sum does.
static LLVMValueRef saturate(const OperationCall *call, LLVMValueRef a, LLVMValueRef b, LLVMValueRef result) {
    LLVMBuilderRef builder = call->g->builder;
    if (call->operation->format->kind == 's') {
        LLVMValueRef overflows = LLVMBuildAnd(builder, LLVMBuildXor(builder, a, result, ""),
                                              LLVMBuildXor(builder, b, result, ""), "");
        LLVMValueRef limit = LLVMBuildXor(builder, spread_tops(call, a), bytes_of(call->g, 0x7f), "");
        return blend(builder, spread_tops(call, overflows), limit, result);
    }
    LLVMValueRef carries = spread_tops(
        call, blend(builder, LLVMBuildXor(builder, a, b, ""), LLVMBuildNot(builder, result, ""), a));
    return LLVMBuildBinOp(builder, call->operation->variant == PACKED_ADD ? LLVMOr : LLVMAnd, result, carries,
                          "");
}

static LLVMValueRef packed_binary(const OperationCall *call) {
    const DeviceOperation *operation = call->operation;
    bool adds = operation->variant == PACKED_ADD;
    if (operation->format->width != 8 || (!adds && operation->variant != PACKED_SUBTRACT))
        return lower_packed(call);
    LLVMBuilderRef builder = call->g->builder;
    LLVMValueRef a = call->operands[0], b = call->operands[1];
    LLVMValueRef tops = bytes_of(call->g, 0x80), rest = bytes_of(call->g, 0x7f);
    LLVMValueRef low_b = LLVMBuildAnd(builder, b, rest, "");
    LLVMValueRef low = adds ? LLVMBuildAdd(builder, LLVMBuildAnd(builder, a, rest, ""), low_b, "")
                            : LLVMBuildSub(builder, LLVMBuildOr(builder, a, tops, ""), low_b, "");
    if (!adds) b = LLVMBuildNot(builder, b, "");
    LLVMValueRef result =
        LLVMBuildXor(builder, low, LLVMBuildAnd(builder, LLVMBuildXor(builder, a, b, ""), tops, ""), "");
    return operation->modes & MODE_SATURATES ? saturate(call, a, b, result) : result;
}

const Lowering gpu_packed_lowerings[] = {{DEVICE_PACKED_BINARY, packed_binary, NULL}, {0}};
