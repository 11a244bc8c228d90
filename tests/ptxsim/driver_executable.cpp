// Instantiating, updating and launching graphs.
#include "driver_graph.h"

static Command command_of(const Node &node) {
    std::vector<Command> bodies;
    bodies.reserve(node.inner.size());
    for (const Graph *inner : node.inner) bodies.push_back(Executable(*inner).command());
    if (node.command.kind != Command::Conditional) return bodies.empty() ? node.command : bodies[0];
    return {Command::Conditional, [=, p = *(const ConditionalParameters *)node.command.parameters.get()] {
                const u32 &value = conditions[p.handle], chosen = p.type == p.Switch ? value : !value;
                if (p.type != p.While && chosen < p.size) bodies[chosen].run();
                while (p.type == p.While && value) bodies[0].run();
            }};
}

Executable::Executable(const Graph &graph) : references(graph.references), defaults(graph.defaults) {
    std::map<const Node *, size_t> indices;
    for (const Node *node : graph.nodes) indices.insert({node, indices.size()});
    for (const Node *node : graph.nodes) {
        steps.push_back({node, command_of(*node)});
        for (const Node *earlier : node->after) steps.back().after.push_back(indices.at(earlier));
    }
}

// The latest node first, as far as the edges allow.
Command Executable::command() const {
    enum { UNSEEN, OPEN, DONE };
    Command whole{Command::Child};
    std::vector<Command> order;
    std::vector<int> states(steps.size());
    std::function<void(size_t)> visit = [&](size_t index) {
        require(states[index] != OPEN);
        if (states[index] == DONE) return;
        const Step &step = steps[index];
        states[index] = OPEN;
        for (size_t earlier : step.after) visit(earlier);
        states[index] = DONE;
        if (step.is_enabled) order.push_back(step.command);
        whole.events.insert(whole.events.end(), step.command.events.begin(), step.command.events.end());
    };
    for (size_t index = steps.size(); index--;) visit(index);
    whole.run = [order, held = references, defaults = defaults] {
        for (auto [handle, value] : defaults) conditions[handle] = value;
        for (const Command &command : order) command.run();
    };
    return whole;
}

Executable::Step &Executable::step_of(const Node *node) {
    auto step = std::find_if(steps.begin(), steps.end(), [&](auto &step) { return step.origin == node; });
    return require(step != steps.end()), *step;
}

namespace {

struct Instantiation { // CUDA_GRAPH_INSTANTIATE_PARAMS
    u64 flags;
    Stream *stream;
    Node *culprit;
    u32 result;
};

Executable *instantiate(Graph *graph, u64 flags) {
    enum { UPLOAD = 2, DEVICE_LAUNCH = 4 };
    if (flags & DEVICE_LAUNCH) unsupported("graphs that kernels launch");
    auto executable = std::make_shared<Executable>(lookup(graph));
    executable->flags = flags & ~UPLOAD;
    executable->command(); // which finds a cycle
    return adopt(executable);
}

} // namespace

ENTRY(CONTEXT, cuGraphInstantiateWithFlags, (Executable * *handle, Graph *graph, u64 flags),
      { *handle = instantiate(graph, flags); })
ENTRY(CONTEXT, cuGraphInstantiateWithParams, (Executable * *handle, Graph *graph, Instantiation *p), {
    p->culprit = nullptr, p->result = 1;
    *handle = instantiate(graph, p->flags);
    p->result = 0;
})
ENTRY(CONTEXT, cuGraphExecGetFlags, (Executable * handle, u64 *flags), { *flags = lookup(handle).flags; })
ENTRY(CONTEXT, cuGraphExecDestroy, (Executable * handle), { destroy(handle); })
ENTRY(CONTEXT, cuGraphLaunch, (Executable * handle, Stream *stream), {
    const Command whole = lookup(handle).command();
    for (auto [kind, event] : whole.events)
        if (kind == Command::Wait) wait_for_event(stream, event);
    submit(stream, whole);
    for (auto [kind, event] : whole.events)
        if (kind == Command::Record) record_event(event, stream);
})
ENTRY(CONTEXT, cuGraphNodeGetEnabled, (Executable * handle, Node *node, unsigned *is_enabled),
      { *is_enabled = lookup(handle).step_of(node).is_enabled; })
ENTRY(CONTEXT, cuGraphNodeSetEnabled, (Executable * handle, Node *node, unsigned is_enabled), {
    Executable::Step &step = lookup(handle).step_of(node);
    require(step.command.kind <= Command::Fill);
    step.is_enabled = is_enabled;
})
ENTRY(CONTEXT, cuGraphExecUpdate, (Executable * handle, Graph *graph, Node **culprit, unsigned *result), {
    enum { UPDATED, TOPOLOGY_CHANGED = 2, TYPE_CHANGED };
    auto &old = lookup(handle).steps;
    auto fresh = Executable(lookup(graph)).steps;
    *culprit = nullptr;
    *result = old.size() == fresh.size() ? UPDATED : TOPOLOGY_CHANGED;
    for (size_t i = 0; i < old.size() && !*result; i++)
        *result = old[i].after != fresh[i].after                 ? TOPOLOGY_CHANGED
                  : old[i].command.kind != fresh[i].command.kind ? TYPE_CHANGED
                                                                 : UPDATED;
    require(!*result, GRAPH_UPDATE_FAILURE);
    for (size_t i = 0; i < old.size(); i++) old[i].command = fresh[i].command;
})
