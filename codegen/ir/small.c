// Most of a C++ module's functions are a few instructions long. LLVM would take each through its whole
// pipeline before inlining it, so they are inlined first. Without -O, that is still quicker than to emit
// them.
#include "codegen/ir/ir.h"

#include <string.h>

// In instructions. LLVM's own inliner would take all such functions too. A higher limit makes it take more
// others.
enum { LARGEST = 12, TOO_LARGE, CALL_SIZE = 3, BYTES_PER_INSTRUCTION = 16 };

// Inlining may change how vectors are passed and which instructions are allowed. LLVM's inliner judges that.
static bool has_own_features(LLVMValueRef function) {
    const char *name = "target-features";
    return LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, name, strlen(name));
}

static bool passes_vector(LLVMValueRef call) {
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (ir_is_type(LLVMGetOperand(call, i), LLVMVectorTypeKind)) return true;
    return ir_is_type(call, LLVMVectorTypeKind);
}

static bool may_vanish(LLVMValueRef function) {
    static const char *const obstacles[] = {"noinline", "cold", "noreturn", "presplitcoroutine"};
    LLVMLinkage linkage = LLVMGetLinkage(function);
    if (linkage != LLVMLinkOnceODRLinkage && linkage != LLVMInternalLinkage &&
        linkage != LLVMAvailableExternallyLinkage)
        return false;
    for (size_t i = 0; i < ARRAY_LENGTH(obstacles); i++)
        if (ir_has_mark(function, obstacles[i])) return false;
    return !LLVMIsDeclaration(function) && !has_own_features(function);
}

static uintptr_t inlined_size(Codegen *g, Map *sizes, LLVMValueRef function);

static uintptr_t instruction_size(Codegen *g, Map *sizes, LLVMValueRef instruction) {
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMRet:
    case LLVMBr:
    case LLVMGetElementPtr: return 0;
    case LLVMAlloca:
        if (!LLVMIsConstant(LLVMGetOperand(instruction, 0))) return TOO_LARGE;
        return ir_size_of(g, LLVMGetAllocatedType(instruction)) / BYTES_PER_INSTRUCTION;
    case LLVMSwitch: return LLVMGetNumSuccessors(instruction);
    case LLVMCall:
    case LLVMInvoke: {
        LLVMValueRef callee = ir_callee(instruction);
        if (callee && LLVMGetIntrinsicID(callee)) return !after_prefix(ir_name(callee), "llvm.lifetime.");
        if (passes_vector(instruction)) return TOO_LARGE;
        uintptr_t size = callee ? inlined_size(g, sizes, callee) : TOO_LARGE;
        return size == TOO_LARGE ? CALL_SIZE : size;
    }
    default: return 1;
    }
}

// With what is inlined into it. A function that is met while it is being measured counts as a call.
static uintptr_t inlined_size(Codegen *g, Map *sizes, LLVMValueRef function) {
    uintptr_t known = (uintptr_t)map_get(sizes, function), size = 0;
    if (known) return known - 1;
    map_put(g->arena, sizes, function, (void *)(uintptr_t)(TOO_LARGE + 1));
    if (!may_vanish(function)) return TOO_LARGE;
    each_instruction(instruction, function) {
        size += instruction_size(g, sizes, instruction);
        if (size > LARGEST) return TOO_LARGE;
    }
    map_put(g->arena, sizes, function, (void *)(size + 1));
    return size;
}

static void mark_small_functions(Codegen *g) {
    Map sizes = {0};
    each_function(function, g->module) {
        if (inlined_size(g, &sizes, function) != TOO_LARGE) ir_mark(g, function, "alwaysinline");
    }
}

void machine_inline_small_functions(Codegen *g) {
    machine_run_passes(g, "function(lower-expect,sroa)");
    mark_small_functions(g);
    machine_run_passes(g, "always-inline,globaldce");
}

// The program's own functions keep their frames, their symbols and their variables in memory.
void machine_inline_small_library_functions(Codegen *g) {
    enum { FEWEST_WORTH_THE_PASSES = 48 };
    if (g->library_functions.count < FEWEST_WORTH_THE_PASSES) return;
    each_function(function, g->module) {
        if (!LLVMIsDeclaration(function) && !map_get(&g->library_functions, function) &&
            !ir_has_mark(function, "alwaysinline"))
            machine_exempt_function(g, function);
    }
    machine_run_passes(g, "function(mem2reg)");
    mark_small_functions(g);
    g->has_always_inline = true;
}
