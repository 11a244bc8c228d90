// The nodes of graphs, by kind: adding them, and asking for and changing their parameters.
#include "driver_graph.h"

namespace {

struct NodeParameters { // CUgraphNodeParams
    Command::Kind kind;
    int reserved[3];
    union {
        struct {
            Graph *graph;
            u32 is_moved;
        } child;
        ConditionalParameters conditional;
    };
};

Node &add_node(Node **handle, Graph *graph, Node **after, size_t count, Command command) {
    require(handle && (after || !count));
    return *(*handle = lookup(graph).add(std::move(command), {after, after + count}));
}

Node &node_of_kind(Node *node, Command::Kind kind) {
    return require(lookup(node).command.kind == kind), *node;
}

void replace(Command &old, const Command &fresh) { require(old.kind == fresh.kind), old = fresh; }

void add_bodies(Node &node, ConditionalParameters &p) {
    for (u32 i = 0; i < p.size; i++) node.inner.push_back(create<Graph>());
    p.bodies = node.inner.data();
}

Command conditional_command(const ConditionalParameters &p) {
    live_context(p.context);
    require(conditions.count(p.handle) && p.size && p.type <= p.Switch);
    require(p.type == p.Switch || p.size <= (p.type == p.If ? 2 : 1));
    return Command{Command::Conditional}.with(p);
}

} // namespace

#define PLACE Node **node, Graph *graph, Node **after, size_t count
#define ADD(...) add_node(node, graph, after, count, __VA_ARGS__)
#define GET(name, kind, Parameters)                                                        \
    ENTRY(CONTEXT, name, (Node * node, std::add_pointer_t<Parameters> result), {           \
        *result = *(std::add_pointer_t<const Parameters>)node_of_kind(node, Command::kind) \
                       .command.parameters.get();                                          \
    })
