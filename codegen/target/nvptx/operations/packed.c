// Sums, differences and comparisons of a word's bytes, all at once: the top bit of each is kept out of the
// carries.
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

// This and the next answer in the top bit of each byte.
static LLVMValueRef differs(Codegen *g, LLVMValueRef a, LLVMValueRef b) {
    LLVMValueRef bits = LLVMBuildXor(g->builder, a, b, ""), rest = bytes_of(g, 0x7f);
    return LLVMBuildOr(
        g->builder, LLVMBuildAdd(g->builder, LLVMBuildAnd(g->builder, bits, rest, ""), rest, ""), bits, "");
}

static LLVMValueRef is_at_least(const OperationCall *call, LLVMValueRef a, LLVMValueRef b) {
    LLVMBuilderRef builder = call->g->builder;
    LLVMValueRef by_rest = LLVMBuildSub(builder, LLVMBuildOr(builder, a, bytes_of(call->g, 0x80), ""),
                                        LLVMBuildAnd(builder, b, bytes_of(call->g, 0x7f), ""), "");
    return blend(builder, LLVMBuildXor(builder, a, b, ""), call->operation->format->kind == 's' ? b : a,
                 by_rest);
}

static LLVMValueRef packed_comparison(const OperationCall *call) {
    // For eq, ne, lt, le, gt and ge.
    static const struct {
        bool is_ordered, swaps, negates;
    } relations[] = {{false, false, true}, {false, false, false}, {true, false, true},
                     {true, true, false},  {true, true, true},    {true, false, false}};
    if (call->operation->format->width != 8) return lower_packed(call);
    Codegen *g = call->g;
    __auto_type relation = relations[call->operation->variant];
    LLVMValueRef a = call->operands[relation.swaps], b = call->operands[!relation.swaps];
    LLVMValueRef tops = relation.is_ordered ? is_at_least(call, a, b) : differs(g, a, b);
    LLVMValueRef mask = spread_tops(call, relation.negates ? LLVMBuildNot(g->builder, tops, "") : tops);
    return call->operation->code == DEVICE_PACKED_MASK ? mask
                                                       : LLVMBuildAnd(g->builder, mask, bytes_of(g, 1), "");
}

static LLVMValueRef extreme(const OperationCall *call, bool is_maximum) {
    LLVMValueRef mask = spread_tops(call, is_at_least(call, call->operands[0], call->operands[1]));
    return blend(call->g->builder, mask, call->operands[!is_maximum], call->operands[is_maximum]);
}

static LLVMValueRef sum_or_difference(const OperationCall *call, bool adds) {
    LLVMBuilderRef builder = call->g->builder;
    LLVMValueRef a = call->operands[0], b = call->operands[1];
    LLVMValueRef tops = bytes_of(call->g, 0x80), rest = bytes_of(call->g, 0x7f);
    LLVMValueRef low_b = LLVMBuildAnd(builder, b, rest, "");
    LLVMValueRef low = adds ? LLVMBuildAdd(builder, LLVMBuildAnd(builder, a, rest, ""), low_b, "")
                            : LLVMBuildSub(builder, LLVMBuildOr(builder, a, tops, ""), low_b, "");
    if (!adds) b = LLVMBuildNot(builder, b, "");
    LLVMValueRef result =
        LLVMBuildXor(builder, low, LLVMBuildAnd(builder, LLVMBuildXor(builder, a, b, ""), tops, ""), "");
    return call->operation->modes & MODE_SATURATES ? saturate(call, a, b, result) : result;
}

static LLVMValueRef packed_binary(const OperationCall *call) {
    if (call->operation->format->width != 8) return lower_packed(call);
    switch (call->operation->variant) {
    case PACKED_ADD: return sum_or_difference(call, true);
    case PACKED_SUBTRACT: return sum_or_difference(call, false);
    case PACKED_MINIMUM: return extreme(call, false);
    case PACKED_MAXIMUM: return extreme(call, true);
    default: return lower_packed(call);
    }
}

const Lowering gpu_packed_lowerings[] = {{DEVICE_PACKED_BINARY, packed_binary, NULL},
                                         {DEVICE_PACKED_MASK, packed_comparison, NULL},
                                         {DEVICE_PACKED_TEST, packed_comparison, NULL},
                                         {0}};
