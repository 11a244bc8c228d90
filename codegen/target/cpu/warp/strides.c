// How much a value probably grows from one lane to the next, supposing that rows of the block are at least
// half a warp wide.
#include "codegen/target/cpu/warp/warp.h"

enum { LARGEST_STRIDE = 1 << 12, ROW = LANES / 2 };

typedef struct Guesser {
    const WarpPlan *plan;
    Map *known;
} Guesser;

static int64_t stride_of(const Guesser *guesser, LLVMValueRef value, unsigned operand) {
    return likely_stride(guesser->plan, guesser->known, LLVMGetOperand(value, operand));
}

// A factor that isn't a constant is taken to be large.
static int64_t constant_operand(LLVMValueRef value) {
    LLVMValueRef right = LLVMGetOperand(value, 1);
    bool is_known = LLVMIsAConstantInt(right) && LLVMGetIntTypeWidth(LLVMTypeOf(right)) <= 64;
    int64_t number = is_known ? LLVMConstIntGetSExtValue(right) : INT32_MAX;
    if (number < -INT32_MAX || number > INT32_MAX) return INT32_MAX;
    bool is_shift = LLVMIsAInstruction(value) && (LLVMGetInstructionOpcode(value) == LLVMShl ||
                                                  LLVMGetInstructionOpcode(value) == LLVMLShr ||
                                                  LLVMGetInstructionOpcode(value) == LLVMAShr);
    if (!is_shift) return number;
    return number >= 0 && number < 31 ? 1 << number : INT32_MAX;
}

static int64_t of_arithmetic(const Guesser *guesser, LLVMValueRef value) {
    int64_t left = stride_of(guesser, value, 0), right = stride_of(guesser, value, 1),
            constant = constant_operand(value);
    if (left == UNKNOWN_STRIDE || right == UNKNOWN_STRIDE) return UNKNOWN_STRIDE;
    if (!left && !right) return 0;
    switch (LLVMGetInstructionOpcode(value)) {
    case LLVMAdd:
    case LLVMOr: return left + right;
    case LLVMSub: return left - right;
    case LLVMMul:
    case LLVMShl: return right ? UNKNOWN_STRIDE : left * constant;
    case LLVMAnd:
        if (right || left != 1) return right ? UNKNOWN_STRIDE : left;
        return constant % ROW == 0 ? 0 : (~constant & (ROW - 1)) ? UNKNOWN_STRIDE : left;
    case LLVMURem:
    case LLVMSRem: return !right && constant >= ROW * left ? left : UNKNOWN_STRIDE;
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMLShr:
    case LLVMAShr:
        if (right || constant <= 0) return UNKNOWN_STRIDE;
        return constant >= ROW * left ? 0 : left % constant ? UNKNOWN_STRIDE : left / constant;
    default: return UNKNOWN_STRIDE;
    }
}

static int64_t of_address(const Guesser *guesser, LLVMValueRef address) {
    int64_t sum = stride_of(guesser, address, 0);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
    for (int i = 1; i < LLVMGetNumOperands(address) && sum != UNKNOWN_STRIDE; i++) {
        LLVMValueRef index = LLVMGetOperand(address, i);
        if (i > 1)
            type =
                type_of_part(type, LLVMIsAConstantInt(index) ? (unsigned)LLVMConstIntGetZExtValue(index) : 0);
        int64_t stride = stride_of(guesser, address, i);
        sum = stride == UNKNOWN_STRIDE ? stride : sum + stride * (int64_t)ir_size_of(guesser->plan->g, type);
    }
    return sum;
}

// One of these operands is the result, and a clamped index mostly isn't clamped.
static int64_t of_choice(const Guesser *guesser, LLVMValueRef value, unsigned first, unsigned end) {
    for (unsigned i = first; i < end; i++)
        if (stride_of(guesser, value, i)) return stride_of(guesser, value, i);
    return 0;
}

static int64_t guess(const Guesser *guesser, LLVMValueRef value) {
    Codegen *g = guesser->plan->g;
    const char *callee = ir_callee_name(value);
    unsigned count = (unsigned)LLVMGetNumOperands(value);
    if (cpu_reads_thread_index(g, value)) return cpu_state_offset(g, value) == STATE_OFFSET(thread_index);
    if (cpu_is_lane_number(value)) return 1;
    if (LLVMIsABinaryOperator(value)) return of_arithmetic(guesser, value);
    if (LLVMIsAGetElementPtrInst(value)) return of_address(guesser, value);
    if (LLVMIsAPHINode(value) || LLVMIsASelectInst(value))
        return of_choice(guesser, value, LLVMIsASelectInst(value) != NULL, count);
    if (after_prefix(callee, "llvm.smin") || after_prefix(callee, "llvm.smax") ||
        after_prefix(callee, "llvm.umin"))
        return of_choice(guesser, value, 0, 2);
    if (LLVMIsALoadInst(value)) return stride_of(guesser, value, 0) ? UNKNOWN_STRIDE : 0;
    return LLVMIsACastInst(value) || LLVMIsAFreezeInst(value) ? stride_of(guesser, value, 0) : UNKNOWN_STRIDE;
}

int64_t likely_stride(const WarpPlan *plan, Map *known, LLVMValueRef value) {
    if (!is_varying(plan, value)) return 0;
    int64_t *stride = map_get(known, value);
    if (stride) return *stride;
    // A cycle through a phi meets this zero.
    stride = arena_new(plan->g->arena, int64_t);
    map_put(plan->g->arena, known, value, stride);
    int64_t guessed = guess(&(Guesser){plan, known}, value);
    return *stride = guessed >= -LARGEST_STRIDE && guessed <= LARGEST_STRIDE ? guessed : UNKNOWN_STRIDE;
}
