// Launching a graph. Its nodes run one by one, as one piece of work; but the nodes of events are given to the
// stream as a program would give them, and so cut that into several.
#include "runtime/cpu/graph/graph.h"

#include <stdlib.h>

enum {
    EVENT_KINDS = 1U << COMMAND_WAIT | 1U << COMMAND_RECORD,
    MEMORY_KINDS = 1U << COMMAND_ALLOCATE | 1U << COMMAND_FREE
};

typedef struct Stretch {
    Work work;
    Graph *whole; // which it holds
    Node **nodes;
    size_t count;
    bool is_first;
} Stretch;

static void run_nodes(Node **nodes, size_t count);

static void run_graph(const Graph *graph) { run_nodes(graph->order, graph->count); }

static void run_conditional(const Node *node) {
    const Condition *condition = condition_of(node);
    enum cudaGraphConditionalNodeType type = node->command.condition.type;
    unsigned chosen = type == cudaGraphCondTypeSwitch ? condition->value : !condition->value;
    if (type != cudaGraphCondTypeWhile && chosen < node->inner_count) run_graph(node->inner[chosen]);
    while (type == cudaGraphCondTypeWhile && condition->value && !minicc_cpu_has_failed())
        run_graph(node->inner[0]);
}

static void run_nodes(Node **nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Node *node = nodes[i];
        if (node->command.kind == COMMAND_GRAPH)
            run_graph(node->inner[0]);
        else if (node->command.kind == COMMAND_CONDITION)
            run_conditional(node);
        else if (!node->is_disabled)
            minicc_cpu_execute(&node->command);
    }
}

static void reset_conditions(const Graph *graph) {
    for (size_t i = 0; graph->kinds & 1U << COMMAND_CONDITION && i < graph->count; i++) {
        const Node *node = graph->nodes[i];
        if (node->command.kind == COMMAND_CONDITION && condition_of(node)->is_reset)
            condition_of(node)->value = condition_of(node)->initial;
        for (unsigned j = 0; j < node->inner_count; j++) reset_conditions(node->inner[j]);
    }
}

static void run_stretch(Work *work) {
    const Stretch *stretch = (Stretch *)work;
    if (stretch->is_first) reset_conditions(stretch->whole);
    run_nodes(stretch->nodes, stretch->count);
    minicc_graph_let_go(stretch->whole);
}

typedef struct Launcher {
    Executable *executable;
    cudaStream_t handle;
    Queue *queue;
    bool has_begun;
} Launcher;

static cudaError_t give_stretch(Launcher *launcher, Node **nodes, size_t count) {
    Executable *executable = launcher->executable;
    Graph *whole = executable->graph;
    Stretch *stretch = malloc(sizeof *stretch);
    if (!stretch) return cudaErrorMemoryAllocation;
    *stretch =
        (Stretch){{run_stretch, executable->last_launch, .calls_host = whole->kinds & 1U << COMMAND_HOST},
                  whole,
                  nodes,
                  count,
                  !launcher->has_begun};
    launcher->has_begun = true;
    whole->holders++;
    cudaError_t error = minicc_queue_give(launcher->queue, &stretch->work, &executable->last_launch);
    if (error != cudaSuccess) whole->holders--;
    return error;
}

static cudaError_t give_graph(Launcher *launcher, const Graph *graph) {
    size_t first = 0;
    for (size_t i = 0; graph->kinds & EVENT_KINDS && i < graph->count; i++) {
        const Node *node = graph->order[i];
        const Command *command = &node->command;
        if (!((command->kind == COMMAND_GRAPH ? node->inner[0]->kinds : 1U << command->kind) & EVENT_KINDS))
            continue;
        TRY(give_stretch(launcher, graph->order + first, i - first));
        first = i + 1;
        TRY(command->kind == COMMAND_GRAPH ? give_graph(launcher, node->inner[0])
            : command->kind == COMMAND_RECORD
                ? minicc_backend.event_record(command->event, launcher->handle, 0)
                : minicc_backend.stream_wait(launcher->handle, command->event, 0));
    }
    return give_stretch(launcher, graph->order + first, graph->count - first);
}

// Memory can't be allocated again before it has been freed, nor freed twice. The graph's own hold outlasts
// the launch.
static cudaError_t account_for_memory(const Graph *graph, bool frees_first) {
    for (size_t i = 0; graph->kinds & MEMORY_KINDS && i < graph->count; i++) {
        const Node *node = graph->order[i];
        if (node->command.kind == COMMAND_GRAPH) TRY(account_for_memory(node->inner[0], frees_first));
        if (node->command.kind == COMMAND_ALLOCATE && !minicc_lease_begin(node->lease) && !frees_first)
            return cudaErrorInvalidValue;
        if (node->command.kind != COMMAND_FREE) continue;
        if (!minicc_lease_end(node->lease)) return cudaErrorInvalidValue;
        minicc_lease_let_go(node->lease);
    }
    return cudaSuccess;
}

cudaError_t minicc_graph_launch(Executable *executable, cudaStream_t handle) {
    Stream *stream;
    TRY(minicc_cpu_use_uncaptured(&stream, handle));
    TRY(account_for_memory(executable->graph, executable->flags & cudaGraphInstantiateFlagAutoFreeOnLaunch));
    return give_graph(&(Launcher){executable, handle, .queue = stream->queue}, executable->graph);
}
