// A function's control flow, and which of its values differ between a block's threads.
#pragma once

#include "codegen/device/cpu/cpu.h"

typedef struct FlowNode FlowNode;
typedef LIST(FlowNode *) NodeList;

struct FlowNode {
    LLVMBasicBlockRef block;
    NodeList successors;
    NodeList predecessors;
    FlowNode *join;   // the nearest node on every way from here to a return; null if there is no way
    unsigned order;   // rises towards the exit
    unsigned visit;   // the last walk that came here
    unsigned stretch; // the number of the stretch that starts here after a barrier, or 0
};

typedef struct Flow {
    Codegen *g;
    LLVMValueRef function;
    NodeList nodes; // the entry first
    Map by_block;
    unsigned visit;
} Flow;

// ---- flow.c ----

Flow flow_build(Codegen *g, LLVMValueRef function);
FlowNode *flow_node(const Flow *flow, LLVMBasicBlockRef block);
FlowNode *flow_node_of(const Flow *flow, LLVMValueRef instruction);
// Starts a walk, in which flow_visit says whether a node is met for the first time.
void flow_begin_walk(Flow *flow);
bool flow_visit(const Flow *flow, FlowNode *node);
// The nodes that may follow `from` before `stop`, which may be null.
NodeList flow_between(Flow *flow, FlowNode *from, FlowNode *stop);
bool flow_is_in_cycle(Flow *flow, FlowNode *node);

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
