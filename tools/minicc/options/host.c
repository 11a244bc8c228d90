// What gcc's options for host code do to Options.
#include "tools/minicc/options/table.h"
#include "tools/minicc/process/process.h"

#include <string.h>

static const char processors_without_avx2[] =
    "x86-64 x86-64-v2 nocona core2 penryn nehalem corei7 westmere sandybridge corei7-avx ivybridge "
    "core-avx-i bonnell "
    "atom silvermont slm goldmont goldmont-plus tremont k8 k8-sse3 opteron opteron-sse3 athlon64 "
    "athlon64-sse3 "
    "athlon-fx amdfam10 barcelona bdver1 bdver2 bdver3 btver1 btver2";
static const char processors_with_avx2[] =
    "x86-64-v3 x86-64-v4 haswell core-avx2 broadwell skylake skylake-avx512 skx cannonlake icelake-client "
    "rocketlake "
    "icelake-server cascadelake tigerlake cooperlake sapphirerapids emeraldrapids graniterapids "
    "graniterapids-d "
    "diamondrapids alderlake raptorlake meteorlake arrowlake arrowlake-s lunarlake pantherlake novalake "
    "wildcatlake "
    "gracemont sierraforest grandridge clearwaterforest knl knm bdver4 znver1 znver2 znver3 znver4 znver5";

// gcc and LLVM have the same names for these.
static const char features[] = "mmx sse3 ssse3 sse4.1 sse4.2 sse4a avx avx2 avxvnni avx512f avx512cd "
                               "avx512vl avx512bw avx512dq avx512ifma "
                               "avx512vbmi avx512vbmi2 avx512vnni avx512bitalg avx512vpopcntdq avx512bf16 "
                               "avx512fp16 fma fma4 f16c bmi bmi2 popcnt "
                               "lzcnt aes pclmul sha gfni vaes vpclmulqdq adx movbe cx16 rdrnd rdseed xsave";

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

void set_host_cpu(Options *options, const OptionUse *use) {
    const char *name = use->value;
    if (strcmp(name, "native") != 0 && !is_listed(name, processors_with_avx2) &&
        !is_listed(name, processors_without_avx2))
        reject_value(use, "native, or an x86-64 processor such as haswell or x86-64-v3");
    options->codegen.cpu = name;
}

// -mFEATURE and -mno-FEATURE. Every x86-64 has SSE2, which its calling convention needs.
void set_cpu_feature(Options *options, const OptionUse *use) {
    const char *name = use->value;
    bool is_on = !take_prefix(&name, "no-");
    if (is_on && is_listed(name, "sse sse2")) return;
    if (!strcmp(name, "sse4")) name = is_on ? "sse4.2" : "sse4.1";
    if (!is_listed(name, features)) refuse_option(options, use);
    text_format(&options->cpu_features, ",%c%s", is_on ? '+' : '-', name);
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
    // The CPU device looks for AVX2 in this list, since LLVM doesn't say what a processor has.
    const char *implied = codegen->cpu && is_listed(codegen->cpu, processors_with_avx2) ? ",+avx2" : "";
    codegen->cpu_features =
        arena_format(options->arena, "%s%s", implied, text_string(&options->cpu_features));
    if (options->link.is_shared) codegen->position_independent = true;
}
