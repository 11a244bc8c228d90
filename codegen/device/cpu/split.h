// The steps by which a kernel is split at its barriers.
#pragma once

#include "codegen/device/cpu/cpu.h"
#include "codegen/device/flow.h"

// ---- divergence.c ----

typedef struct Divergence {
    Map values; // those that may differ between threads
    Map nodes;  // those that threads may pass different numbers of times
} Divergence;

// Threads that load from one address get one value unless they race, which `trusts_loads` rules out.
Divergence divergence_find(Flow *flow, bool trusts_loads);
// Whether it loads a kernel's parameter or a special register.
bool is_fixed_load(const Flow *flow, LLVMValueRef instruction);

// ---- stretches.c ----

// A value that lives across a barrier. The code keeps it in `slot`, and between stretches it lies in `home`.
typedef struct Crossing {
    LLVMValueRef slot;
    LLVMTypeRef type;
    const FlowNode *origin;
    bool *is_live;   // at the start of each stretch
    bool is_uniform; // so it is kept once, rather than for each thread
    LLVMValueRef home;
} Crossing;

// A run_thread, cut into the stretches that lie between its barriers.
typedef struct Stretches {
    Flow flow;
    NodeList starts;
    ValueList private_variables;
    LIST(Crossing) crossings;
} Stretches;

// Afterwards no value but a variable's address goes from one stretch to another except through a slot. Gives
// no stretches, and changes nothing, if threads may disagree about a barrier.
Stretches stretches_cut(Codegen *g, LLVMValueRef thread);

// ---- lockstep.c ----

// Adds barriers that make the threads take each turn of a loop together, where that lets them share vectors.
void lockstep_add_barriers(Flow *flow, const Divergence *divergence);
