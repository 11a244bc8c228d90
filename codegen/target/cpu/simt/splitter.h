// The state of building one run_block, which split.c, copy.c and scratch.c share.
#pragma once

#include "codegen/target/cpu/simt/simt.h"

enum { SCRATCH_ALIGNMENT = 128 };

typedef struct Splitter {
    Codegen *g;
    CpuKernel *kernel;
    Stretches stretches;
    LLVMValueRef block_size[3];
    LLVMBasicBlockRef *entries;                     // of each stretch; the last one returns
    LLVMValueRef state[sizeof(MiniccCpuState) / 4]; // the fields that were read on entry
    LLVMValueRef choices;         // the array in which each thread of a vote notes its next stretch
    Map copies;                   // from the values and blocks of run_thread to those of the present stretch
    LLVMMetadataRef access_group; // or null, if the threads share more than the kernel says
} Splitter;

// A loop over the threads that is being built.
typedef struct Stretch {
    NodeList nodes;
    Map members;
    const FlowNode *vote; // the branch at its end on which threads may disagree, or null
    const FlowNode *stop; // if set, it passes all barriers until this node
    ThreadLoop loop;
    LLVMBasicBlockRef *exits; // towards each stretch, or null
    LLVMBasicBlockRef latch;
    LLVMValueRef next; // the phi of the next stretch's number
} Stretch;

static inline unsigned stretch_count(const Splitter *s) { return s->stretches.starts.count; }

static inline bool stretch_ends_at(const Stretch *stretch, const FlowNode *node) {
    return stretch->stop ? node == stretch->stop : node->stretch;
}

// ---- copy.c ----

LLVMValueRef copy_of(const Splitter *s, LLVMValueRef value);
LLVMBasicBlockRef copy_of_block(const Splitter *s, LLVMBasicBlockRef block);
void copy_stretch(Splitter *s, Stretch *stretch);
LLVMBasicBlockRef exit_towards(Splitter *s, Stretch *stretch, unsigned next);
// Tells LLVM that no other thread of the stretch depends on this load or store.
void mark_independent(const Splitter *s, LLVMValueRef access);

// ---- scratch.c ----

void scratch_lay_out(Splitter *s);
void scratch_place_private_variables(Splitter *s, const Stretch *stretch);
LLVMValueRef scratch_load(const Splitter *s, LLVMValueRef array, LLVMValueRef rank, LLVMTypeRef type);
void scratch_store(const Splitter *s, LLVMValueRef array, LLVMValueRef rank, LLVMValueRef value);
