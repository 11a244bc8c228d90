// Executable graphs. Each holds a copy of its graph, which its launches share and which never changes under
// them.
#include "runtime/cpu/graph/graph.h"

#include <stdlib.h>

// ---- Instantiation ----

static bool may_run(const Node *node, const bool *is_placed) {
    for (size_t i = 0; i < node->after.count; i++)
        if (!is_placed[node->after.nodes[i]->position]) return false;
    return !is_placed[node->position];
}

// It fails on a cycle. One pass is usual, as a node depends on a later one only if the edge was added by
// itself.
static cudaError_t sort(Graph *graph) {
    bool *is_placed = calloc(graph->count + 1, sizeof *is_placed);
    graph->order = (Node **)calloc(graph->count + 1, sizeof(Node *));
    cudaError_t error = is_placed && graph->order ? cudaSuccess : cudaErrorMemoryAllocation;
    for (size_t placed = 0; placed < graph->count && error == cudaSuccess;) {
        size_t before = placed;
        for (size_t i = 0; i < graph->count; i++) {
            if (!may_run(graph->nodes[i], is_placed)) continue;
            graph->order[placed++] = graph->nodes[i];
            is_placed[i] = true;
        }
        if (placed == before) error = cudaErrorInvalidValue;
    }
    free(is_placed);
    return error;
}

static cudaError_t arrange(Graph *graph) {
    const unsigned in_bodies = 1U << COMMAND_LAUNCH | 1U << COMMAND_COPY | 1U << COMMAND_FILL |
                               1U << COMMAND_GRAPH | 1U << COMMAND_EMPTY | 1U << COMMAND_CONDITION;
    for (size_t i = 0; i < graph->count; i++) {
        const Node *node = graph->nodes[i];
        if (node->command.kind == COMMAND_LAUNCH) TRY(minicc_cpu_check(&node->command));
        graph->kinds |= 1U << node->command.kind;
        for (unsigned j = 0; j < node->inner_count; j++) {
            TRY(arrange(node->inner[j]));
            if (node->command.kind == COMMAND_CONDITION && node->inner[j]->kinds & ~in_bodies)
                return cudaErrorNotSupported;
            graph->kinds |= node->inner[j]->kinds;
        }
    }
    return sort(graph);
}

static cudaError_t arranged_copy(Graph **copy, const Graph *graph) {
    TRY(minicc_graph_copy(copy, graph));
    cudaError_t error = arrange(*copy);
    if (error != cudaSuccess) minicc_graph_let_go(*copy);
    return error;
}

static void free_executable(void *handle) {
    minicc_graph_let_go(((Executable *)handle)->graph);
    free(handle);
}

static cudaGraphInstantiateResult result_of(cudaError_t error) {
    if (error == cudaErrorNotSupported) return cudaGraphInstantiateNodeOperationNotSupported;
    return error == cudaErrorInvalidValue ? cudaGraphInstantiateInvalidStructure : cudaGraphInstantiateError;
}

static cudaError_t instantiate(Executable **handle, Graph *graph, cudaGraphInstantiateParams *parameters) {
    Graph *copy;
    TRY(minicc_graph_check(graph, OBJECT_GRAPH));
    if (parameters->flags & cudaGraphInstantiateFlagDeviceLaunch) return cudaErrorNotSupported;
    if (minicc_has_unused_condition(graph)) {
        parameters->result_out = cudaGraphInstantiateConditionalHandleUnused;
        return cudaErrorInvalidValue;
    }
    cudaError_t error = arranged_copy(&copy, graph);
    parameters->result_out = result_of(error);
    TRY(error);
    Executable *executable = malloc(sizeof *executable);
    if (!executable) {
        minicc_graph_let_go(copy);
        return cudaErrorMemoryAllocation;
    }
    *executable = (Executable){PTHREAD_MUTEX_INITIALIZER, copy,
                               .flags = parameters->flags & ~cudaGraphInstantiateFlagUpload};
    TRY(minicc_cpu_track(
        (Object){(char *)executable, sizeof *executable, OBJECT_EXECUTABLE, free_executable}));
    parameters->result_out = cudaGraphInstantiateSuccess;
    *handle = executable;
    return cudaSuccess;
}

// ---- Changes ----

static bool has_same_edges(const Node *old, const Node *new) {
    if (old->after.count != new->after.count || old->inner_count != new->inner_count) return false;
    for (size_t i = 0; i < old->after.count; i++)
        if (old->after.nodes[i]->position != new->after.nodes[i]->position) return false;
    return true;
}

static enum cudaGraphExecUpdateResult compare(const Graph *old, const Graph *new, Node **culprit) {
    enum cudaGraphExecUpdateResult result =
        old->count == new->count ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < old->count && result == cudaGraphExecUpdateSuccess; i++) {
        const Node *was = old->nodes[i], *is = *culprit = new->nodes[i];
        if (was->command.kind != is->command.kind) return cudaGraphExecUpdateErrorNodeTypeChanged;
        if (!has_same_edges(was, is)) return cudaGraphExecUpdateErrorTopologyChanged;
        for (unsigned j = 0; j < is->inner_count && result == cudaGraphExecUpdateSuccess; j++)
            result = compare(was->inner[j], is->inner[j], culprit);
    }
    if (result == cudaGraphExecUpdateSuccess) *culprit = NULL;
    return result;
}

