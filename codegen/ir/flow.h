// A function's control flow. LLVM's C API offers no analyses, so the little that is needed is worked out
// here.
#pragma once

#include "codegen/ir/build.h"

typedef struct FlowNode FlowNode;
typedef LIST(FlowNode *) NodeList;

struct FlowNode {
    LLVMBasicBlockRef block;
    NodeList successors;
    NodeList predecessors;
    FlowNode *join; // the nearest node on every way from here to a return; null if there is no way
    unsigned order; // rises towards the exit
    unsigned visit; // the last walk that came here

    bool is_reversed; // asks flow_order to put the last successor first

    // These are set by flow_order.
    unsigned position;
    FlowNode *dominator;  // the immediate one, or the entry itself; null if nothing leads here
    FlowNode *loop;       // the header of the innermost loop that holds it, or null
    FlowNode *outer_loop; // for a header, that of the next loop out
    FlowNode *latch;      // for a header, one of the nodes that go back to it
};

typedef struct Flow {
    Codegen *g;
    LLVMValueRef function;
    NodeList nodes; // the entry first
    NodeList ordered;
    Map by_block;
    unsigned visit;
} Flow;

Flow flow_build(Codegen *g, LLVMValueRef function);
FlowNode *flow_node(const Flow *flow, LLVMBasicBlockRef block);
FlowNode *flow_node_of(const Flow *flow, LLVMValueRef instruction);
// Starts a walk, in which flow_visit says whether a node is met for the first time.
void flow_begin_walk(Flow *flow);
bool flow_visit(const Flow *flow, FlowNode *node);
// The nodes that may follow `from` before `stop`, which may be null.
NodeList flow_between(Flow *flow, FlowNode *from, FlowNode *stop);

// ---- order.c ----

// Orders the nodes so that only a loop's last edge goes back. What a node dominates follows it, and a loop's
// nodes lie together.
void flow_order(Flow *flow);
bool flow_dominates(const FlowNode *first, const FlowNode *second);
bool flow_is_in_loop(const FlowNode *node, const FlowNode *header); // a null header stands for the function

// A loop whose last block decides whether it goes on, which is the form that LLVM gives them.
typedef struct FlowLoop {
    FlowNode *header;
    FlowNode *latch;
    FlowNode *exit;
    NodeList nodes;
    bool is_innermost;
} FlowLoop;

typedef LIST(FlowLoop) LoopList;

LoopList flow_loops(Flow *flow);
