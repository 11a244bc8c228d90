// What graphs keep alive: the program's objects, and the values that conditional nodes test.
#include "runtime/cpu/graph/graph.h"

#include <stdlib.h>

static cudaError_t create_object(UserObject **object, void *data, cudaHostFn_t destroy, unsigned count,
                                 unsigned flags) {
    (void)flags;
    if (!(*object = malloc(sizeof **object))) return cudaErrorMemoryAllocation;
    **object = (UserObject){count, destroy, data};
    return cudaSuccess;
}

static cudaError_t retain_object(UserObject *object, unsigned count) {
    object->holders += count;
    return cudaSuccess;
}

cudaError_t minicc_object_release(UserObject *object, unsigned count) {
    if (count > object->holders) return cudaErrorInvalidValue;
    if (object->holders -= count) return cudaSuccess;
    object->destroy(object->data);
    free(object);
    return cudaSuccess;
}

static Holding **holding_of(Graph *graph, const UserObject *object) {
    Holding **link = &graph->holdings;
    while (*link && (*link)->object != object) link = &(*link)->next;
    return link;
}

cudaError_t minicc_graph_hold(Graph *graph, UserObject *object, unsigned count, unsigned flags) {
    Holding **link = holding_of(graph, object);
    if (!*link && !(*link = calloc(1, sizeof **link))) return cudaErrorMemoryAllocation;
    (*link)->object = object;
    (*link)->count += count;
    return flags & cudaGraphUserObjectMove ? cudaSuccess : retain_object(object, count);
}

static cudaError_t give_object(Graph *graph, UserObject *object, unsigned count, unsigned flags) {
    TRY(minicc_graph_check(graph, OBJECT_GRAPH));
    return minicc_graph_hold(graph, object, count, flags);
}

static cudaError_t take_object(Graph *graph, UserObject *object, unsigned count) {
    TRY(minicc_graph_check(graph, OBJECT_GRAPH));
    Holding *holding = *holding_of(graph, object);
    if (!holding || holding->count < count) return cudaErrorInvalidValue;
    holding->count -= count;
    return minicc_object_release(object, count);
}

static void forget_condition(void *condition) { minicc_cpu_destroy(condition, OBJECT_CONDITION); }

static cudaError_t create_condition(cudaGraphConditionalHandle *handle, Graph *graph, unsigned value,
                                    unsigned flags) {
    TRY(minicc_graph_check(graph, OBJECT_GRAPH));
    Condition *condition = malloc(sizeof *condition);
    if (!condition) return cudaErrorMemoryAllocation;
    *condition = (Condition){
        {1, forget_condition, condition}, .initial = value, .is_reset = flags & cudaGraphCondAssignDefault};
    *handle = (size_t)condition;
    cudaError_t error =
        minicc_cpu_track((Object){(char *)condition, sizeof *condition, OBJECT_CONDITION, NULL});
    if (error == cudaSuccess) error = minicc_graph_hold(graph, &condition->object, 1, 0);
    minicc_object_release(&condition->object, 1);
    return error;
}

bool minicc_has_unused_condition(const Graph *graph) {
    for (const Holding *holding = graph->holdings; holding; holding = holding->next)
        if (holding->count && holding->object->destroy == forget_condition &&
            !((Condition *)holding->object)->is_used)
            return true;
    return false;
}

void minicc_cpu_set_condition(cudaGraphConditionalHandle handle, unsigned value) {
    ((Condition *)(size_t)handle)->value = value;
}

void minicc_provide_objects(GraphBackend *graphs) {
    graphs->create_condition = create_condition;
    graphs->create_object = create_object;
    graphs->retain_object = retain_object;
    graphs->release_object = minicc_object_release;
    graphs->give_object = give_object;
    graphs->take_object = take_object;
}