// The nodes of the one take the places of the other's, by which the program knows them.
static void succeed(Graph *new, const Graph *old) {
    for (size_t i = 0; i < new->count; i++) {
        Node *node = new->nodes[i];
        node->origin = old->nodes[i]->origin;
        node->is_disabled = old->nodes[i]->is_disabled;
        for (unsigned j = 0; j < node->inner_count; j++) succeed(node->inner[j], old->nodes[i]->inner[j]);
    }
}

static cudaError_t replace(Graph **old, const Graph *graph) {
    Graph *copy;
    TRY(arranged_copy(&copy, graph));
    succeed(copy, *old);
    minicc_graph_let_go(*old);
    *old = copy;
    return cudaSuccess;
}

static Node *find_copy(const Graph *graph, const Node *original) {
    if (original->position < graph->count && graph->nodes[original->position]->origin == original->id)
        return graph->nodes[original->position];
    for (size_t i = 0; i < graph->count; i++) {
        Node *node = graph->nodes[i], *found = node->origin == original->id ? node : NULL;
        for (unsigned j = 0; j < node->inner_count && !found; j++)
            found = find_copy(node->inner[j], original);
        if (found) return found;
    }
    return NULL;
}

// Leaves the present graph to the launches that haven't ended. The lock must be held.
static cudaError_t find_for_change(Node **node, Executable *executable, const Node *original) {
    if (executable->graph->holders > 1) TRY(replace(&executable->graph, executable->graph));
    *node = find_copy(executable->graph, original);
    return *node ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t change(Executable *executable, const Node *original, Command command) {
    Node *node;
    TRY(find_for_change(&node, executable, original));
    if (node->command.kind != command.kind) return cudaErrorInvalidValue;
    if (command.kind == COMMAND_GRAPH) {
        TRY(minicc_node_check(&command));
        return compare(node->inner[0], command.child.graph, &(Node *){0})
                   ? cudaErrorInvalidValue
                   : replace(&node->inner[0], command.child.graph);
    }
    if (command.kind == COMMAND_LAUNCH) {
        command.launch.cooperative = node->command.launch.cooperative;
        command.launch.cluster = node->command.launch.cluster;
        TRY(minicc_cpu_check(&command));
    }
    return minicc_node_change(node, &command);
}

static cudaError_t lock(Executable *executable) {
    TRY(minicc_graph_check(executable, OBJECT_EXECUTABLE));
    pthread_mutex_lock(&executable->lock);
    return cudaSuccess;
}

static cudaError_t unlock(Executable *executable, cudaError_t result) {
    pthread_mutex_unlock(&executable->lock);
    return result;
}

static cudaError_t set(Executable *executable, Node *node, const Command *command) {
    if (!executable) return minicc_node_change(node, command);
    TRY(lock(executable));
    return unlock(executable, change(executable, node, *command));
}

static cudaError_t update(Executable *executable, Graph *graph, Node **culprit,
                          enum cudaGraphExecUpdateResult *result) {
    TRY(minicc_graph_check(graph, OBJECT_GRAPH));
    TRY(lock(executable));
    *result = compare(executable->graph, graph, culprit);
    if (*result == cudaGraphExecUpdateSuccess && replace(&executable->graph, graph) != cudaSuccess)
        *result = cudaGraphExecUpdateError;
    return unlock(executable,
                  *result == cudaGraphExecUpdateSuccess ? cudaSuccess : cudaErrorGraphExecUpdateFailure);
}

// Only launches, copies and fills can be disabled.
static cudaError_t is_enabled(Executable *executable, Node *original, unsigned *result) {
    TRY(lock(executable));
    const Node *node = original->command.kind <= COMMAND_FILL ? find_copy(executable->graph, original) : NULL;
    if (node) *result = !node->is_disabled;
    return unlock(executable, node ? cudaSuccess : cudaErrorInvalidValue);
}

static cudaError_t enable(Executable *executable, Node *original, unsigned is_wanted) {
    Node *node = NULL;
    TRY(lock(executable));
    cudaError_t error = original->command.kind <= COMMAND_FILL ? find_for_change(&node, executable, original)
                                                               : cudaErrorInvalidValue;
    if (node) node->is_disabled = !is_wanted;
    return unlock(executable, error);
}

static cudaError_t get_flags(Executable *executable, unsigned long *flags) {
    TRY(minicc_graph_check(executable, OBJECT_EXECUTABLE));
    *flags = executable->flags;
    return cudaSuccess;
}

static cudaError_t upload(Executable *executable, cudaStream_t handle) {
    TRY(minicc_graph_check(executable, OBJECT_EXECUTABLE));
    return minicc_cpu_use_uncaptured(&(Stream *){0}, handle);
}

static cudaError_t launch(Executable *executable, cudaStream_t handle) {
    TRY(lock(executable));
    return unlock(executable, minicc_graph_launch(executable, handle));
}

static cudaError_t destroy_executable(Executable *executable) {
    return minicc_cpu_destroy(executable, OBJECT_EXECUTABLE) ? cudaSuccess : cudaErrorInvalidValue;
}

void minicc_provide_executables(GraphBackend *graphs) {
    graphs->set = set;
    graphs->instantiate = instantiate;
    graphs->flags = get_flags;
    graphs->update = update;
    graphs->is_enabled = is_enabled;
    graphs->enable = enable;
    graphs->upload = upload;
    graphs->launch = launch;
    graphs->destroy_executable = destroy_executable;
}
