// A graph in Graphviz's language.
#include "runtime/cpu/graph/graph.h"

#include <stdio.h>

static const char *const kind_names[] = {
    [COMMAND_LAUNCH] = "KERNEL",   [COMMAND_COPY] = "MEMCPY",           [COMMAND_FILL] = "MEMSET",
    [COMMAND_HOST] = "HOST",       [COMMAND_GRAPH] = "GRAPH",           [COMMAND_EMPTY] = "EMPTY",
    [COMMAND_WAIT] = "EVENT_WAIT", [COMMAND_RECORD] = "EVENT_RECORD",   [COMMAND_ALLOCATE] = "MEM_ALLOC",
    [COMMAND_FREE] = "MEM_FREE",   [COMMAND_CONDITION] = "CONDITIONAL",
};

static void print_details(FILE *file, const Command *command, unsigned flags) {
    const Launch *launch = &command->launch;
    const Copy *copy = &command->copy;
    if (flags & cudaGraphDebugDotFlagsVerbose) flags = ~0U;
    if (command->kind == COMMAND_LAUNCH) fprintf(file, "\\n%s", launch->kernel->name);
    if (command->kind == COMMAND_LAUNCH && flags & cudaGraphDebugDotFlagsKernelNodeParams)
        fprintf(file, "\\n<<<{%u,%u,%u},{%u,%u,%u},%zu>>>", launch->grid.x, launch->grid.y, launch->grid.z,
                launch->block.x, launch->block.y, launch->block.z, launch->shared_size);
    if (command->kind == COMMAND_COPY && flags & cudaGraphDebugDotFlagsMemcpyNodeParams)
        fprintf(file, "\\n%zu x %zu x %zu bytes", copy->extent.width, copy->extent.height,
                copy->extent.depth);
    if (command->kind == COMMAND_FILL && flags & cudaGraphDebugDotFlagsMemsetNodeParams)
        fprintf(file, "\\n%zu x %zu times %u", command->fill.width, command->fill.height,
                command->fill.value);
}

static void print_nodes(FILE *file, const Graph *graph, unsigned flags) {
    for (size_t i = 0; i < graph->count; i++) {
        const Node *node = graph->nodes[i];
        fprintf(file, "node_%llu [label=\"%zu\\n%s", node->id, i, kind_names[node->command.kind]);
        print_details(file, &node->command, flags);
        fputs("\"];\n", file);
        for (size_t j = 0; j < node->after.count; j++)
            fprintf(file, "node_%llu -> node_%llu;\n", node->after.nodes[j]->id, node->id);
        for (unsigned j = 0; j < node->inner_count; j++) {
            fprintf(file, "subgraph cluster_%llu_%u {\nlabel=\"graph %u of node %zu\";\n", node->id, j, j, i);
            print_nodes(file, node->inner[j], flags);
            fputs("}\n", file);
        }
    }
}

cudaError_t minicc_graph_print(Graph *graph, const char *path, unsigned flags) {
    TRY(minicc_graph_check(graph, OBJECT_GRAPH));
    FILE *file = fopen(path, "we");
    if (!file) return cudaErrorOperatingSystem;
    fputs("digraph dot {\n", file);
    print_nodes(file, graph, flags);
    fputs("}\n", file);
    return fclose(file) == 0 ? cudaSuccess : cudaErrorOperatingSystem;
}
