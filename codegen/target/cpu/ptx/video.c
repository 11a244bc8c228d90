// PTX's video instructions, which work on the bytes or halves of words. All values here have 64 bits.
#include "codegen/target/cpu/ptx/ptx.h"

#include <string.h>

typedef enum Action { ADD, SUBTRACT, AVERAGE, DISTANCE, MINIMUM, MAXIMUM, LEFT, RIGHT, TEST } Action;

typedef struct Video {
    PtxInstruction *in;
    Action action;
    unsigned lanes;
    bool is_signed[3]; // the result and the two sources
    bool saturates, wraps;
    int relation;
} Video;

static LLVMValueRef wide_word(PtxInstruction *in, unsigned position) {
    PtxOperand whole = *ptx_operand(in, position);
    whole.selector = NULL;
    return LLVMBuildZExt(in->builder, ptx_read(in, &whole, ptx_type("u32")), in->g->i64, "");
}

static LLVMValueRef field_at(PtxInstruction *in, LLVMValueRef bits, unsigned index, unsigned width,
                             bool is_signed) {
    in->has_failed |= (index + 1) * width > 64;
    bits = LLVMBuildTrunc(in->builder, ptx_with(in, bits, LLVMLShr, index * width % 64),
                          ptx_integer_type(in, width), "");
    return LLVMBuildIntCast2(in->builder, bits, in->g->i64, is_signed, "");
}

static LLVMValueRef with_field(PtxInstruction *in, LLVMValueRef bits, unsigned index, unsigned width,
                               LLVMValueRef field) {
    int64_t mask = (INT64_C(1) << width) - 1, shift = index * width % 32;
    return LLVMBuildOr(in->builder, ptx_with(in, bits, LLVMAnd, ~(mask << shift)),
                       ptx_with(in, ptx_with(in, field, LLVMAnd, mask), LLVMShl, shift), "");
}

static LLVMValueRef combine(const Video *video, Action action, LLVMValueRef a, LLVMValueRef b) {
    static const LLVMIntPredicate predicates[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntSLT,
                                                  LLVMIntSLE, LLVMIntSGT, LLVMIntSGE};
    PtxInstruction *in = video->in;
    Codegen *g = in->g;
    switch (action) {
    case ADD: return LLVMBuildAdd(in->builder, a, b, "");
    case SUBTRACT: return LLVMBuildSub(in->builder, a, b, "");
    case AVERAGE: // a half goes away from zero
        a = ptx_with(in, LLVMBuildAdd(in->builder, a, b, ""), LLVMAdd, 1);
        return ptx_with(
            in, LLVMBuildAdd(in->builder, a, ptx_with(in, ptx_with(in, a, LLVMSub, 1), LLVMAShr, 63), ""),
            LLVMAShr, 1);
    case DISTANCE:
        return ir_intrinsic_on(g, "llvm.abs",
                               VALUES(LLVMBuildSub(in->builder, a, b, ""), LLVMConstNull(g->i1)));
    case MINIMUM: return ir_intrinsic_on(g, "llvm.smin", VALUES(a, b));
    case MAXIMUM: return ir_intrinsic_on(g, "llvm.smax", VALUES(a, b));
    case TEST:
        return LLVMBuildZExt(in->builder, LLVMBuildICmp(in->builder, predicates[video->relation], a, b, ""),
                             g->i64, "");
    default:
        b = video->wraps ? ptx_with(in, b, LLVMAnd, 31)
                         : ir_intrinsic_on(g, "llvm.umin", VALUES(b, ir_i64(g, 32)));
        // The ISA's intermediate result has 34 bits.
        return field_at(in, LLVMBuildBinOp(in->builder, action == LEFT ? LLVMShl : LLVMAShr, a, b, ""), 0, 34,
                        true);
    }
}

static LLVMValueRef compute_lane(const Video *video, const LLVMValueRef sources[2], unsigned width) {
    LLVMValueRef value = combine(video, video->action, sources[0], sources[1]);
    return video->saturates ? ptx_saturate(video->in, value, width, video->is_signed[0]) : value;
}

static unsigned selected_width(const char *selector) { return !selector ? 32 : *selector == 'b' ? 8 : 16; }

