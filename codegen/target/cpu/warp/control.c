// Builds run_warps: a loop over warps, around the thread's blocks as the plan orders them. The masks of
// waiting lanes and the values of phis lie in variables, which LLVM then turns into registers.
#include "codegen/target/cpu/warp/warp.h"

enum { PARAMETERS, INDEXES, FIRST_RANK, END_RANK, SLOT_ALIGNMENT = 4 };

typedef struct Station {
    LLVMValueRef lanes;     // the variable that holds the mask of those that wait here
    LLVMBasicBlockRef test; // goes on to the body if there are any; null until it is needed
    LLVMBasicBlockRef body;
    bool is_rejoining; // `lanes` is an earlier station's, and so is never empty
} Station;

typedef struct Control {
    Widener w;
    Station *stations; // by position
    Map slots;         // the variable of each phi
    WarpLoop loop;
} Control;

#define each_phi(phi, node)                                                              \
    for (LLVMValueRef phi = LLVMGetFirstInstruction((node)->block); LLVMIsAPHINode(phi); \
         phi = LLVMGetNextInstruction(phi))

static Station *station_of(const Control *control, const FlowNode *node) {
    return &control->stations[node->position];
}

static LLVMValueRef read_slot(Codegen *g, LLVMValueRef slot) {
    return ir_load(g, LLVMGetAllocatedType(slot), slot, SLOT_ALIGNMENT);
}

static LLVMValueRef incoming_value(LLVMValueRef phi, const FlowNode *from) {
    unsigned i = 0;
    while (LLVMGetIncomingBlock(phi, i) != from->block) i++;
    return LLVMGetIncomingValue(phi, i);
}

// Adds lanes to those at the edge's end.
static void send(Control *control, const FlowNode *from, const FlowNode *to, LLVMValueRef lanes) {
    const Widener *w = &control->w;
    Codegen *g = w->g;
    bool joins_others = nodes_contain(waiting_at(w->plan, from), to);
    LLVMValueRef truths =
        joins_others && LLVMIsAPHINode(LLVMGetFirstInstruction(to->block)) ? truths_of(g, lanes) : NULL;
    each_phi(phi, to) {
        LLVMValueRef slot = map_get(&control->slots, phi), given = incoming_value(phi, from);
        LLVMValueRef value = is_varying(w->plan, phi) ? wide_of(w, given) : value_of(w, given);
        ir_store(g, truths ? blend(g, truths, value, read_slot(g, slot)) : value, slot, SLOT_ALIGNMENT);
    }
    if (station_of(control, to)->is_rejoining) return;
    LLVMValueRef slot = station_of(control, to)->lanes;
    if (joins_others) lanes = LLVMBuildOr(g->builder, lanes, read_slot(g, slot), "");
    ir_store(g, lanes, slot, SLOT_ALIGNMENT);
}

// `node` allows for waiting lanes at more places than this way to it has.
static void clear_others(Control *control, const FlowNode *node, NodeList waiting) {
    Codegen *g = control->w.g;
    NodeList allowed = waiting_at(control->w.plan, node);
    list_each(other, allowed) {
        if (nodes_contain(waiting, other)) continue;
        const Station *station = station_of(control, other);
        if (!station->is_rejoining) ir_store(g, ir_i32(g, 0), station->lanes, SLOT_ALIGNMENT);
        each_phi(phi, other) {
            LLVMValueRef slot = map_get(&control->slots, phi);
            ir_store(g, LLVMGetPoison(LLVMGetAllocatedType(slot)), slot, SLOT_ALIGNMENT);
        }
    }
}

static void enter(Control *control, const FlowNode *node, NodeList waiting) {
    clear_others(control, node, waiting);
    LLVMBuildBr(control->w.g->builder, station_of(control, node)->body);
}

static void resume(Control *control, NodeList waiting) {
    Codegen *g = control->w.g;
    if (!waiting.count) {
        LLVMBuildBr(g->builder, control->loop.finish);
        return;
    }
    Station *station = station_of(control, waiting.items[0]);
    if (!station->test && !station->is_rejoining)
        station->test = LLVMInsertBasicBlockInContext(g->context, station->body, "");
    clear_others(control, waiting.items[0], waiting);
    LLVMBuildBr(g->builder, station->test ? station->test : station->body);
}

static NodeList with_node(Codegen *g, NodeList nodes, FlowNode *node) {
    return nodes_united(g, nodes, (NodeList){.items = &node, .count = 1});
}