#define SET(name, parameter, ...)                                                                            \
    ENTRY(CONTEXT, cuGraph##name, (Node * node, parameter), { replace(lookup(node).command, __VA_ARGS__); }) \
    ENTRY(CONTEXT, cuGraphExec##name, (Executable * handle, Node * node, parameter),                         \
          { replace(lookup(handle).step_of(node).command, __VA_ARGS__); })
using EventHandle = Event *;

ENTRY(CONTEXT, cuGraphNodeGetType, (Node * node, unsigned *type), { *type = lookup(node).command.kind; })
ENTRY(CONTEXT, cuGraphAddEmptyNode, (PLACE), { ADD({}); })

ENTRY(CONTEXT, cuGraphAddKernelNode, (PLACE, const KernelParameters *p), { ADD(launch_command(*p)); })
GET(cuGraphKernelNodeGetParams, Kernel, KernelParameters)
SET(KernelNodeSetParams, const KernelParameters *p, launch_command(*p))
ENTRY(CONTEXT, cuGraphKernelNodeGetAttribute, (Node * node, unsigned which, Attributes::mapped_type *value),
      { *value = node_of_kind(node, Command::Kernel).attributes[which]; })
ENTRY(CONTEXT, cuGraphKernelNodeSetAttribute,
      (Node * node, unsigned which, const Attributes::mapped_type *value), {
          enum { COOPERATIVE = 2, CLUSTER = 4 };
          Attributes &all = node_of_kind(node, Command::Kernel).attributes;
          all[which] = *value;
          if (which != COOPERATIVE && which != CLUSTER) return;
          Extent cluster = *(const Extent *)all[CLUSTER].data();
          node->command =
              launch_command(*(const KernelParameters *)node->command.parameters.get(), all[COOPERATIVE][0],
                             cluster.x ? std::optional(cluster) : std::nullopt);
      })
ENTRY(CONTEXT, cuGraphKernelNodeCopyAttributes, (Node * to, Node *from), {
    for (auto [which, value] : Attributes(node_of_kind(from, Command::Kernel).attributes))
        if (int status = cuGraphKernelNodeSetAttribute(to, which, &value)) throw Failure{Status(status)};
})

ENTRY(CONTEXT, cuGraphAddMemcpyNode, (PLACE, const CopyParameters *p, Context *owner),
      { live_context(owner), ADD(copy_command(*p)); })
GET(cuGraphMemcpyNodeGetParams, Copy, CopyParameters)
SET(MemcpyNodeSetParams, const CopyParameters *p, copy_command(*p))

ENTRY(CONTEXT, cuGraphAddMemsetNode, (PLACE, const FillParameters *p, Context *owner),
      { live_context(owner), ADD(fill_command(*p)); })
GET(cuGraphMemsetNodeGetParams, Fill, FillParameters)
SET(MemsetNodeSetParams, const FillParameters *p, fill_command(*p))

ENTRY(CONTEXT, cuGraphAddHostNode, (PLACE, const HostParameters *p), { ADD(host_command(*p)); })
GET(cuGraphHostNodeGetParams, Host, HostParameters)
SET(HostNodeSetParams, const HostParameters *p, host_command(*p))

ENTRY(CONTEXT, cuGraphAddEventRecordNode, (PLACE, Event *event),
      { ADD(event_command(Command::Record, event)); })
GET(cuGraphEventRecordNodeGetEvent, Record, EventHandle)
SET(EventRecordNodeSetEvent, Event *event, event_command(Command::Record, event))

ENTRY(CONTEXT, cuGraphAddEventWaitNode, (PLACE, Event *event), { ADD(event_command(Command::Wait, event)); })
GET(cuGraphEventWaitNodeGetEvent, Wait, EventHandle)
SET(EventWaitNodeSetEvent, Event *event, event_command(Command::Wait, event))

ENTRY(CONTEXT, cuGraphAddMemAllocNode, (PLACE, AllocationParameters *p), { ADD(allocation_command(*p)); })
GET(cuGraphMemAllocNodeGetParams, Allocate, AllocationParameters)
ENTRY(CONTEXT, cuGraphAddMemFreeNode, (PLACE, u64 address), {
    require(region_at(address) && region_at(address)->is_of_graph);
    ADD(free_command(address));
})
GET(cuGraphMemFreeNodeGetParams, Free, u64)

ENTRY(CONTEXT, cuGraphAddChildGraphNode, (PLACE, Graph *child),
      { ADD({Command::Child}).inner = {clone_graph(lookup(child))}; })
ENTRY(CONTEXT, cuGraphChildGraphNodeGetGraph, (Node * node, Graph **child),
      { *child = node_of_kind(node, Command::Child).inner.at(0); })
ENTRY(CONTEXT, cuGraphExecChildGraphNodeSetParams, (Executable * handle, Node *node, Graph *child),
      { replace(lookup(handle).step_of(node).command, Executable(lookup(child)).command()); })
ENTRY(CONTEXT, cuGraphNodeSetParams, (Node * node, const NodeParameters *p), {
    if (p->kind != Command::Child) unsupported("cuGraphNodeSetParams of anything but a child graph");
    destroy_graph(
        std::exchange(node_of_kind(node, p->kind).inner.at(0), clone_graph(lookup(p->child.graph))));
})
ENTRY(CONTEXT, cuGraphAddNode, (PLACE, NodeParameters *p), {
    if (p->kind == Command::Conditional)
        return add_bodies(ADD(conditional_command(p->conditional)), p->conditional);
    if (p->kind != Command::Child)
        unsupported("cuGraphAddNode of anything but a child graph or a conditional");
    Graph &child = lookup(p->child.graph);
    ADD({Command::Child}).inner = {p->child.is_moved ? &child : clone_graph(child)};
})
ENTRY(CONTEXT, cuGraphConditionalHandleCreate,
      (u64 * handle, Graph *graph, Context *owner, u32 value, unsigned assigns), {
          live_context(owner), lookup(graph);
          *handle = conditions.size() + 1;
          conditions[*handle] = u32(JUNK_WORD);
          if (assigns) graph->defaults[*handle] = value;
      })

#undef PLACE
#undef ADD
#undef GET
#undef SET
