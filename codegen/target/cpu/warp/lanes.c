// What has no vector form runs in a loop over the running lanes. Its operands and its result pass through
// memory: a stage for each scalar in them.
#include "codegen/target/cpu/warp/warp.h"

typedef struct LaneLoop {
    Widener *w;
    LLVMValueRef lane;
    unsigned next_stage;
} LaneLoop;

// A vector packs its lanes, so only one of whole sizes lies in memory as an array does.
static LLVMTypeRef stored_type(Codegen *g, LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind) return type;
    unsigned bits = 8;
    while (bits < LLVMGetIntTypeWidth(type)) bits *= 2;
    return LLVMIntTypeInContext(g->context, bits);
}

static void spill(LaneLoop *loop, LLVMValueRef wide, LLVMTypeRef type) {
    Codegen *g = loop->w->g;
    for (unsigned i = 0; i < part_count(type); i++) spill(loop, part_of(g, wide, i), type_of_part(type, i));
    if (part_count(type)) return;
    staged(loop->w, loop->next_stage++,
           LLVMBuildZExtOrBitCast(g->builder, wide, wide_type(g, stored_type(g, type)), ""));
}

static LLVMValueRef next_place(LaneLoop *loop, LLVMTypeRef stored) {
    LLVMValueRef all = stage(loop->w, loop->next_stage++);
    return loop->lane ? LLVMBuildInBoundsGEP2(loop->w->g->builder, stored, all, &loop->lane, 1, "") : all;
}

// Reads the loop's lane, or all lanes if it has none.
static LLVMValueRef read_back(LaneLoop *loop, LLVMTypeRef type) {
    Codegen *g = loop->w->g;
    LLVMTypeRef result = loop->lane ? type : wide_type(g, type);
    LLVMValueRef value = LLVMGetPoison(result);
    for (unsigned i = 0; i < part_count(type); i++)
        value = with_part(g, value, i, read_back(loop, type_of_part(type, i)));
    if (part_count(type)) return value;
    LLVMTypeRef stored = stored_type(g, type);
    value = ir_load(g, loop->lane ? stored : wide_type(g, stored), next_place(loop, stored), 1);
    return LLVMBuildTruncOrBitCast(g->builder, value, result, "");
}

static void write_lane(LaneLoop *loop, LLVMValueRef value) {
    Codegen *g = loop->w->g;
    unsigned count = part_count(LLVMTypeOf(value));
    for (unsigned i = 0; i < count; i++) write_lane(loop, part_of(g, value, i));
    if (count) return;
    LLVMTypeRef stored = stored_type(g, LLVMTypeOf(value));
    ir_store(g, LLVMBuildZExtOrBitCast(g->builder, value, stored, ""), next_place(loop, stored), 1);
}

// For a callee that reads the thread's index, or reports it.
static void publish_thread_index(const LaneLoop *loop) {
    Codegen *g = loop->w->g;
    LLVMValueRef own = LLVMBuildInBoundsGEP2(g->builder, g->i32, loop->w->indexes, VALUES(loop->lane), "");
    for (size_t axis = 0; axis < 3; axis++)
        ir_store(g, ir_load(g, g->i32, ir_offset(g, own, 4 * axis * MINICC_MOST_THREADS), 4),
                 ir_offset(g, cpu_state(g), STATE_OFFSET(thread_index) + 4 * axis), 4);
}

static bool is_staged(const Widener *w, LLVMValueRef instruction, int position) {
    return is_varying(w->plan, LLVMGetOperand(instruction, position)) &&
           position != address_position(instruction);
}

static LLVMValueRef *read_operands(LaneLoop *loop, LLVMValueRef instruction) {
    Widener *w = loop->w;
    const Address *address = map_get(&w->addresses, instruction);
    LLVMValueRef *operands = arena_array(w->g->arena, LLVMValueRef, LLVMGetNumOperands(instruction));
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (address && i == address_position(instruction))
            operands[i] = address_in_lane(w, address, loop->lane);
        else
            operands[i] =
                is_staged(w, instruction, i) ? read_back(loop, LLVMTypeOf(operand)) : value_of(w, operand);
    }
    return operands;
}

LLVMValueRef run_each_lane(Widener *w, LLVMValueRef instruction, LaneBuilder *build, const void *detail) {
    Codegen *g = w->g;
    // The first stage is left to `build`.
    LaneLoop loop = {.w = w, .next_stage = 1};
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (is_staged(w, instruction, i)) spill(&loop, value_of(w, operand), LLVMTypeOf(operand));
    }
    LaneLoop results = loop;
    LLVMBasicBlockRef before = LLVMGetInsertBlock(g->builder), body = ir_append_block(g),
                      done = ir_append_block(g);
    LLVMBuildBr(g->builder, body);
    LLVMPositionBuilderAtEnd(g->builder, body);
    LLVMValueRef left = LLVMBuildPhi(g->builder, g->i32, "");
    loop = (LaneLoop){w, LLVMBuildZExt(g->builder, first_lane_in(g, left), g->i64, ""), 1};

    LLVMValueRef *operands = read_operands(&loop, instruction);
    if (LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction) && !build)
        publish_thread_index(&loop);
    LLVMValueRef value =
        build ? build(w, instruction, operands, detail) : copy_instruction(g, instruction, operands);
    if (LLVMGetFirstUse(instruction)) write_lane(&loop, value);

    LLVMValueRef rest = LLVMBuildAnd(g->builder, left, LLVMBuildSub(g->builder, left, ir_i32(g, 1), ""), "");
    LLVMAddIncoming(left, (LLVMValueRef[]){w->mask, rest}, (LLVMBasicBlockRef[]){before, body}, 2);
    LLVMBuildCondBr(g->builder, LLVMBuildIsNotNull(g->builder, rest, ""), body, done);
    LLVMPositionBuilderAtEnd(g->builder, done);
    return LLVMGetFirstUse(instruction) ? read_back(&results, LLVMTypeOf(instruction)) : NULL;
}