static void follow_edge(Control *control, const FlowNode *from, FlowNode *to) {
    const Widener *w = &control->w;
    send(control, from, to, w->mask);
    if (is_clear_way(w->plan, from, to))
        enter(control, to, waiting_at(w->plan, from));
    else
        resume(control, with_node(w->g, waiting_at(w->plan, from), to));
}

// In most turns of a loop no lane leaves it, and then there is nothing to blend.
static void send_if_any(Control *control, const FlowNode *from, const FlowNode *to, LLVMValueRef lanes) {
    Codegen *g = control->w.g;
    bool blends = LLVMIsAPHINode(LLVMGetFirstInstruction(to->block)) &&
                  nodes_contain(waiting_at(control->w.plan, from), to);
    if (!g->settings.optimizes || !blends || flow_is_in_loop(to, from->loop)) {
        send(control, from, to, lanes);
        return;
    }
    Ways ways = {0};
    end_way(g, &ways, NULL, fork_on(g, LLVMBuildIsNull(g->builder, lanes, ""), true));
    send(control, from, to, lanes);
    end_way(g, &ways, NULL, NULL);
}

static void part_lanes(Control *control, const FlowNode *node, LLVMValueRef condition) {
    const Widener *w = &control->w;
    Codegen *g = w->g;
    LLVMValueRef taken = LLVMBuildAnd(g->builder, mask_of(g, value_of(w, condition)), w->mask, "");
    LLVMValueRef lanes[] = {taken, LLVMBuildXor(g->builder, taken, w->mask, "")};
    NodeList waiting = waiting_at(w->plan, node);
    list_each(next, node->successors) {
        send_if_any(control, node, next, lanes[next_index]);
        if (!is_back_edge(node, next)) waiting = with_node(g, waiting, next);
    }
    list_each(next, node->successors) {
        if (!is_back_edge(node, next)) continue;
        LLVMBasicBlockRef left = fork_on(g, LLVMBuildIsNotNull(g->builder, lanes[next_index], ""), false);
        enter(control, next, waiting);
        LLVMPositionBuilderAtEnd(g->builder, left);
    }
    resume(control, waiting);
}

static void end_block(Control *control, const FlowNode *node, LLVMValueRef end) {
    const Widener *w = &control->w;
    if (!node->successors.count) {
        resume(control, waiting_at(w->plan, node));
    } else if (node->successors.count == 1 || node->successors.items[0] == node->successors.items[1]) {
        follow_edge(control, node, node->successors.items[0]);
    } else if (is_varying(w->plan, end)) {
        part_lanes(control, node, LLVMGetCondition(end));
    } else {
        LLVMBasicBlockRef otherwise = fork_on(w->g, value_of(w, LLVMGetCondition(end)), false);
        follow_edge(control, node, node->successors.items[0]);
        LLVMPositionBuilderAtEnd(w->g->builder, otherwise);
        follow_edge(control, node, node->successors.items[1]);
    }
}

static void build_test(Control *control, const FlowNode *node, const Station *station) {
    Codegen *g = control->w.g;
    LLVMPositionBuilderAtEnd(g->builder, station->test);
    LLVMBasicBlockRef skip = ir_append_block(g);
    LLVMBuildCondBr(g->builder, LLVMBuildIsNotNull(g->builder, read_slot(g, station->lanes), ""),
                    station->body, skip);
    LLVMPositionBuilderAtEnd(g->builder, skip);
    resume(control, waiting_at(control->w.plan, node));
}

static void build_block(Control *control, const FlowNode *node) {
    Widener *w = &control->w;
    Codegen *g = w->g;
    const Station *station = station_of(control, node);
    LLVMValueRef end = LLVMGetBasicBlockTerminator(node->block);
    if (station->test) build_test(control, node, station);
    LLVMPositionBuilderAtEnd(g->builder, station->body);
    w->mask = read_slot(g, station->lanes);
    w->unused.count = 0;
    each_in_block(instruction, node->block) {
        if (instruction == end) break;
        LLVMValueRef slot = map_get(&control->slots, instruction);
        map_put(g->arena, &w->values, instruction,
                slot ? read_slot(g, slot) : widen_instruction(w, instruction));
        addresses_follow(w, instruction);
    }
    if (node->loop && node->loop->latch == node && cpu_loop_watches(&w->plan->flow, node->loop)) {
        ir_call(g, CPU_YIELD_SYMBOL, g->void_type, NULL, 0);
        w->needs_fibers = true;
    }
    end_block(control, node, end);
}

