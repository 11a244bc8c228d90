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
    machine_run_passes(g,
                       "nvvm-reflect,function(nvvm-intr-range,lower-expect,sroa,simplifycfg),always-inline,"
                       "function(sroa),cgscc(inline,function(sroa)),globaldce,"
                       "function(early-cse,lower-constant-intrinsics,simplifycfg,sroa)");
    if (!has_device_functions(g)) return;
    machine_run_passes(g, "ipsccp,globalopt,cgscc(devirt<4>(inline,function-attrs,argpromotion,"
                          "function(sroa,early-cse<memssa>," IR_COMBINE ",simplifycfg,tailcallelim))),"
                          "deadargelim,elim-avail-extern,globaldce");
}

static void unroll_fully(Codegen *g, LLVMValueRef function) {
    enum { SHORT_BLOCK = 10 };
    machine_run_function_passes(g, function, "loop(indvars,loop-deletion,loop-unroll-full)");
    // For each variable, `sroa` takes time by the number of blocks and by the length of those that use it.
    if (ir_instruction_count(function) < (size_t)SHORT_BLOCK * LLVMCountBasicBlocks(function))
        machine_run_function_passes(g, function, "simplifycfg,sroa,early-cse,simplifycfg");
    else
        machine_run_function_passes(g, function, "sroa,early-cse,simplifycfg");
}

static void run_in_spaces(Codegen *g, LLVMValueRef function, const char *passes) {
    gpu_prepare_spaces(g, function);
    machine_run_function_passes(g, function, arena_format(g->arena, "infer-address-spaces,%s", passes));
}

static void combine(Codegen *g, LLVMValueRef function) {
    run_in_spaces(g, function, IR_COMBINE ",gvn,correlated-propagation,jump-threading,memcpyopt,dse");
}

static void simplify(Codegen *g, LLVMValueRef function) {
    // The parts of a float4 are joined before they can move apart, unless that might keep an array in memory.
    run_in_spaces(g, function,
                  arena_format(g->arena, "%s" IR_COMBINE ",simplifycfg,loop(loop-rotate),simplifycfg",
                               gpu_has_local_memory(function) ? "" : "load-store-vectorizer,"));
    gpu_expand_fetches(g, function);
    unroll_fully(g, function);
    if (gpu_unroll_for_registers(g, function)) unroll_fully(g, function);
    combine(g, function);
    if (!gpu_unroll_for_registers(g, function)) return;
    unroll_fully(g, function);
    combine(g, function);
}

static void unroll_remaining_loops(Codegen *g, LLVMValueRef function) {
    gpu_unroll_for_latency(g, function);
    size_t size = ir_instruction_count(function);
    machine_run_function_passes(g, function, "loop-unroll<O3;no-runtime;no-partial>,sroa");
    if (ir_instruction_count(function) != size)
        machine_run_function_passes(g, function, IR_COMBINE ",simplifycfg");
}

// What is known of an access is noted first, since LLVM looks only so far along a chain of addresses.
static void share_addresses(Codegen *g, LLVMValueRef function) {
    run_in_spaces(g, function, "alignment-from-assumptions,infer-alignment");
    gpu_expand_copies(g, function);
    machine_run_function_passes(g, function, "nvptx-tag-invariant-loads");
    gpu_share_addresses(g, function);
}

static void finish(Codegen *g, LLVMValueRef function) {
    unroll_remaining_loops(g, function);
    share_addresses(g, function);
    // `licm` comes so late because it regroups sums, and then forgets that an index can't overflow.
    run_in_spaces(g, function,
                  "adce,loop-mssa(licm,simple-loop-unswitch),simplifycfg<hoist-common-insts;sink-common-"
                  "insts>,early-cse,div-rem-pairs");
    gpu_spare_registers(g, function);
    gpu_copy_parameters(g, function);
    gpu_prepare_spaces(g, function);
}

static void for_each_definition(Codegen *g, void (*step)(Codegen *, LLVMValueRef)) {
    each_function(function, g->module) if (!LLVMIsDeclaration(function)) step(g, function);
}

void gpu_optimize(Codegen *g) {
    inline_functions(g);
    for_each_definition(g, simplify);
    machine_run_passes(g, "globalopt,cgscc(function-attrs)");
    for_each_definition(g, finish);
    machine_run_passes(g, "globaldce,constmerge");
    gpu_complete_atomics(g);
    gpu_check_arithmetic(g);
    c_library_report_runtime_calls(g);
    operations_report_unavailable(g);
}
