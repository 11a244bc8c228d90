// What a kernel may do, which decides how it can be run.
#include "codegen/target/cpu/cpu.h"

#include <string.h>

typedef struct Walk {
    Codegen *g;
    Reach result;
    Map seen;
} Walk;

const char *cpu_fiber_call(LLVMValueRef instruction) {
    return after_prefix(ir_callee_name(instruction), CPU_FIBER_PREFIX);
}

bool cpu_is_yield(LLVMValueRef instruction) {
    return strcmp(ir_callee_name(instruction), CPU_YIELD_SYMBOL) == 0;
}

bool cpu_reads_thread_index(Codegen *g, LLVMValueRef instruction) {
    int64_t offset = cpu_state_offset(g, instruction);
    return offset >= 0 && offset < (int64_t)STATE_OFFSET(block_index);
}

static void note_constant(Walk *walk, LLVMValueRef constant) {
    bool has_parts = LLVMIsAConstantExpr(constant) || LLVMIsAConstantVector(constant);
    if ((!has_parts && !LLVMIsAGlobalVariable(constant)) || !set_add(walk->g, &walk->seen, constant)) return;
    if (cpu_is_shared_variable(constant)) list_push(walk->g->arena, &walk->result.shared_variables, constant);
    for (int i = 0; has_parts && i < LLVMGetNumOperands(constant); i++)
        note_constant(walk, LLVMGetOperand(constant, i));
}

static void note_function(Walk *walk, LLVMValueRef function) {
    if (set_add(walk->g, &walk->seen, function)) list_push(walk->g->arena, &walk->result.functions, function);
}

static void note_call(Walk *walk, LLVMValueRef call) {
    Reach *result = &walk->result;
    LLVMValueRef callee = ir_callee(call);
    const char *name = ir_callee_name(call);
    if (callee && !LLVMIsDeclaration(callee))
        note_function(walk, callee);
    else if (!callee || strstr(name, CPU_SYMBOL_SUFFIX))
        result->has_unknown_calls = true;
    else if (strcmp(name, CPU_REFUSAL_SYMBOL) == 0 && !result->refusal)
        result->refusal = LLVMIsAGlobalVariable(LLVMGetOperand(call, 0));
}

Reach cpu_reach(Codegen *g, LLVMValueRef *functions, unsigned count) {
    Walk walk = {.g = g};
    for (unsigned i = 0; i < count; i++) note_function(&walk, functions[i]);
    list_each(function, walk.result.functions) {
        each_instruction(instruction, function) {
            if (LLVMIsACallInst(instruction)) note_call(&walk, instruction);
            if (LLVMIsAAllocaInst(instruction))
                walk.result.stack_size += ir_size_of(g, LLVMGetAllocatedType(instruction));
            for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
                note_constant(&walk, LLVMGetOperand(instruction, i));
        }
    }
    return walk.result;
}

Reach cpu_reach_of_unknown_calls(Codegen *g) {
    ValueList targets = {0};
    each_function(function, g->module) {
        if (LLVMIsDeclaration(function) || cpu_is_entry(function)) continue;
        if (LLVMGetLinkage(function) != LLVMInternalLinkage || ir_is_address_taken(g, function))
            list_push(g->arena, &targets, function);
    }
    return cpu_reach(g, targets.items, targets.count);
}
