// The builtins that rearrange lanes as a constant says.
#include "codegen/target/x86_64/builtin.h"

enum { ZERO = -1, BLOCK_BYTES = 16 };

typedef struct Shuffle {
    int lanes;
    int block; // how many of them fill 16 bytes
    int control;
    int second; // where the lanes of the second vector begin; 0 if there is only one
} Shuffle;

static int one_of_four(const Shuffle *s, int lane) { return lane / 4 * 4 + (s->control >> lane % 4 * 2 & 3); }

// Each block is shifted by itself, and `high` is where the block that is shifted in begins.
static int shifted(int lane, int distance, int low, int high) {
    int start = lane / BLOCK_BYTES * BLOCK_BYTES, source = lane % BLOCK_BYTES + distance;
    if (source < 0 || source >= (high == ZERO ? 1 : 2) * BLOCK_BYTES) return ZERO;
    return start + source % BLOCK_BYTES + (source < BLOCK_BYTES ? low : high);
}

// Where a lane of the result comes from, as shufflevector counts; or ZERO.
static int source_of(X86Form form, const Shuffle *s, int lane) {
    int half = s->lanes / 2, blocks = s->lanes / s->block;
    switch (form) {
    case X86_BLEND: return lane + (s->control >> lane % 8 & 1) * s->second;
    case X86_SHUFFLE_FOURS: return one_of_four(s, lane) + (lane % 4 >= 2) * s->second;
    case X86_SHUFFLE_PAIRS: return lane / 2 * 2 + (s->control >> lane & 1) + lane % 2 * s->second;
    case X86_SHUFFLE_LOW_WORDS: return lane % 8 < 4 ? one_of_four(s, lane) : lane;
    case X86_SHUFFLE_HIGH_WORDS: return lane % 8 < 4 ? lane : one_of_four(s, lane);
    case X86_SHIFT_BYTES_LEFT: return shifted(lane, -s->control, 0, ZERO);
    case X86_SHIFT_BYTES_RIGHT: return shifted(lane, s->control, 0, ZERO);
    case X86_ALIGN_BYTES: return shifted(lane, s->control, s->second, 0);
    case X86_ALIGN_LANES: return (lane + s->control % s->lanes + s->second) % (2 * s->lanes);
    case X86_SHUFFLE_HALVES: {
        int choice = s->control >> lane / half * 4;
        return choice & 8 ? ZERO : (choice & 3) * half + lane % half;
    }
    default:
        return (s->control >> lane / s->block * (blocks / 2)) % blocks * s->block + lane % s->block +
               (lane >= half) * s->second;
    }
}

static LLVMValueRef shuffled(Codegen *g, LLVMValueRef first, LLVMValueRef second, const int *sources,
                             int count) {
    LLVMValueRef *numbers = arena_array(g->arena, LLVMValueRef, count);
    for (int i = 0; i < count; i++) numbers[i] = ir_i32(g, sources[i]);
    second = LLVMBuildBitCast(g->builder, second, LLVMTypeOf(first), "");
    return LLVMBuildShuffleVector(g->builder, first, second, LLVMConstVector(numbers, count), "");
}

static int control_at(const BuiltinSite *site, unsigned index) {
    return (uint8_t)LLVMConstIntGetZExtValue(site->values[index]);
}

LLVMValueRef x86_rearrange(const BuiltinSite *site) {
    Codegen *g = site->g;
    X86Form form = site->row->form;
    LLVMValueRef first = site->values[0];
    int size = (int)ir_size_of(g, LLVMTypeOf(first));
    if (form >= X86_SHIFT_BYTES_LEFT && form <= X86_ALIGN_BYTES)
        first = LLVMBuildBitCast(g->builder, first, LLVMVectorType(g->i8, size), "");
    int lanes = (int)lanes_of(first);
    Shuffle shuffle = {lanes, lanes * BLOCK_BYTES / size, control_at(site, site->count - 1),
                       site->count == 3 ? lanes : 0};
    int *sources = arena_array(g->arena, int, lanes), *kept = arena_array(g->arena, int, lanes);
    bool has_zeros = false;
    for (int i = 0; i < lanes; i++) {
        int source = source_of(form, &shuffle, i);
        sources[i] = source == ZERO ? 0 : source;
        kept[i] = source == ZERO ? lanes + i : i;
        has_zeros |= source == ZERO;
    }
    LLVMValueRef result = shuffled(g, first, shuffle.second ? site->values[1] : first, sources, lanes);
    return has_zeros ? shuffled(g, result, LLVMConstNull(LLVMTypeOf(result)), kept, lanes) : result;
}

LLVMValueRef x86_extract_part(const BuiltinSite *site) {
    Codegen *g = site->g;
    LLVMValueRef whole = site->values[0];
    int parts = (int)(ir_size_of(g, LLVMTypeOf(whole)) / type_size(site->call->type)),
        lanes = (int)lanes_of(whole) / parts;
    int *sources = arena_array(g->arena, int, lanes);
    for (int i = 0; i < lanes; i++) sources[i] = control_at(site, 1) % parts * lanes + i;
    LLVMValueRef part = shuffled(g, whole, whole, sources, lanes);
    return site->count == 2 ? part : x86_select(g, site->values[3], part, site->values[2]);
}

LLVMValueRef x86_insert_part(const BuiltinSite *site) {
    Codegen *g = site->g;
    LLVMValueRef whole = site->values[0], part = site->values[1];
    int lanes = (int)lanes_of(whole), length = (int)lanes_of(part),
        place = control_at(site, 2) % (lanes / length);
    int *repeated = arena_array(g->arena, int, lanes), *sources = arena_array(g->arena, int, lanes);
    for (int i = 0; i < lanes; i++) {
        repeated[i] = i % length;
        sources[i] = i + (i / length == place) * lanes;
    }
    return shuffled(g, whole, shuffled(g, part, part, repeated, lanes), sources, lanes);
}
