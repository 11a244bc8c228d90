// The vectoriser. From a kernel's run_thread it builds a run_warps, in which a value that may differ between
// threads is a vector of 32 lanes, and a mask says which lanes are running.
#pragma once

#include "codegen/target/cpu/cpu.h"

enum { LANES = MINICC_LANES, WIDEST_LANE = 16 };

// ---- plan.c ----

// The warp visits the blocks in the flow's order. Lanes that branch ahead of the others wait at their block,
// and after each block the warp goes to the first one at which lanes wait.
typedef struct WarpPlan {
    Codegen *g;
    Flow flow;
    NodeList *waiting; // by position: where other lanes may be waiting while a block runs, in order
    Map varying;       // the instructions that may differ between lanes
} WarpPlan;

WarpPlan plan_warp(Codegen *g, LLVMValueRef thread);
// An earlier block whose lanes all come to this one, and no others with them; or null.
FlowNode *rejoined_block(const WarpPlan *plan, const FlowNode *node);
// The union of two ordered sets.
NodeList nodes_united(Codegen *g, NodeList first, NodeList second);

static inline bool is_varying(const WarpPlan *plan, LLVMValueRef value) {
    return map_get(&plan->varying, value);
}
static inline NodeList waiting_at(const WarpPlan *plan, const FlowNode *node) {
    return plan->waiting[node->position];
}
static inline bool is_back_edge(const FlowNode *from, const FlowNode *to) {
    return to->position <= from->position;
}

// Whether the warp can follow an edge at once, since no lanes wait before its end.
static inline bool is_clear_way(const WarpPlan *plan, const FlowNode *from, const FlowNode *to) {
    NodeList waiting = waiting_at(plan, from);
    return !waiting.count || to->position < waiting.items[0]->position;
}

static inline bool nodes_contain(NodeList nodes, const FlowNode *wanted) {
    list_each(node, nodes) if (node == wanted) return true;
    return false;
}

static inline NodeList nodes_after_first(NodeList nodes) {
    return (NodeList){.items = nodes.items + 1, .count = nodes.count - 1};
}

// ---- obstacles.c: each gives the reason why a kernel can't run as vectors, or null ----

const char *find_unsuitable_instruction(Codegen *g, LLVMValueRef thread);
const char *find_wait_for_other_lanes(WarpPlan *plan);
bool has_barrier(const FlowNode *node); // of any kind

// ---- copies.c, narrowing.c: preparing the thread ----

// Turns short copies and fills into loads and stores.
void expand_short_copies(Codegen *g, LLVMValueRef thread);
void narrow_indexes(Codegen *g, LLVMValueRef thread);

// ---- control.c ----

typedef struct Widener {
    Codegen *g;
    const WarpPlan *plan;
    Map values;                // from the thread's to the warp's
    LLVMValueRef mask;         // an i32, never 0
    LLVMValueRef indexes;      // the warp's first x in the table of thread indexes
    ValueList stages;          // see `stage`
    LLVMValueRef matrix_words; // the operands of any product, or null
    Map addresses;             // of loads, stores and atomics
    Map private_arrays;        // from the thread's to the memory that holds it for all lanes
    Map patterns;              // by the value after which they can be computed
    ValueList lasting;         // the variables that may hold something across a barrier
    ValueList barriers;        // the plain ones, each at the start of a block with one way in
    ValueList unused;          // floating values of this block, since its last access to memory
    bool needs_fibers;         // it waits for other warps in some other way
} Widener;

// The loop over a call's warps.
typedef struct WarpLoop {
    LLVMValueRef rank; // of the warp's first thread; a phi
    LLVMValueRef end;  // the rank at which it stops
    LLVMBasicBlockRef top;
    LLVMBasicBlockRef finish; // where a warp returns
    LLVMBasicBlockRef next;   // goes back to the top, or else returns
} WarpLoop;

// ---- rounds.c ----

// For a run_warps that has only plain barriers, and is then called for whole blocks. Says whether it could.
bool run_in_rounds(const Widener *w, const WarpLoop *loop);

// ---- values.c ----

