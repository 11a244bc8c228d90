// The GPU's optimisation pipeline. A kernel is one function once all is inlined, and is at its largest once
// its loops are unrolled. So the passes are few after that, and ptxas has the last word on what they leave.
#include "codegen/target/nvptx/nvptx.h"

static bool has_device_functions(Codegen *g) {
    each_function(function, g->module) {
        if (!LLVMIsDeclaration(function) && !gpu_is_kernel(function)) return true;
    }
    return false;
}

// Inlining first spares optimising each small function by itself. What is too large until it is simplified,
// or is called through a pointer, gets a second chance.
static void inline_functions(Codegen *g) {
    bool holds_math = gpu_hold_math_calls(g);
    machine_run_passes(g, "nvvm-reflect,function(nvvm-intr-range,lower-expect,sroa,simplifycfg<bonus-inst-"
                          "threshold=4>),always-inline,"
                          "function(sroa),cgscc(inline,function(sroa)),globaldce,"
                          "function(early-cse,lower-constant-intrinsics,simplifycfg,sroa)");
    if (holds_math) {
        each_function(function, g->module) gpu_release_math_calls(g, function);
        machine_run_passes(g, "always-inline,cgscc(inline),globaldce");
    }
    if (!has_device_functions(g)) return;
    machine_run_passes(g, "ipsccp,globalopt,cgscc(devirt<4>(inline,function-attrs,argpromotion,"
                          "function(sroa,early-cse<memssa>," IR_COMBINE ",simplifycfg,tailcallelim))),"
                          "deadargelim,elim-avail-extern,globaldce");
}

// Starting LLVM's pass manager costs more than most passes do on a small kernel. So a step that every
// function takes is one run over the module, which a null `function` stands for.
static void run(Codegen *g, LLVMValueRef function, const char *passes) {
    machine_run_function_passes(
        g, function, function ? passes : arena_format(g->arena, "function<eager-inv>(%s)", passes));
}

static void visit(Codegen *g, LLVMValueRef function, void (*step)(Codegen *, LLVMValueRef)) {
    if (function) {
        step(g, function);
        return;
    }
    each_function(each, g->module) if (!LLVMIsDeclaration(each)) step(g, each);
}

// For each variable, `sroa` takes time by the number of blocks and by the length of those that use it.
static void join_short_blocks(Codegen *g, LLVMValueRef function) {
    enum { SHORT_BLOCK = 10, FEW_BLOCKS = 32 };
    size_t blocks = LLVMCountBasicBlocks(function);
    if (blocks > FEW_BLOCKS && ir_instruction_count(function) < SHORT_BLOCK * blocks)
        run(g, function, "simplifycfg");
}

static void unroll_fully(Codegen *g, LLVMValueRef function) {
    run(g, function, "loop(indvars,loop-deletion,loop-unroll-full)");
    visit(g, function, join_short_blocks);
    run(g, function, "sroa,early-cse,simplifycfg");
}

static void run_in_spaces(Codegen *g, LLVMValueRef function, const char *passes) {
    visit(g, function, gpu_prepare_spaces);
    run(g, function, arena_format(g->arena, "infer-address-spaces,%s", passes));
}

static void combine(Codegen *g, LLVMValueRef function) {
    run_in_spaces(g, function, IR_COMBINE ",gvn,correlated-propagation,jump-threading,memcpyopt,dse");
}

// The parts of a float4 are joined before they can move apart, unless that might keep an array in memory.
static void tidy(Codegen *g, LLVMValueRef function) {
    run_in_spaces(g, function,
                  arena_format(g->arena, "%s" IR_COMBINE ",simplifycfg,loop(loop-rotate),simplifycfg",
                               gpu_has_local_memory(function) ? "" : "load-store-vectorizer,"));
    gpu_expand_fetches(g, function);
}

static void unroll_for_registers(Codegen *g, LLVMValueRef function) {
    if (gpu_unroll_for_registers(g, function)) unroll_fully(g, function);
}

