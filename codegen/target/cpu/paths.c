// Gives each kernel its entries. Vectors of a warp are the rule. A fiber for each thread serves the kernels
// that can't have them, debuggers, the sanitizer, and processors without the instructions.
#include "codegen/target/cpu/cpu.h"
#include "sema/tree/tree.h"

#include <stdlib.h>
#include <string.h>

typedef struct Chooser {
    Codegen *g;
    Reach unknown;
    bool unknown_involves_lanes;
    size_t too_large; // for vectors, in a thread's instructions
    Map stepped;      // the functions that keep their lanes in step
} Chooser;

static bool involves_other_lanes(Codegen *g, ValueList functions, uint32_t first) {
    for (uint32_t i = first; i < functions.count; i++) {
        each_instruction(instruction,
                         functions.items[i]) if (cpu_involves_other_lanes(g, instruction)) return true;
    }
    return false;
}

// Called from vectors, such a function would run to its end for one lane before the next lane starts.
static bool may_exchange_in_step(Codegen *g, ValueList functions, uint32_t first) {
    bool reads = false, writes = false;
    for (uint32_t i = first; i < functions.count; i++) {
        each_instruction(instruction, functions.items[i]) {
            reads |= cpu_reads_public_memory(g, instruction);
            writes |= cpu_writes_public_memory(g, instruction);
        }
    }
    return reads && writes;
}

static bool needs_steps(const Chooser *chooser, const Reach *reach) {
    return cpu_needs_steps(chooser->g, reach) ||
           (reach->has_unknown_calls && cpu_needs_steps(chooser->g, &chooser->unknown));
}

const char *cpu_option_against_vectors(const CodegenOptions *options) {
    if (options->sanitize_kernels) return "-fsanitize=kernel checks one thread at a time";
    return options->debug_info ? "-g shows a debugger one thread at a time" : NULL;
}

static int compare_sizes(const void *left, const void *right) {
    return (*(const size_t *)left > *(const size_t *)right) -
           (*(const size_t *)left < *(const size_t *)right);
}

// Even untuned vectors take ten times as long to build as a fiber's code, and are two or three times as fast.
// So where the CPU is only the fallback, a file's smallest kernels get them, for about a second's work.
static size_t first_size_beyond_budget(Codegen *g, const CpuKernel *kernels) {
    enum { MOST_VECTORIZED_INSTRUCTIONS = 8000 };
    uint32_t count = g->options->for_gpu ? g->program->kernels.count : 0;
    size_t *sizes = arena_array(g->arena, size_t, count), total = 0;
    for (uint32_t i = 0; i < count; i++) sizes[i] = ir_instruction_count(kernels[i].thread);
    qsort(sizes, count, sizeof *sizes, compare_sizes);
    for (uint32_t i = 0; i < count; i++)
        if ((total += sizes[i]) > MOST_VECTORIZED_INSTRUCTIONS) return sizes[i];
    return SIZE_MAX;
}

// Gives the reason if it can't.
static const char *try_vectors(const Chooser *chooser, CpuKernel *kernel, const Reach *reach) {
    Codegen *g = chooser->g;
    if (cpu_option_against_vectors(g->options)) return cpu_option_against_vectors(g->options);
    if (ir_instruction_count(kernel->thread) >= chooser->too_large)
        return "this file's largest kernels get vectors only with --devices=cpu";
    if (involves_other_lanes(g, reach->functions, 1))
        return "a function that may wait for other threads can't be inlined";
    if (reach->has_unknown_calls && chooser->unknown_involves_lanes)
        return "it calls through a pointer or into another file, where it may wait for other threads";
    bool may_exchange = may_exchange_in_step(g, reach->functions, 1) ||
                        (reach->has_unknown_calls && may_exchange_in_step(g, chooser->unknown.functions, 0));
    if (may_exchange && needs_steps(chooser, reach))
        return "a function in which lanes may exchange values can't be inlined";
    return cpu_vectorize(g, kernel);
}