static unsigned selected_index(const char *selector) {
    return selector ? (unsigned)(selector[1] - '0') & 3 : 0;
}

static LLVMValueRef compute_scalar(const Video *video) {
    static const Action second_actions[] = {ADD, MINIMUM, MAXIMUM};
    PtxInstruction *in = video->in;
    LLVMValueRef sources[2];
    for (unsigned i = 0; i < 2; i++) {
        const char *selector = ptx_operand(in, i + 1)->selector;
        sources[i] = field_at(in, wide_word(in, i + 1), selected_index(selector), selected_width(selector),
                              video->is_signed[i + 1]);
    }
    const char *selector = ptx_operand(in, 0)->selector;
    LLVMValueRef value = compute_lane(video, sources, selected_width(selector));
    if (selector)
        return with_field(in, wide_word(in, 3), selected_index(selector), selected_width(selector), value);
    int second = ptx_take_any(in, (const char *const[]){"add", "min", "max", NULL});
    if (second < 0) return value;
    return combine(video, second_actions[second], value,
                   field_at(in, wide_word(in, 3), 0, 32, video->is_signed[0]));
}

// A source's selector has a digit for each lane, the highest first, and picks from both sources. That of the
// result lists the lanes that count.
static LLVMValueRef compute_packed(const Video *video) {
    PtxInstruction *in = video->in;
    unsigned lanes = video->lanes, width = 32 / lanes;
    bool sums = ptx_take(in, "add");
    const char *mask = ptx_operand(in, 0)->selector;
    LLVMValueRef both =
        LLVMBuildOr(in->builder, wide_word(in, 1), ptx_with(in, wide_word(in, 2), LLVMShl, 32), "");
    LLVMValueRef result = wide_word(in, 3), sources[2];
    for (unsigned lane = 0; lane < lanes; lane++) {
        if (mask && !strchr(mask, '0' + (int)lane)) continue;
        for (unsigned i = 0; i < 2; i++) {
            const char *selector = ptx_operand(in, i + 1)->selector;
            in->has_failed |= selector && strlen(selector) != lanes + 1;
            unsigned index =
                selector && !in->has_failed ? (unsigned)(selector[lanes - lane] - '0') : i * lanes + lane;
            sources[i] = field_at(in, both, index, width, video->is_signed[i + 1]);
        }
        LLVMValueRef value = compute_lane(video, sources, width);
        result = sums ? combine(video, ADD, result, value) : with_field(in, result, lane, width, value);
    }
    return result;
}

static void translate_video(PtxInstruction *in) {
    static const char *const names[] = {"vadd", "vsub", "vavrg", "vabsdiff", "vmin",
                                        "vmax", "vshl", "vshr",  "vset"};
    Video video = {
        .in = in, .saturates = ptx_take(in, "sat"), .wraps = !ptx_take(in, "clamp") && ptx_take(in, "wrap")};
    while (!after_prefix(in->opcode, names[video.action])) video.action++;
    const char *suffix = after_prefix(in->opcode, names[video.action]);
    video.lanes = *suffix ? (unsigned)(*suffix - '0') : 1;
    unsigned first = video.action == TEST; // which has no type for its result
    if (first)
        video.relation = ptx_take_any(in, (const char *const[]){"eq", "ne", "lt", "le", "gt", "ge", NULL});
    in->has_failed |= video.relation < 0 || !in->types[2 - first];
    if (in->has_failed) return;
    for (unsigned i = first; i < 3; i++) video.is_signed[i] = in->types[i - first]->kind == 's';
    PtxOperand result = *ptx_operand(in, 0);
    result.selector = NULL;
    ptx_write(in, &result,
              LLVMBuildTrunc(in->builder, *suffix ? compute_packed(&video) : compute_scalar(&video),
                             in->g->i32, ""));
}

#define ROW(name) {name, translate_video, "us", 0}
#define ROWS(name) ROW(name), ROW(name "2"), ROW(name "4")

const PtxOpcode ptx_video_opcodes[] = {
    ROWS("vadd"),  ROWS("vsub"),  ROWS("vabsdiff"), ROWS("vmin"), ROWS("vmax"), ROWS("vset"),
    ROW("vavrg2"), ROW("vavrg4"), ROW("vshl"),      ROW("vshr"),  {0}};
