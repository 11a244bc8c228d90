// Executable graphs on the CPU device. Each holds a copy of its graph, which its launches share and which
// never changes under them. A launch is one piece of work, that runs the nodes one by one.
#include "runtime/cpu/graph.h"

#include <stdlib.h>
#include <string.h>

typedef struct CUgraphExec_st {
    pthread_mutex_t lock;
    Graph *graph;
    bool calls_host;
    Mark last_launch; // which the next follows, in whatever stream
} Executable;

typedef struct GraphWork {
    Work work;
    Graph *graph;
} GraphWork;

static bool may_run(const Node *node, const bool *done) {
    for (size_t i = 0; i < node->after.count; i++)
        if (!done[node->after.items[i]]) return false;
    return !done[node->position];
}

// Visits each node after those that it depends on, and fails on a cycle. One pass is usual, as a node
// depends on a later one only if the edge was added by itself.
static cudaError_t traverse(const Graph *graph, bool executes) {
    bool *done = calloc(graph->count + 1, sizeof *done);
    cudaError_t error = done ? cudaSuccess : cudaErrorMemoryAllocation;
    for (size_t left = graph->count; left && error == cudaSuccess;) {
        size_t before = left;
        for (size_t i = 0; i < graph->count && error == cudaSuccess; i++) {
            const Command *command = &graph->nodes[i]->command;
            if (!may_run(graph->nodes[i], done)) continue;
            if (command->kind == COMMAND_GRAPH)
                error = traverse(command->child, executes);
            else if (executes)
                minicc_cpu_execute(command);
            done[i] = true;
            left--;
        }
        if (left == before) error = cudaErrorInvalidValue;
    }
    free(done);
    return error;
}

static bool calls_host(const Graph *graph) {
    for (size_t i = 0; i < graph->count; i++) {
        const Command *command = &graph->nodes[i]->command;
        if (command->kind == COMMAND_HOST || (command->kind == COMMAND_GRAPH && calls_host(command->child)))
            return true;
    }
    return false;
}

static void free_executable(void *handle) {
    minicc_cpu_graph_let_go(((Executable *)handle)->graph);
    free(handle);
}

// The flags concern scheduling, and memory that the graph leaves allocated; here that is allocated once.
static cudaError_t instantiate(cudaGraphExec_t *handle, cudaGraph_t graph, unsigned long long flags) {
    (void)flags;
    Graph *copy;
    TRY(minicc_cpu_check_graph(graph, OBJECT_GRAPH));
    TRY(traverse(graph, false));
    TRY(minicc_cpu_graph_copy(&copy, graph));
    Executable *executable = malloc(sizeof *executable);
    if (!executable) {
        minicc_cpu_graph_let_go(copy);
        return cudaErrorMemoryAllocation;
    }
    *executable = (Executable){PTHREAD_MUTEX_INITIALIZER, copy, .calls_host = calls_host(copy)};
    *handle = executable;
    return minicc_cpu_track(
        (Object){(char *)executable, sizeof *executable, OBJECT_EXECUTABLE, free_executable});
}

// Leaves the present graph to the launches that haven't ended. The lock must be held.
static cudaError_t prepare_change(Executable *executable) {
    Graph *shared = executable->graph, *copy;
    if (shared->holders == 1) return cudaSuccess;
    TRY(minicc_cpu_graph_copy(&copy, shared));
    for (size_t i = 0; i < copy->count; i++) copy->nodes[i]->original = shared->nodes[i]->original;
    executable->graph = copy;
    minicc_cpu_graph_let_go(shared);
    return cudaSuccess;
}

static cudaError_t change_launch(Executable *executable, const Node *node, const Launch *launch) {
    const Graph *graph = executable->graph;
    if (node->position >= graph->count || graph->nodes[node->position]->original != node)
        return cudaErrorInvalidValue;
    TRY(prepare_change(executable));
    return minicc_cpu_node_set_launch(executable->graph->nodes[node->position], launch);
}

