#include "codegen/ir/flow.h"

FlowNode *flow_node(const Flow *flow, LLVMBasicBlockRef block) { return map_get(&flow->by_block, block); }

FlowNode *flow_node_of(const Flow *flow, LLVMValueRef instruction) {
    return flow_node(flow, LLVMGetInstructionParent(instruction));
}

void flow_begin_walk(Flow *flow) { flow->visit++; }

bool flow_visit(const Flow *flow, FlowNode *node) {
    bool is_new = node->visit != flow->visit;
    node->visit = flow->visit;
    return is_new;
}

static void list_towards_exit(Flow *flow, FlowNode *node, NodeList *ordered) {
    if (!flow_visit(flow, node)) return;
    list_each(predecessor, node->predecessors) list_towards_exit(flow, predecessor, ordered);
    node->order = ordered->count;
    list_push(flow->g->arena, ordered, node);
}

static FlowNode *common_join(FlowNode *first, FlowNode *second) {
    while (first != second) {
        if (first->order < second->order)
            first = first->join;
        else
            second = second->join;
    }
    return first;
}

// Post-dominators, by Cooper, Harvey and Kennedy's iteration.
static void find_joins(Flow *flow, FlowNode *exit) {
    NodeList ordered = {0};
    flow_begin_walk(flow);
    list_towards_exit(flow, exit, &ordered);
    exit->join = exit;
    list_each(node, exit->predecessors) node->join = exit;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = ordered.count; i-- > 0;) {
            FlowNode *node = ordered.items[i], *join = NULL;
            list_each(successor, node->successors) {
                if (successor->join) join = join ? common_join(join, successor) : successor;
            }
            if (!join || join == node->join) continue;
            node->join = join;
            has_changed = true;
        }
    }
}

Flow flow_build(Codegen *g, LLVMValueRef function) {
    Flow flow = {.g = g, .function = function};
    each_block(block, function) {
        FlowNode *node = arena_new(g->arena, FlowNode);
        node->block = block;
        list_push(g->arena, &flow.nodes, node);
        map_put(g->arena, &flow.by_block, block, node);
    }
    FlowNode *exit = arena_new(g->arena, FlowNode);
    list_each(node, flow.nodes) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(node->block);
        if (LLVMIsAReturnInst(end)) list_push(g->arena, &exit->predecessors, node);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++) {
            FlowNode *successor = flow_node(&flow, LLVMGetSuccessor(end, i));
            list_push(g->arena, &node->successors, successor);
            list_push(g->arena, &successor->predecessors, node);
        }
    }
    find_joins(&flow, exit);
    return flow;
}

static void add_successors(Flow *flow, const FlowNode *node, NodeList *found) {
    list_each(successor, node->successors) {
        if (flow_visit(flow, successor)) list_push(flow->g->arena, found, successor);
    }
}

NodeList flow_between(Flow *flow, FlowNode *from, FlowNode *stop) {
    NodeList found = {0};
    flow_begin_walk(flow);
    if (stop) flow_visit(flow, stop);
    add_successors(flow, from, &found);
    list_each(node, found) add_successors(flow, node, &found);
    return found;
}

// The nodes from which `latch` is reached without passing `header`, and the header. None if that is no loop.
static NodeList loop_between(Flow *flow, FlowNode *header, FlowNode *latch) {
    NodeList nodes = {0};
    flow_begin_walk(flow);
    flow_visit(flow, header);
    if (flow_visit(flow, latch)) list_push(flow->g->arena, &nodes, latch);
    list_each(node, nodes) {
        if (!node->predecessors.count) return (NodeList){0};
        list_each(predecessor, node->predecessors) {
            if (flow_visit(flow, predecessor)) list_push(flow->g->arena, &nodes, predecessor);
        }
    }
    list_push(flow->g->arena, &nodes, header);
    return nodes;
}

static bool has_inner_cycle(Flow *flow, const FlowLoop *loop) {
    list_each(node, loop->nodes) {
        if (node == loop->header || node->predecessors.count < 2) continue;
        flow_between(flow, node, loop->header);
        // The way round an outer loop leads through this one's header too.
        if (!flow_visit(flow, node)) return true;
    }
    return false;
}

LoopList flow_loops(Flow *flow) {
    LoopList loops = {0};
    list_each(latch, flow->nodes) {
        if (latch->successors.count != 2) continue;
        list_each(header, latch->successors) {
            if (header->predecessors.count < 2 || header == latch->join) continue;
            FlowLoop loop = {header, latch, latch->successors.items[!header_index],
                             loop_between(flow, header, latch), false};
            if (!loop.nodes.count) continue;
            loop.is_innermost = !has_inner_cycle(flow, &loop);
            list_push(flow->g->arena, &loops, loop);
        }
    }
    return loops;
}