static void add_stepped(Chooser *chooser, const Reach *reach) {
    list_each(function, reach->functions) set_add(chooser->g, &chooser->stepped, function);
}

// With "..." for the arguments of templates that lie deeper than that.
static const char *elided(Codegen *g, const char *name, int deepest) {
    Text text = {.arena = g->arena};
    for (int depth = 0; *name; name++) {
        depth -= *name == '>';
        if (depth <= deepest) text_append_char(&text, *name);
        if (*name == '<' && depth++ == deepest) text_append(&text, "...");
    }
    return text_string(&text);
}

static const char *short_name(Codegen *g, const Decl *kernel) {
    enum { LONGEST_NAME = 100, DEEPEST_ARGUMENTS = 2 };
    Text whole = {.arena = g->arena};
    print_qualified_name(&whole, g->dialect, kernel);
    const char *name = text_string(&whole);
    for (int deepest = DEEPEST_ARGUMENTS; deepest >= 0 && strlen(name) > LONGEST_NAME; deepest--)
        name = elided(g, name, deepest);
    return name;
}

// The image has only the kernel's symbol, so its name goes on a line before the reason.
static LLVMValueRef named_refusal(Codegen *g, const Decl *kernel, LLVMValueRef reason) {
    size_t length;
    const char *text = arena_format(g->arena, "%s\n%s", short_name(g, kernel),
                                    LLVMGetAsString(LLVMGetInitializer(reason), &length));
    return LLVMConstStringInContext2(g->context, text, strlen(text), false);
}

static void choose_path(Chooser *chooser, CpuKernel *kernel, const Decl *declaration) {
    Codegen *g = chooser->g;
    Reach reach = cpu_reach(g, &kernel->thread, 1);
    kernel->shared_size = cpu_shared_size(g, reach.shared_variables);
    kernel->stack_size = reach.stack_size + (reach.has_unknown_calls ? chooser->unknown.stack_size : 0);
    if (reach.refusal) {
        kernel->refusal = named_refusal(g, declaration, reach.refusal);
        LLVMDeleteFunction(kernel->thread);
        kernel->thread = NULL;
        return;
    }
    if (g->options->sanitize_kernels) cpu_announce_thread(g, kernel->thread, reach.shared_variables);
    const char *obstacle = try_vectors(chooser, kernel, &reach);
    if (g->options->remarks_on_cpu_path)
        lowering_remark(g, declaration->location,
                        arena_format(g->arena, "on the CPU, kernel '%s' runs %s%s", declaration->name->text,
                                     obstacle ? "a fiber for each thread, because " : "each warp as vectors",
                                     obstacle ? obstacle : ""));
    if (kernel->warps && cpu_always_has_vectors(g)) {
        LLVMDeleteFunction(kernel->thread);
        kernel->thread = NULL;
    } else if (needs_steps(chooser, &reach)) {
        add_stepped(chooser, &reach);
        if (reach.has_unknown_calls) add_stepped(chooser, &chooser->unknown);
    }
}

void cpu_choose_paths(Codegen *g, CpuKernel *kernels) {
    Chooser chooser = {
        .g = g, .unknown = cpu_reach_of_unknown_calls(g), .too_large = first_size_beyond_budget(g, kernels)};
    chooser.unknown_involves_lanes =
        g->dialect->relocatable_device_code || involves_other_lanes(g, chooser.unknown.functions, 0);
    Map vectorized = {0};
    list_each(declaration, g->program->kernels) {
        CpuKernel *kernel = &kernels[declaration_index];
        choose_path(&chooser, kernel, declaration);
        if (kernel->warps) set_add(g, &vectorized, kernel->warps);
    }
    if (g->dialect->relocatable_device_code && cpu_needs_steps(g, &chooser.unknown))
        add_stepped(&chooser, &chooser.unknown);
    cpu_insert_steps(g, &chooser.stepped);
    each_function(function, g->module) if (!map_get(&vectorized, function)) cpu_insert_yields(g, function);
}
