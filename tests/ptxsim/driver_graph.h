// What graphs, their nodes and their executables share.
#pragma once

#include "driver.h"

Graph *clone_graph(const Graph &);
void destroy_graph(Graph *);

struct ConditionalParameters { // CUDA_CONDITIONAL_NODE_PARAMS
    u64 handle;
    enum : u32 { If, While, Switch } type;
    u32 size;
    Graph **bodies;
    Context *context;
};

// A graph as it was when it was instantiated.
struct Executable : Object {
    struct Step {
        const Node *origin;
        Command command;
        std::vector<size_t> after = {};
        bool is_enabled = true;
    };
    std::vector<Step> steps;
    std::vector<std::shared_ptr<void>> references;
    std::map<u64, u32> defaults;
    u64 flags = 0;

    explicit Executable(const Graph &);
    Command command() const;
    Step &step_of(const Node *);
};
