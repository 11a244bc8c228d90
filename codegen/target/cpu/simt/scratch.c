// Where values wait for the next stretch. The scratch memory holds an array for each, and then the threads'
// frames.
#include "codegen/target/cpu/simt/splitter.h"

// More than a block can have, so that the arrays don't all fall in the same cache sets.
enum { THREADS_PER_ARRAY = 1024 + 64 };

static LLVMValueRef add_array(Splitter *s, LLVMTypeRef type) {
    LLVMValueRef array = ir_offset(s->g, LLVMGetParam(s->kernel->block, 1), s->kernel->scratch_per_block);
    s->kernel->scratch_per_block += aligned_up(THREADS_PER_ARRAY * ir_size_of(s->g, type), SCRATCH_ALIGNMENT);
    return array;
}

void scratch_lay_out(Splitter *s) {
    Codegen *g = s->g;
    if (s->stretches.votes.count) s->choices = add_array(s, g->i32);
    for (uint32_t i = 0; i < s->stretches.crossings.count; i++) {
        Crossing *crossing = &s->stretches.crossings.items[i];
        map_put(g->arena, &s->copies, crossing->slot, ir_alloca(g, crossing->type, SCRATCH_ALIGNMENT));
        if (crossing->is_uniform) crossing->common = ir_alloca(g, crossing->type, SCRATCH_ALIGNMENT);
        if (!crossing->is_uniform || s->choices) crossing->array = add_array(s, crossing->type);
    }
}

// LLVM won't vectorise arrays of single bits.
static LLVMTypeRef kept_type(Codegen *g, LLVMTypeRef type) { return type == g->i1 ? g->i8 : type; }

LLVMValueRef scratch_load(const Splitter *s, LLVMValueRef array, LLVMValueRef rank, LLVMTypeRef type) {
    LLVMBuilderRef builder = s->g->builder;
    LLVMTypeRef kept = kept_type(s->g, type);
    LLVMValueRef value =
        LLVMBuildLoad2(builder, kept, LLVMBuildInBoundsGEP2(builder, kept, array, &rank, 1, ""), "");
    mark_independent(s, value);
    return LLVMBuildTruncOrBitCast(builder, value, type, "");
}

void scratch_store(const Splitter *s, LLVMValueRef array, LLVMValueRef rank, LLVMValueRef value) {
    LLVMBuilderRef builder = s->g->builder;
    LLVMTypeRef kept = kept_type(s->g, LLVMTypeOf(value));
    value = LLVMBuildZExtOrBitCast(builder, value, kept, "");
    mark_independent(
        s, LLVMBuildStore(builder, value, LLVMBuildInBoundsGEP2(builder, kept, array, &rank, 1, "")));
}

static uint64_t variable_size(Codegen *g, LLVMValueRef variable) {
    return ir_size_of(g, LLVMGetAllocatedType(variable)) *
           LLVMConstIntGetZExtValue(LLVMGetOperand(variable, 0));
}

// Without a barrier the threads can use the same variables in turn. With one, each has a frame in the
// scratch.
void scratch_place_private_variables(Splitter *s, const Stretch *stretch) {
    Codegen *g = s->g;
    uint64_t size = 0, align = 1;
    list_each(variable, s->stretches.private_variables) {
        size = aligned_up(size, LLVMGetAlignment(variable)) + variable_size(g, variable);
        if (LLVMGetAlignment(variable) > align) align = LLVMGetAlignment(variable);
    }
    uint64_t frame_size = aligned_up(size, align), offset = 0;
    if (stretch_count(s) > 1) s->kernel->scratch_per_thread = frame_size;
    LLVMValueRef frames = ir_offset(g, LLVMGetParam(s->kernel->block, 1), s->kernel->scratch_per_block);
    LLVMValueRef frame = LLVMBuildInBoundsGEP2(g->builder, LLVMArrayType2(g->i8, frame_size), frames,
                                               VALUES(stretch->loop.rank), "");
    list_each(variable, s->stretches.private_variables) {
        offset = aligned_up(offset, LLVMGetAlignment(variable));
        LLVMTypeRef bytes = LLVMArrayType2(g->i8, variable_size(g, variable));
        map_put(g->arena, &s->copies, variable,
                stretch_count(s) > 1 ? ir_offset(g, frame, offset)
                                     : ir_alloca(g, bytes, LLVMGetAlignment(variable)));
        offset += variable_size(g, variable);
    }
}
