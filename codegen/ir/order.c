// Dominators, the nest of loops, and the order in which a warp visits the blocks.
#include "codegen/ir/flow.h"

static void list_after_successors(Flow *flow, FlowNode *node, NodeList *found) {
    if (!flow_visit(flow, node)) return;
    for (uint32_t count = node->successors.count, i = 0; i < count; i++)
        list_after_successors(flow, node->successors.items[node->is_reversed ? i : count - 1 - i], found);
    list_push(flow->g->arena, found, node);
}

static NodeList reverse_postorder(Flow *flow) {
    NodeList found = {0}, reversed = {0};
    flow_begin_walk(flow);
    list_after_successors(flow, flow->nodes.items[0], &found);
    for (uint32_t i = found.count; i--;) {
        found.items[i]->position = reversed.count;
        list_push(flow->g->arena, &reversed, found.items[i]);
    }
    return reversed;
}

static FlowNode *common_dominator(FlowNode *first, FlowNode *second) {
    while (first != second) {
        if (first->position > second->position)
            first = first->dominator;
        else
            second = second->dominator;
    }
    return first;
}

// Cooper, Harvey and Kennedy's iteration.
static void find_dominators(NodeList nodes) {
    nodes.items[0]->dominator = nodes.items[0];
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        list_each(node, nodes) {
            FlowNode *common = NULL;
            list_each(predecessor, node->predecessors) {
                if (predecessor->dominator)
                    common = common ? common_dominator(common, predecessor) : predecessor;
            }
            if (!common || common == node->dominator) continue;
            node->dominator = common;
            has_changed = true;
        }
    }
}

bool flow_dominates(const FlowNode *first, const FlowNode *second) {
    while (second->position > first->position) second = second->dominator;
    return first == second;
}

bool flow_is_in_loop(const FlowNode *node, const FlowNode *header) {
    const FlowNode *loop = node->loop;
    while (loop && loop != header) loop = loop->outer_loop;
    return loop == header;
}

// The loops within this one have been found already.
static void find_loop(Flow *flow, FlowNode *header) {
    NodeList found = {0};
    list_each(predecessor, header->predecessors) {
        if (!predecessor->dominator || !flow_dominates(header, predecessor)) continue;
        list_push(flow->g->arena, &found, predecessor);
        header->loop = header;
        header->latch = predecessor;
    }
    list_each(node, found) {
        FlowNode *top = node->loop ? node->loop : node;
        while (top->outer_loop) top = top->outer_loop;
        if (top == header || !top->dominator) continue;
        *(top->loop ? &top->outer_loop : &top->loop) = header;
        list_each(predecessor, top->predecessors) list_push(flow->g->arena, &found, predecessor);
    }
}

typedef struct Family {
    NodeList within, after; // the children, as they lie to the loop that their parent heads
} Family;

// A node's parent is its dominator, or the header of the outermost loop that is left on the way from there.
static void join_family(Flow *flow, Family *families, FlowNode *node) {
    FlowNode *left = NULL;
    for (FlowNode *loop = node->dominator->loop; !flow_is_in_loop(node, loop); loop = loop->outer_loop)
        left = loop;
    list_push(flow->g->arena,
              left ? &families[left->position].after : &families[node->dominator->position].within, node);
}

static void list_family(Flow *flow, const Family *families, FlowNode *node) {
    const Family *family = &families[node->position];
    node->position = flow->ordered.count;
    list_push(flow->g->arena, &flow->ordered, node);
    list_each(child, family->within) list_family(flow, families, child);
    list_each(child, family->after) list_family(flow, families, child);
}

void flow_order(Flow *flow) {
    NodeList nodes = reverse_postorder(flow);
    Family *families = arena_array(flow->g->arena, Family, nodes.count);
    find_dominators(nodes);
    for (uint32_t i = nodes.count; i--;) find_loop(flow, nodes.items[i]);
    for (uint32_t i = 1; i < nodes.count; i++) join_family(flow, families, nodes.items[i]);
    list_family(flow, families, nodes.items[0]);
}
