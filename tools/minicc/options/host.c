// What gcc's options for host code do to Options.
#include "tools/minicc/options/table.h"
#include "tools/minicc/process/process.h"

#include <string.h>

void set_optimization(Options *options, const OptionUse *use) {
    static const Choice choices[] = {{"", 1}, {"g", 1}, {"s", 2}, {"z", 2}, {"fast", 3}, {0}};
    bool is_number = use->value[0] >= '0' && use->value[0] <= '9';
    int level = is_number ? number_value(use) : choose(use, use->value, choices, "0, 1, 2, 3, s or fast");
    options->codegen.optimization = level > 3 ? 3 : level;
    options->codegen.optimize_size = use->value[0] == 's' || use->value[0] == 'z';
    options->host_math.is_fastest = use->value[0] == 'f';
}

void set_debug_info(Options *options, const OptionUse *use) {
    options->codegen.debug_info = strcmp(use->written, "-g0") != 0;
}

void set_visibility(Options *options, const OptionUse *use) {
    static const Choice choices[] = {{"default", 0}, {"protected", 0}, {"hidden", 1}, {"internal", 1}, {0}};
    options->codegen.hidden_visibility = choose(use, use->value, choices, "default or hidden");
}

void grant_liberty(Options *options, const OptionUse *use) {
    options->host_math.granted |= use->option->datum;
    options->host_math.withdrawn &= ~use->option->datum;
}

void withdraw_liberty(Options *options, const OptionUse *use) {
    options->host_math.withdrawn |= use->option->datum;
}

// Given to minicc itself, it holds for device code too, as in clang.
void set_contraction(Options *options, const OptionUse *use) {
    static const Choice choices[] = {{"off", 0}, {"on", 1}, {"fast", 1}, {0}};
    bool contracts = choose(use, use->value, choices, "off, on or fast");
    options->host_math.never_contracts = !contracts;
    if (!options->is_for_host_compiler && !options->as_nvcc)
        options->device_math.fuses = contracts ? ANSWER_YES : ANSWER_NO;
}

void set_stack_protector(Options *options, const OptionUse *use) {
    options->codegen.host.stack_protector = (int)use->option->datum;
}

void set_flow_protection(Options *options, const OptionUse *use) {
    static const Choice choices[] = {{"none", 0},
                                     {"branch", PROTECT_BRANCHES},
                                     {"return", PROTECT_RETURNS},
                                     {"full", PROTECT_BRANCHES | PROTECT_RETURNS},
                                     {0}};
    options->codegen.host.flow_protection =
        choose(use, use->value ? use->value : "full", choices, "full, branch, return or none");
}

// Arm's names for the same two.
void set_branch_protection(Options *options, const OptionUse *use) {
    enum { BOTH = PROTECT_BRANCHES | PROTECT_RETURNS };
    static const Choice choices[] = {{"none", 0},
                                     {"bti", PROTECT_BRANCHES},
                                     {"pac-ret", PROTECT_RETURNS},
                                     {"standard", BOTH},
                                     {"pac-ret+bti", BOTH},
                                     {"bti+pac-ret", BOTH},
                                     {0}};
    options->codegen.host.flow_protection =
        choose(use, use->value, choices, "standard, bti, pac-ret or none");
}

void set_code_model(Options *options, const OptionUse *use) {
    static const Choice choices[] = {
        {"small", MODEL_SMALL}, {"medium", MODEL_MEDIUM}, {"large", MODEL_LARGE}, {0}};
    options->codegen.code_model = choose(use, use->value, choices, "small, medium or large");
}

// Earlier versions mangle or lay out C++17's classes otherwise.
void set_abi_version(Options *options, const OptionUse *use) {
    enum { OLDEST = 11 };
    int version = number_value(use);
    if (version && version < OLDEST) refuse_option(options, use);
}

void add_host_options(Options *options, const OptionUse *use) {
    bool was_for_host = options->is_for_host_compiler;
    options->is_for_host_compiler = true;
    apply_arguments(options, split_forwarded(options->arena, use->value));
    options->is_for_host_compiler = was_for_host;
}

void settle_host_options(Options *options) {
    CodegenOptions *codegen = &options->codegen;
    const HostMathOptions *math = &options->host_math;
    unsigned withdrawn = math->withdrawn | (math->never_contracts ? FLOAT_CONTRACTED : 0);
    codegen->host.float_liberties = ((math->is_fastest ? FLOAT_FAST : 0) | math->granted) & ~withdrawn;
    if (options->link.is_shared) codegen->position_independent = true;
}