// A vector of 32. For an aggregate or a vector, a struct with the wide form of each part.
LLVMTypeRef wide_type(Codegen *g, LLVMTypeRef type);
unsigned part_count(LLVMTypeRef type); // 0 for a scalar
LLVMTypeRef type_of_part(LLVMTypeRef type, unsigned index);
LLVMValueRef part_of(Codegen *g, LLVMValueRef value, unsigned index);
LLVMValueRef with_part(Codegen *g, LLVMValueRef value, unsigned index, LLVMValueRef part);
LLVMValueRef splat(Codegen *g, LLVMValueRef value);
// What a value of the thread has become: for the first, wide only if it is varying.
LLVMValueRef value_of(const Widener *w, LLVMValueRef value);
LLVMValueRef wide_of(const Widener *w, LLVMValueRef value);
// The constant whose lane i holds `step * (i / unit % period)`, in i32.
LLVMValueRef lane_sequence(Codegen *g, int64_t step, unsigned unit, unsigned period);
LLVMValueRef lane_numbers(Codegen *g);
// Between a truth for each lane, and a bit for each.
LLVMValueRef mask_of(Codegen *g, LLVMValueRef truths);
LLVMValueRef truths_of(Codegen *g, LLVMValueRef mask);
LLVMValueRef truths_in(Codegen *g, LLVMValueRef mask, LLVMValueRef lanes); // for each of those lane numbers
LLVMValueRef blend(Codegen *g, LLVMValueRef truths, LLVMValueRef yes, LLVMValueRef no);
LLVMValueRef first_lane_in(Codegen *g, LLVMValueRef mask);
// Memory for a wide value on its way to or from single lanes. Any later instruction may reuse it.
LLVMValueRef stage(Widener *w, unsigned number);
LLVMValueRef staged(Widener *w, unsigned number, LLVMValueRef wide); // stores it there too
LLVMValueRef lasting_variable(Widener *w, uint64_t size, unsigned align);
// Goes on in a new block, and gives that.
LLVMBasicBlockRef enter_new_block(Codegen *g);
void mark_as_usual(Codegen *g, LLVMValueRef branch); // its first way
// Goes on in a new block if the condition holds, and gives the one for if it doesn't.
LLVMBasicBlockRef fork_on(Codegen *g, LLVMValueRef condition, bool is_usual);
// Of several ways that meet again, each with a value or each with none.
typedef struct Ways {
    LLVMBasicBlockRef meeting, ends[2];
    LLVMValueRef values[2];
    unsigned count;
} Ways;
// Ends one way, and goes on in `next`. After the last, which has none, it goes on where they meet and gives
// the value.
LLVMValueRef end_way(Codegen *g, Ways *ways, LLVMValueRef value, LLVMBasicBlockRef next);
// A copy of the instruction with these operands.
LLVMValueRef copy_instruction(Codegen *g, LLVMValueRef instruction, const LLVMValueRef *operands);

// ---- lanes.c ----

// Builds what the instruction does for one lane, whose operands are given.
typedef LLVMValueRef LaneBuilder(Widener *w, LLVMValueRef instruction, LLVMValueRef *operands,
                                 const void *detail);
// Runs an instruction for each running lane in turn. With no `build`, that is a copy of it.
LLVMValueRef run_each_lane(Widener *w, LLVMValueRef instruction, LaneBuilder *build, const void *detail);

// ---- addresses.c ----

// A part of an address: an integer or a pointer of the thread, times a scale.
typedef struct Term {
    LLVMValueRef value; // null for the lane's number
    int64_t scale;
    bool is_unsigned;
    int64_t stride; // the likely growth of the value from lane to lane
} Term;

typedef LIST(Term) Terms;

#define UNKNOWN_STRIDE INT64_MIN

// The part of some addresses that differs between lanes. It is computed where its terms are, which is often
// outside the loops that use it.
typedef struct Pattern {
    struct Pattern *next;
    Terms terms;
    int64_t stride; // the likely distance between neighbours, in bytes

    LLVMValueRef record; // a MiniccLaneOffsets
    int64_t scales[2];
    uint64_t bias;           // to be added to those offsets
    LLVMValueRef is_regular; // whether each half of the warp has that stride; null if it isn't tested
    LLVMValueRef starts[2];  // the offset of each half's first lane
} Pattern;

typedef struct Address {
    LLVMValueRef base; // of the thread; null if the address is a plain number
    int64_t constant;
    Terms uniform;
    Pattern *pattern;
    bool is_own; // one element of a private array in each lane, side by side
} Address;

// The operand of a load, a store or an atomic that says where. -1 for any other instruction.
int address_position(LLVMValueRef instruction);
void addresses_analyze(Widener *w);

// ---- patterns.c ----

// Computes the patterns that waited for this value. The thread's function stands for its start.
void addresses_follow(Widener *w, LLVMValueRef value);
LLVMValueRef address_origin(const Widener *w, const Address *address); // to which the offsets are added
LLVMValueRef address_at(Codegen *g, LLVMValueRef origin, LLVMValueRef offset);
LLVMValueRef address_in_lane(const Widener *w, const Address *address, LLVMValueRef lane);

// ---- strides.c ----

// A guess, which costs only time if it is wrong. `known` remembers earlier ones.
int64_t likely_stride(const WarpPlan *plan, Map *known, LLVMValueRef value);

// ---- functions.c ----

bool has_warp_function(LLVMValueRef call);
LLVMValueRef call_warp_function(Widener *w, LLVMValueRef call);
LLVMValueRef widen_reciprocal_root(Codegen *g, LLVMValueRef given);

// ---- memory.c, exchanges.c, instructions.c: each gives an instruction's new value ----

LLVMValueRef widen_access(Widener *w, LLVMValueRef instruction);
LLVMValueRef widen_exchange(Widener *w, LLVMValueRef call);
// Whether a call of a fiber function has one result for the warp, given which of its operands do.
bool is_uniform_exchange(const WarpPlan *plan, LLVMValueRef call);
// The one of these names that the called intrinsic has, or null.
const char *find_intrinsic(LLVMValueRef call, const char *const *names, size_t count);
int64_t private_size(Codegen *g, LLVMValueRef array); // of one lane's copy
LLVMValueRef widen_instruction(Widener *w, LLVMValueRef instruction);
