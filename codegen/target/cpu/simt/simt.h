// The steps by which a kernel is split at its barriers.
#pragma once

#include "codegen/target/cpu/cpu.h"

// ---- divergence.c ----

typedef struct Divergence {
    Map values;      // those that may differ between threads
    Map nodes;       // those that threads may pass different numbers of times
    LIST(Map) voted; // for each vote, the nodes that it controls
} Divergence;

// Threads that load from one address get one value unless they race, which `trusts_loads` rules out.
// `votes` holds the branches that are taken together: see lockstep.c.
Divergence divergence_find(Flow *flow, bool trusts_loads, const Map *votes);
// A value that a vote controls is uniform only under that vote: threads leave a loop with different counters.
bool is_uniform_at(const Flow *flow, const Divergence *divergence, LLVMValueRef value, const FlowNode *place);
// Whether it loads a kernel's parameter or a special register.
bool is_fixed_load(const Flow *flow, LLVMValueRef instruction);

// ---- stretches.c ----

// A value that lives across a barrier. The code keeps it in `slot`, and between stretches it lies in
// `common` or in `array`.
typedef struct Crossing {
    LLVMValueRef slot;
    LLVMTypeRef type;
    const FlowNode *origin;
    bool *is_live;   // at the start of each stretch
    bool is_uniform; // so it is kept once, rather than for each thread
    LLVMValueRef common;
    LLVMValueRef array;
} Crossing;

// A run_thread, cut into the stretches that lie between its barriers.
typedef struct Stretches {
    Flow flow;
    NodeList starts;
    Map votes;
    ValueList private_variables;
    LIST(Crossing) crossings;
} Stretches;

// Afterwards no value but a variable's address goes from one stretch to another except through a slot. Gives
// no stretches, and changes nothing, if threads may disagree about a barrier.
Stretches stretches_cut(Codegen *g, LLVMValueRef thread);

// ---- lockstep.c ----

// Adds barriers that make the threads take each turn of a loop together, where that lets them share vectors.
// Gives the branches that it makes votes.
Map lockstep_add_barriers(Flow *flow);
// Makes a counter that has a uniform step the sum of its start and a uniform counter.
void lockstep_share_counters(Flow *flow, const Divergence *divergence);