static void add_stations(Control *control) {
    const WarpPlan *plan = control->w.plan;
    Codegen *g = plan->g;
    control->stations = arena_array(g->arena, Station, plan->flow.ordered.count);
    list_each(node, plan->flow.ordered) {
        const FlowNode *fork = rejoined_block(plan, node);
        *station_of(control, node) =
            (Station){.lanes = fork ? station_of(control, fork)->lanes : ir_alloca(g, g->i32, SLOT_ALIGNMENT),
                      .body = ir_append_block(g),
                      .is_rejoining = fork};
        each_phi(phi, node) {
            LLVMTypeRef type = is_varying(plan, phi) ? wide_type(g, LLVMTypeOf(phi)) : LLVMTypeOf(phi);
            map_put(g->arena, &control->slots, phi, ir_alloca(g, type, SLOT_ALIGNMENT));
        }
    }
}

static void begin_warp(Control *control, LLVMValueRef entry) {
    Codegen *g = control->w.g;
    WarpLoop *loop = &control->loop;
    LLVMBasicBlockRef start = LLVMGetInsertBlock(g->builder);
    loop->end = LLVMGetParam(entry, END_RANK);
    loop->top = enter_new_block(g);
    loop->rank = LLVMBuildPhi(g->builder, g->i64, "");
    LLVMAddIncoming(loop->rank, (LLVMValueRef[]){LLVMGetParam(entry, FIRST_RANK)}, &start, 1);
    control->w.indexes =
        LLVMBuildInBoundsGEP2(g->builder, g->i32, LLVMGetParam(entry, INDEXES), &loop->rank, 1, "");
    enter_new_block(g);
    add_stations(control);
    loop->finish = ir_append_block(g);
    LLVMValueRef left = LLVMBuildSub(g->builder, loop->end, loop->rank, "");
    LLVMValueRef count = ir_intrinsic_on(g, "llvm.umin", VALUES(left, ir_i64(g, LANES)));
    LLVMValueRef absent =
        LLVMBuildTrunc(g->builder, LLVMBuildShl(g->builder, ir_i64(g, -1), count, ""), g->i32, "");
    ir_store(g, LLVMBuildNot(g->builder, absent, ""), control->stations[0].lanes, SLOT_ALIGNMENT);
    addresses_follow(&control->w, control->w.plan->flow.function);
    LLVMBuildBr(g->builder, control->stations[0].body);
}

static void end_warp(Control *control) {
    Codegen *g = control->w.g;
    WarpLoop *loop = &control->loop;
    LLVMPositionBuilderAtEnd(g->builder, loop->finish);
    loop->next = enter_new_block(g);
    LLVMValueRef next = LLVMBuildAdd(g->builder, loop->rank, ir_i64(g, LANES), "");
    LLVMAddIncoming(loop->rank, &next, &loop->next, 1);
    LLVMBasicBlockRef done = ir_append_block(g);
    LLVMValueRef goes_on = LLVMBuildICmp(g->builder, LLVMIntULT, next, loop->end, "");
    LLVMBuildCondBr(g->builder, goes_on, loop->top, done);
    LLVMPositionBuilderAtEnd(g->builder, done);
    LLVMBuildRetVoid(g->builder);
}

const char *cpu_vectorize(Codegen *g, CpuKernel *kernel) {
    const char *obstacle = find_unsuitable_instruction(g, kernel->thread);
    if (obstacle) return obstacle;
    expand_short_copies(g, kernel->thread);
    narrow_indexes(g, kernel->thread);
    machine_run_function_passes(g, kernel->thread,
                                "scalarizer<load-store>,early-cse," CPU_PLAIN_LOOPS ",lcssa");
    WarpPlan plan = plan_warp(g, kernel->thread);
    obstacle = find_wait_for_other_lanes(&plan);
    if (obstacle) return obstacle;

    Control control = {.w = {.g = g, .plan = &plan}};
    LLVMValueRef entry = cpu_begin_warp_entry(g, kernel->thread);
    map_put(g->arena, &control.w.values, LLVMGetParam(kernel->thread, 0), LLVMGetParam(entry, PARAMETERS));
    addresses_analyze(&control.w);
    begin_warp(&control, entry);
    list_each(node, plan.flow.ordered) build_block(&control, node);
    end_warp(&control);
    kernel->warps = entry;
    kernel->warps_wait =
        control.w.needs_fibers || (control.w.barriers.count && !run_in_rounds(&control.w, &control.loop));
    return NULL;
}