static void unroll_again_for_registers(Codegen *g, LLVMValueRef function) {
    if (!gpu_unroll_for_registers(g, function)) return;
    unroll_fully(g, function);
    combine(g, function);
}

static void read_constants_in_place(Codegen *g, LLVMValueRef function) {
    each_instruction(instruction, function) {
        if (!LLVMIsAMemCpyInst(instruction) || !LLVMIsAConstant(LLVMGetOperand(instruction, 1))) continue;
        run(g, function, IR_COMBINE);
        return;
    }
}

// LLVM replaces a local copy by the constant that it is made from, if both are generic. It would do so even
// once the copy's address is cast to local memory, so constants get their space before anything else does.
static void place_constants(Codegen *g) {
    visit(g, NULL, read_constants_in_place);
    machine_run_passes(g, "generic-to-nvvm");
}

static void simplify(Codegen *g) {
    fusion_choose_products(g);
    place_constants(g);
    visit(g, NULL, tidy);
    unroll_fully(g, NULL);
    visit(g, NULL, unroll_for_registers);
    combine(g, NULL);
    visit(g, NULL, unroll_again_for_registers);
}

// A loop gets a copy for each answer. LLVM makes none for a target whose threads can diverge, so it isn't
// told the target.
static void unswitch(Codegen *g, LLVMValueRef function) {
    if (!gpu_hoist_tests(g, function)) return;
    LLVMTargetMachineRef machine = g->settings.machine;
    g->settings.machine = NULL;
    run(g, function, "loop(simple-loop-unswitch<nontrivial>)");
    g->settings.machine = machine;
    run(g, function, "instsimplify,simplifycfg,loop(loop-deletion)");
}

#define AS_REQUESTED "loop-unroll<O3;no-runtime;no-partial>"

// The second run is for the loops that the first one makes of leftover turns.
static void unroll_remaining_loops(Codegen *g) {
    Map sizes = {0};
    visit(g, NULL, unswitch);
    visit(g, NULL, gpu_unroll_for_latency);
    each_function(function, g->module)
        map_put(g->arena, &sizes, function, (void *)ir_instruction_count(function));
    run(g, NULL, AS_REQUESTED ",sroa");
    each_function(function, g->module) {
        if (ir_instruction_count(function) != (size_t)map_get(&sizes, function))
            run(g, function, AS_REQUESTED "," IR_COMBINE ",early-cse,simplifycfg");
    }
}

// What is known of an access is noted first, since LLVM looks only so far along a chain of addresses.
static void share_addresses(Codegen *g) {
    run_in_spaces(g, NULL, "infer-alignment");
    visit(g, NULL, gpu_expand_copies);
    visit(g, NULL, gpu_align_accesses);
    run(g, NULL, "nvptx-tag-invariant-loads");
    visit(g, NULL, gpu_share_addresses);
    visit(g, NULL, gpu_distribute_products);
    visit(g, NULL, gpu_merge_counters);
}

static void finish(Codegen *g) {
    if (gpu_loop_over_long_copies(g)) machine_run_passes(g, "always-inline");
    unroll_remaining_loops(g);
    visit(g, NULL, gpu_shorten_arithmetic);
    share_addresses(g);
    // `licm` comes so late because it regroups sums, and then forgets that an index can't overflow.
    run_in_spaces(g, NULL,
                  "adce,loop-mssa(licm,simple-loop-unswitch),simplifycfg<hoist-common-insts;sink-common-"
                  "insts>,early-cse,div-rem-pairs");
    visit(g, NULL, gpu_spare_registers);
    visit(g, NULL, gpu_protect_wrapping_indices);
    visit(g, NULL, gpu_copy_parameters);
    visit(g, NULL, gpu_prepare_spaces);
}

void gpu_optimize(Codegen *g) {
    inline_functions(g);
    simplify(g);
    machine_run_passes(g, "globalopt,cgscc(function-attrs)");
    finish(g);
    machine_run_passes(g, "globaldce,constmerge");
    gpu_complete_atomics(g);
    gpu_check_arithmetic(g);
    c_library_report_runtime_calls(g);
    operations_report_unavailable(g);
}
