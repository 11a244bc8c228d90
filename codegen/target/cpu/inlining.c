// The vectoriser sees only what is in the entry itself: any call runs for one lane after another.
#include "codegen/target/cpu/cpu.h"

enum { LARGEST_OPTIONAL = 1500 }; // instructions, with those of its callees

typedef struct Inliner {
    Codegen *g;
    Map sizes; // one more than they are
} Inliner;

static bool uses_carry(Codegen *g, LLVMValueRef instruction) {
    bool is_store = LLVMIsAStoreInst(instruction);
    return (is_store || LLVMIsALoadInst(instruction)) &&
           LLVMGetOperand(instruction, is_store) == LLVMGetNamedGlobal(g->module, CPU_CARRY_SYMBOL);
}

bool cpu_involves_other_lanes(Codegen *g, LLVMValueRef instruction) {
    return cpu_fiber_call(instruction) || cpu_is_yield(instruction) || cpu_watches_memory(g, instruction);
}

static void mark_for_inlining(Codegen *g, LLVMValueRef function) {
    if (!ir_has_mark(function, "noinline") && LLVMGetFirstUse(function)) ir_mark(g, function, "alwaysinline");
}

static void inline_all_with(Codegen *g, bool (*holds)(Codegen *g, LLVMValueRef instruction)) {
    ValueList functions = {0};
    each_function(function, g->module) {
        each_instruction(instruction, function) {
            if (!holds(g, instruction)) continue;
            list_push(g->arena, &functions, function);
            break;
        }
    }
    ir_add_callers(g, &functions);
    list_each(function, functions) mark_for_inlining(g, function);
}

// A function that is met while it is being measured is recursive, and counts as large.
static uintptr_t whole_size(Inliner *inliner, LLVMValueRef function) {
    uintptr_t size = (uintptr_t)map_get(&inliner->sizes, function);
    if (size) return size;
    map_put(inliner->g->arena, &inliner->sizes, function, (void *)(LARGEST_OPTIONAL + 1));
    size = 1;
    each_instruction(instruction, function) {
        uintptr_t callee_size = ir_callee(instruction) ? whole_size(inliner, ir_callee(instruction)) : 1;
        size += callee_size > LARGEST_OPTIONAL ? 1 : callee_size;
    }
    map_put(inliner->g->arena, &inliner->sizes, function, (void *)size);
    return size;
}

static bool has_one_use(LLVMValueRef function) {
    return LLVMGetFirstUse(function) && !LLVMGetNextUse(LLVMGetFirstUse(function));
}

static ValueList exits(Codegen *g) {
    LLVMValueRef function = LLVMGetNamedFunction(g->module, CPU_EXIT_SYMBOL);
    return function ? ir_calls_of(g, function) : (ValueList){0};
}

// Only the entry can end a thread, so this overrules `noinline`.
static void inline_exits(Codegen *g) {
    ValueList calls = exits(g), functions = {0};
    if (!calls.count) return;
    list_each(call, calls) list_push(g->arena, &functions, ir_function_of(call));
    ir_add_callers(g, &functions);
    list_each(function, functions) {
        ir_unmark(function, LLVMAttributeFunctionIndex, "optnone");
        ir_unmark(function, LLVMAttributeFunctionIndex, "noinline");
        mark_for_inlining(g, function);
    }
}

void cpu_expand_exits(Codegen *g) {
    ValueList calls = exits(g);
    list_each(call, calls) {
        LLVMPositionBuilderBefore(g->builder, call);
        if (cpu_is_entry(ir_function_of(call))) {
            LLVMInstructionEraseFromParent(LLVMGetNextInstruction(call));
            LLVMBuildRetVoid(g->builder);
        } else {
            cpu_refuse(g, "inline PTX instruction 'exit' in a function that can't be inlined");
        }
        LLVMInstructionEraseFromParent(call);
    }
}

void cpu_choose_inlining(Codegen *g, bool is_for_vectors) {
    inline_exits(g);
    if (LLVMGetNamedGlobal(g->module, CPU_CARRY_SYMBOL)) inline_all_with(g, uses_carry);
    if (!is_for_vectors) return;
    inline_all_with(g, cpu_involves_other_lanes);
    Inliner inliner = {.g = g};
    each_function(function, g->module) {
        if (!LLVMIsDeclaration(function) &&
            (has_one_use(function) || whole_size(&inliner, function) <= LARGEST_OPTIONAL))
            mark_for_inlining(g, function);
    }
}

void cpu_localize_carry(Codegen *g) {
    LLVMValueRef flag = LLVMGetNamedGlobal(g->module, CPU_CARRY_SYMBOL);
    if (!flag) return;
    each_function(function, g->module) {
        LLVMValueRef own = NULL;
        each_instruction(instruction, function) {
            if (!uses_carry(g, instruction)) continue;
            LLVMPositionBuilderBefore(g->builder, instruction);
            if (!own) own = ir_alloca(g, g->i8, 1);
            LLVMSetOperand(instruction, LLVMIsAStoreInst(instruction) != NULL, own);
        }
    }
    LLVMDeleteGlobal(flag);
}
