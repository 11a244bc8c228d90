// The code that computes a pattern of offsets, and addresses from it. The offsets are kept as at most two
// vectors of signed 32-bit numbers, each with a scale.
#include "codegen/target/cpu/warp/warp.h"

enum { HALF = LANES / 2, RECORD_ALIGNMENT = 32, LARGEST_REGULAR_STRIDE = 64 };

typedef struct Offsets {
    LLVMValueRef lanes;
    int64_t scale, stride;
} Offsets;

static LLVMValueRef resized(Codegen *g, LLVMValueRef value, Term term, LLVMTypeRef type) {
    if (term.value && ir_is_type(term.value, LLVMPointerTypeKind))
        return LLVMBuildPtrToInt(g->builder, value, type, "");
    return LLVMBuildIntCast2(g->builder, value, type, !term.is_unsigned, "");
}

static LLVMValueRef lanes_of(const Widener *w, Term term, LLVMTypeRef type) {
    return resized(w->g, term.value ? value_of(w, term.value) : lane_numbers(w->g), term,
                   wide_type(w->g, type));
}

static unsigned width_of(Term term) {
    if (!term.value) return 32;
    return ir_is_type(term.value, LLVMPointerTypeKind) ? 64 : LLVMGetIntTypeWidth(LLVMTypeOf(term.value));
}

// An unsigned number is a signed one and 2^31.
static Offsets made_signed(Codegen *g, Pattern *pattern, Offsets offsets) {
    offsets.lanes = LLVMBuildXor(g->builder, offsets.lanes, splat(g, ir_i32(g, INT32_MIN)), "");
    pattern->bias += (uint64_t)offsets.scale << 31;
    return offsets;
}

static void split_whole_offsets(const Widener *w, Pattern *pattern, Offsets parts[2]) {
    Codegen *g = w->g;
    LLVMValueRef whole = NULL;
    list_each(term, pattern->terms) {
        LLVMValueRef part =
            LLVMBuildMul(g->builder, lanes_of(w, term, g->i64), splat(g, ir_i64(g, term.scale)), "");
        whole = whole ? LLVMBuildAdd(g->builder, whole, part, "") : part;
    }
    LLVMValueRef high = LLVMBuildLShr(g->builder, whole, splat(g, ir_i64(g, 32)), "");
    parts[0] = made_signed(
        g, pattern,
        (Offsets){LLVMBuildTrunc(g->builder, whole, wide_type(g, g->i32), ""), 1, pattern->stride});
    parts[1] = (Offsets){LLVMBuildTrunc(g->builder, high, wide_type(g, g->i32), ""), INT64_C(1) << 32, 0};
}

static void compute_offsets(const Widener *w, Pattern *pattern, Offsets parts[2]) {
    bool are_narrow = pattern->terms.count <= 2;
    list_each(term, pattern->terms) are_narrow &= width_of(term) <= 32;
    if (!are_narrow) {
        split_whole_offsets(w, pattern, parts);
        return;
    }
    list_each(term, pattern->terms) {
        Offsets offsets = {lanes_of(w, term, w->g->i32), term.scale, term.stride};
        parts[term_index] =
            term.is_unsigned && width_of(term) == 32 ? made_signed(w->g, pattern, offsets) : offsets;
    }
}

static LLVMValueRef scaled(Codegen *g, LLVMValueRef number, int64_t scale) {
    return LLVMBuildMul(g->builder, LLVMBuildSExt(g->builder, number, g->i64, ""), ir_i64(g, scale), "");
}

static void test_regularity(Codegen *g, Pattern *pattern, Offsets part) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef firsts =
        LLVMBuildShuffleVector(builder, part.lanes, part.lanes, lane_sequence(g, HALF, HALF, 2), "");
    LLVMValueRef expected = LLVMBuildAdd(builder, firsts, lane_sequence(g, part.stride, 1, HALF), "");
    LLVMValueRef differ =
        LLVMBuildBitCast(builder, LLVMBuildICmp(builder, LLVMIntNE, part.lanes, expected, ""), g->i32, "");
    pattern->is_regular =
        LLVMBuildAnd(builder, LLVMBuildIsNull(builder, differ, ""), pattern->is_regular, "");
    for (unsigned half = 0; half < 2; half++) {
        LLVMValueRef first = part_of(g, part.lanes, half * HALF);
        pattern->starts[half] =
            LLVMBuildAdd(builder, scaled(g, first, part.scale), pattern->starts[half], "");
        if (!part.stride) continue;
        int64_t limit = (part.stride > 0 ? INT32_MAX : INT32_MIN) - part.stride * (HALF - 1);
        LLVMValueRef fits =
            LLVMBuildICmp(builder, part.stride > 0 ? LLVMIntSLE : LLVMIntSGE, first, ir_i32(g, limit), "");
        pattern->is_regular = LLVMBuildAnd(builder, fits, pattern->is_regular, "");
    }
}

