// Device math: libdevice if there is a toolkit, and our stand-in for whatever is still undefined.
#include "codegen/target/nvptx/nvptx.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Target.h>
#include <string.h>

static const char library_mark[] = "minicc-math";

bool gpu_is_from_math_library(LLVMValueRef function) {
    return LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, library_mark,
                                         strlen(library_mark));
}

static bool is_library_function(LLVMValueRef function) { return after_prefix(ir_name(function), "__nv_"); }

static bool needs_library(Codegen *g) {
    each_function(function, g->module) {
        if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) && is_library_function(function))
            return true;
    }
    return false;
}

// Only the functions that are then linked are ever parsed.
static LLVMModuleRef open_library(Codegen *g, const char *path) {
    LLVMMemoryBufferRef contents;
    LLVMModuleRef library;
    char *problem;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &contents, &problem)) {
        lowering_error(g, 0, "cannot read the device math library '%s': %s", path, problem);
        LLVMDisposeMessage(problem);
        return NULL;
    }
    if (!LLVMGetBitcodeModuleInContext2(g->context, contents, &library)) return library;
    lowering_error(g, 0, "the device math library '%s' is not LLVM bitcode that this compiler can read",
                   path);
    return NULL;
}

// libdevice is older than `willreturn`. Without it, no load moves out of a loop that calls `sinf` first.
static void note_that_assembly_returns(Codegen *g, LLVMValueRef function) {
    each_instruction(call, function) {
        LLVMValueRef assembly = LLVMIsACallInst(call) ? LLVMIsAInlineAsm(LLVMGetCalledValue(call)) : NULL;
        if (assembly && !LLVMGetInlineAsmHasSideEffects(assembly)) ir_mark(g, call, "willreturn");
    }
}

static void link_library(Codegen *g, const char *path) {
    LLVMModuleRef library = open_library(g, path);
    if (!library) return;
    LLVMSetTarget(library, LLVMGetTarget(g->module));
    LLVMSetModuleDataLayout(library, LLVMGetModuleDataLayout(g->module));
    each_function(function, library) {
        if (LLVMIsDeclaration(function)) continue;
        ir_add_string_attribute(g, function, library_mark, "");
        if (LLVMGetLinkage(function) == LLVMExternalLinkage) LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
    }
    if (LLVMLinkModules2(g->module, library))
        lowering_error(g, 0, "cannot link the device math library '%s'", path);
    each_function(function, g->module) {
        if (!is_library_function(function) || LLVMGetLinkage(function) != LLVMLinkOnceODRLinkage) continue;
        ir_make_internal(function);
        note_that_assembly_returns(g, function);
    }
}

static LLVMValueRef expand_flushes(Codegen *g, LLVMValueRef call, const void *detail) {
    (void)detail;
    return ir_constant_like(call, g->options->flush_denormals);
}

static void link_stand_in(Codegen *g) {
    link_library(g, arena_format(g->arena, "%s/lib64/math.bc", g->options->resources));
    // It asks this where libdevice asks LLVM, which would have answered already while it was built.
    LLVMValueRef question = LLVMGetNamedFunction(g->module, "__minicc_flushes_subnormals");
    if (question) ir_expand_calls(g, question, expand_flushes, NULL);
    gpu_define_arithmetic(g); // libclc converts infinities too
}

void gpu_link_math(Codegen *g) {
    if (g->options->libdevice && needs_library(g)) link_library(g, g->options->libdevice);
    if (needs_library(g)) link_stand_in(g);
    // The inliner keeps functions apart that were compiled for different processors.
    each_function(function, g->module) {
        static const char *const names[] = {"target-cpu", "target-features"};
        for (size_t i = 0; i < ARRAY_LENGTH(names); i++)
            LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, names[i],
                                             strlen(names[i]));
    }
}

static void relax_precision(Codegen *g, LLVMValueRef instruction) {
    const CodegenOptions *options = g->options;
    bool is_division = LLVMGetInstructionOpcode(instruction) == LLVMFDiv;
    bool is_square_root = strcmp(ir_callee_name(instruction), "llvm.sqrt.f32") == 0;
    if (!is_square_root && (!is_division || options->precise_division)) return;
    if (is_square_root && options->precise_square_root) return;

    LLVMBool is_inexact;
    LLVMValueRef numerator = LLVMIsAConstantFP(LLVMGetOperand(instruction, 0));
    bool is_reciprocal = numerator && LLVMConstRealGetDouble(numerator, &is_inexact) == 1;
    if (is_square_root || is_reciprocal || options->fast_math) {
        LLVMSetFastMathFlags(instruction, LLVMGetFastMathFlags(instruction) | LLVMFastMathApproxFunc);
        return;
    }
    LLVMPositionBuilderBefore(g->builder, instruction);
    const char *name = options->flush_denormals ? "llvm.nvvm.div.full.ftz" : "llvm.nvvm.div.full";
    ir_replace(
        instruction,
        ir_intrinsic(g, name, NULL, VALUES(LLVMGetOperand(instruction, 0), LLVMGetOperand(instruction, 1))));
}

void gpu_apply_precision(Codegen *g) {
    const CodegenOptions *options = g->options;
    static const char flag[] = "nvvm-reflect-ftz";
    if (options->flush_denormals)
        LLVMAddModuleFlag(g->module, LLVMModuleFlagBehaviorOverride, flag, strlen(flag),
                          LLVMValueAsMetadata(ir_i32(g, 1)));
    each_function(function, g->module) {
        if (LLVMIsDeclaration(function)) continue;
        if (options->flush_denormals)
            ir_add_string_attribute(g, function, "denormal-fp-math-f32", "preserve-sign,preserve-sign");
        if (is_library_function(function) || (options->precise_division && options->precise_square_root))
            continue;
        each_instruction(instruction, function) {
            if (ir_is_type(instruction, LLVMFloatTypeKind)) relax_precision(g, instruction);
        }
    }
}
