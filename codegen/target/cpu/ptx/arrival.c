// PTX's mbarrier. Its 64 bits are opaque, and here are a sum of the fields below, so that each change is an
// atomic addition. A token is what they were before an arrival.
#include "codegen/target/cpu/ptx/ptx.h"

// The lowest field counts the bytes of transactions, and may be negative.
enum { PENDING = 21, EXPECTED = 42, PHASE = 63, LARGEST_COUNT = (1 << 20) - 1 };

static LLVMValueRef in_field(PtxInstruction *in, LLVMValueRef count, int field) {
    return ptx_with(in, LLVMBuildZExt(in->builder, count, in->g->i64, ""), LLVMShl, field);
}

static LLVMValueRef field_of(PtxInstruction *in, LLVMValueRef state, int field) {
    return ptx_with(in, ptx_with(in, state, LLVMLShr, field), LLVMAnd, LARGEST_COUNT);
}

static LLVMValueRef add_atomically(PtxInstruction *in, LLVMValueRef barrier, LLVMValueRef change) {
    DeviceOperation addition = {.code = DEVICE_ATOMIC,
                                .variant = UPDATE_ADD,
                                .format = ptx_type("u64"),
                                .ordering = {ORDER_ACQUIRE_RELEASE, ATOMIC_DEVICE}};
    return operation_call(in->g, addition, VALUES(barrier, change));
}

// Whoever leaves nothing outstanding begins the next phase. Nobody may arrive for that before it has begun.
static LLVMValueRef update(PtxInstruction *in, LLVMValueRef barrier, LLVMValueRef change) {
    LLVMValueRef old = add_atomically(in, barrier, change), now = LLVMBuildAdd(in->builder, old, change, "");
    LLVMBasicBlockRef completes = ir_append_block(in->g), done = ir_append_block(in->g);
    LLVMBuildCondBr(in->builder, LLVMBuildIsNull(in->builder, ptx_with(in, now, LLVMShl, 64 - EXPECTED), ""),
                    completes, done);
    LLVMPositionBuilderAtEnd(in->builder, completes);
    add_atomically(in, barrier,
                   ptx_with(in, in_field(in, field_of(in, now, EXPECTED), PENDING), LLVMOr, INT64_MIN));
    LLVMBuildBr(in->builder, done);
    LLVMPositionBuilderAtEnd(in->builder, done);
    return old;
}

static LLVMValueRef in_both_counts(PtxInstruction *in, LLVMValueRef count) {
    return LLVMBuildOr(in->builder, in_field(in, count, PENDING), in_field(in, count, EXPECTED), "");
}

static void arrive(PtxInstruction *in, bool drops) {
    bool expects = ptx_take(in, "expect_tx");
    ptx_take(in, "noComplete");
    LLVMValueRef count = in->operands.count > 2 && !expects ? ptx_word(in, 2) : ir_i32(in->g, 1);
    LLVMValueRef bytes = expects ? in_field(in, ptx_word(in, 2), 0) : ir_i64(in->g, 0);
    LLVMValueRef change = LLVMBuildSub(in->builder, bytes,
                                       drops ? in_both_counts(in, count) : in_field(in, count, PENDING), "");
    ptx_result(in, update(in, ptx_address(in, 1), change));
}

static void test_phase(PtxInstruction *in) {
    LLVMValueRef awaited = ptx_take(in, "parity") ? in_field(in, ptx_word(in, 2), PHASE) : ptx_source(in, 2);
    LLVMValueRef state =
        build_atomic_load(in->g, in->g->i64, ptx_address(in, 1), (Ordering){ORDER_ACQUIRE, ATOMIC_DEVICE});
    ptx_result(in, LLVMBuildICmp(in->builder, LLVMIntSLT, LLVMBuildXor(in->builder, state, awaited, ""),
                                 ir_i64(in->g, 0), ""));
}

void ptx_complete_transaction(PtxInstruction *in, LLVMValueRef barrier, LLVMValueRef bytes) {
    update(in, barrier, LLVMBuildNeg(in->builder, in_field(in, bytes, 0), ""));
}

void ptx_translate_arrival_barrier(PtxInstruction *in) {
    enum { INITIALIZE, INVALIDATE, ARRIVE, DROP, TEST, TRY, COUNT, EXPECT, COMPLETE };
    static const char *const actions[] = {"init",        "inval",    "arrive",        "arrive_drop",
                                          "test_wait",   "try_wait", "pending_count", "expect_tx",
                                          "complete_tx", NULL};
    ptx_ignore(in, (const char *const[]){"release", "acquire", "relaxed", "cta", "cluster", NULL});
    int action = in->type->width == 64 ? ptx_take_any(in, actions) : -1;
    switch (action) {
    case INITIALIZE: ir_store(in->g, in_both_counts(in, ptx_word(in, 1)), ptx_address(in, 0), 8); break;
    case INVALIDATE: ptx_address(in, 0); break;
    case ARRIVE:
    case DROP: arrive(in, action == DROP); break;
    case TEST:
    case TRY: test_phase(in); break;
    case COUNT:
        ptx_result(in, field_of(in, ptx_with(in, ptx_source(in, 1), LLVMAdd, LARGEST_COUNT + 1), PENDING));
        break;
    case EXPECT: update(in, ptx_address(in, 0), in_field(in, ptx_word(in, 1), 0)); break;
    case COMPLETE: ptx_complete_transaction(in, ptx_address(in, 0), ptx_word(in, 1)); break;
    default: in->has_failed = true;
    }
}

// Copies are done at once. Unless `noinc`, this first raises the count that it then lowers.
void ptx_arrive_after_copies(PtxInstruction *in) {
    in->has_failed |= !ptx_take(in, "arrive");
    LLVMValueRef barrier = ptx_address(in, 0);
    if (ptx_take(in, "noinc")) update(in, barrier, ir_i64(in->g, -(INT64_C(1) << PENDING)));
}