static cudaError_t set_launch(cudaGraphExec_t executable, cudaGraphNode_t node, const Launch *launch) {
    if (!executable) return minicc_cpu_node_set_launch(node, launch);
    TRY(minicc_cpu_check_graph(executable, OBJECT_EXECUTABLE));
    pthread_mutex_lock(&executable->lock);
    cudaError_t error = change_launch(executable, node, launch);
    pthread_mutex_unlock(&executable->lock);
    return error;
}

static enum cudaGraphExecUpdateResult compare(const Graph *old, const Graph *new, cudaGraphNode_t *culprit) {
    if (old->count != new->count) return cudaGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < old->count; i++) {
        NodeSet was = old->nodes[i]->after, is = new->nodes[i]->after;
        *culprit = new->nodes[i];
        if (was.count != is.count ||
            (is.count && memcmp(was.items, is.items, is.count * sizeof *is.items) != 0))
            return cudaGraphExecUpdateErrorTopologyChanged;
        if (old->nodes[i]->command.kind != new->nodes[i]->command.kind)
            return cudaGraphExecUpdateErrorNodeTypeChanged;
    }
    *culprit = NULL;
    return cudaGraphExecUpdateSuccess;
}

static cudaError_t change_all(Executable *executable, const Graph *graph) {
    TRY(prepare_change(executable));
    executable->calls_host |= calls_host(graph);
    for (size_t i = 0; i < graph->count; i++)
        TRY(minicc_cpu_node_assign(executable->graph->nodes[i], graph->nodes[i]));
    return cudaSuccess;
}

static cudaError_t update(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphNode_t *culprit,
                          enum cudaGraphExecUpdateResult *result) {
    TRY(minicc_cpu_check_graph(executable, OBJECT_EXECUTABLE));
    TRY(minicc_cpu_check_graph(graph, OBJECT_GRAPH));
    pthread_mutex_lock(&executable->lock);
    *result = compare(executable->graph, graph, culprit);
    cudaError_t error = *result == cudaGraphExecUpdateSuccess ? change_all(executable, graph)
                                                              : cudaErrorGraphExecUpdateFailure;
    pthread_mutex_unlock(&executable->lock);
    return error;
}

static cudaError_t upload(cudaGraphExec_t executable, cudaStream_t handle) {
    Stream *stream;
    TRY(minicc_cpu_check_graph(executable, OBJECT_EXECUTABLE));
    return minicc_cpu_use_uncaptured(&stream, handle);
}

static void run_graph(Work *work) {
    Graph *graph = ((GraphWork *)work)->graph;
    minicc_cpu_fail(traverse(graph, true));
    minicc_cpu_graph_let_go(graph);
}

static cudaError_t launch_graph(cudaGraphExec_t executable, cudaStream_t handle) {
    Stream *stream;
    TRY(minicc_cpu_check_graph(executable, OBJECT_EXECUTABLE));
    TRY(minicc_cpu_use_uncaptured(&stream, handle));
    GraphWork *work = malloc(sizeof *work);
    if (!work) return cudaErrorMemoryAllocation;
    pthread_mutex_lock(&executable->lock);
    *work = (GraphWork){{run_graph, executable->last_launch, .calls_host = executable->calls_host},
                        executable->graph};
    executable->graph->holders++;
    cudaError_t error = minicc_queue_give(stream->queue, &work->work, &executable->last_launch);
    if (error != cudaSuccess) executable->graph->holders--;
    pthread_mutex_unlock(&executable->lock);
    return error;
}

static cudaError_t destroy_executable(cudaGraphExec_t executable) {
    return minicc_cpu_destroy(executable, OBJECT_EXECUTABLE) ? cudaSuccess : cudaErrorInvalidValue;
}

void minicc_cpu_provide_executables(GraphBackend *graphs) {
    graphs->set_launch = set_launch;
    graphs->instantiate = instantiate;
    graphs->update = update;
    graphs->upload = upload;
    graphs->launch = launch_graph;
    graphs->destroy_executable = destroy_executable;
}