static void compute_pattern(Widener *w, Pattern *pattern) {
    Codegen *g = w->g;
    Offsets parts[2] = {0};
    compute_offsets(w, pattern, parts);
    pattern->record = lasting_variable(w, sizeof(MiniccLaneOffsets), RECORD_ALIGNMENT);
    // Without -O, every access calls the runtime, which is the quickest to build.
    if (g->settings.optimizes && pattern->stride >= 0 && pattern->stride <= LARGEST_REGULAR_STRIDE) {
        pattern->is_regular = LLVMConstAllOnes(g->i1);
        pattern->starts[0] = pattern->starts[1] = ir_i64(g, 0);
    }
    for (size_t i = 0; i < 2; i++) {
        pattern->scales[i] = parts[i].scale;
        ir_store(g, ir_i64(g, parts[i].scale),
                 ir_offset(g, pattern->record, offsetof(MiniccLaneOffsets, scales) + 8 * i), 8);
        if (!parts[i].lanes) continue;
        if (!LLVMIsConstant(parts[i].lanes)) parts[i].lanes = LLVMBuildFreeze(g->builder, parts[i].lanes, "");
        ir_store(g, parts[i].lanes, ir_offset(g, pattern->record, sizeof(int[LANES]) * i), RECORD_ALIGNMENT);
        if (pattern->is_regular) test_regularity(g, pattern, parts[i]);
    }
}

void addresses_follow(Widener *w, LLVMValueRef value) {
    for (Pattern *pattern = map_get(&w->patterns, value); pattern; pattern = pattern->next)
        compute_pattern(w, pattern);
}

LLVMValueRef address_origin(const Widener *w, const Address *address) {
    Codegen *g = w->g;
    LLVMValueRef offset = ir_i64(g, (int64_t)((uint64_t)address->constant + address->pattern->bias));
    list_each(term, address->uniform) {
        LLVMValueRef number = resized(g, value_of(w, term.value), term, g->i64);
        offset = LLVMBuildAdd(g->builder, scaled(g, number, term.scale), offset, "");
    }
    if (!address->base) return offset;
    LLVMValueRef base = LLVMIsAAllocaInst(address->base) ? map_get(&w->private_arrays, address->base)
                                                         : value_of(w, address->base);
    return LLVMBuildGEP2(g->builder, g->i8, base, &offset, 1, "");
}

LLVMValueRef address_at(Codegen *g, LLVMValueRef origin, LLVMValueRef offset) {
    if (ir_is_type(origin, LLVMPointerTypeKind))
        return LLVMBuildGEP2(g->builder, g->i8, origin, &offset, 1, "");
    return LLVMBuildIntToPtr(g->builder, LLVMBuildAdd(g->builder, origin, offset, ""), g->ptr, "");
}

LLVMValueRef address_in_lane(const Widener *w, const Address *address, LLVMValueRef lane) {
    Codegen *g = w->g;
    const Pattern *pattern = address->pattern;
    LLVMValueRef own = LLVMBuildInBoundsGEP2(g->builder, g->i32, pattern->record, &lane, 1, ""),
                 offset = ir_i64(g, 0);
    for (size_t i = 0; i < 2; i++) {
        if (!pattern->scales[i]) continue;
        LLVMValueRef number = ir_load(g, g->i32, ir_offset(g, own, sizeof(int[LANES]) * i), 4);
        offset = LLVMBuildAdd(g->builder, scaled(g, number, pattern->scales[i]), offset, "");
    }
    return address_at(g, address_origin(w, address), offset);
}
