// Keeps the lanes of a warp in step where each thread is a fiber. Before a thread does what another could
// notice, it tells the runtime its place in the flow's order, and the lanes at the first place go on.
#include "codegen/target/cpu/cpu.h"

#include <string.h>

#define STEP_SYMBOL CPU_FIBER_PREFIX "step"

typedef enum Effect { NO_EFFECT, READS, OTHER_EFFECT } Effect;

typedef struct Stepper {
    Codegen *g;
    const Map *stepping; // the functions that take steps
    int64_t place;
} Stepper;

static bool is_active_mask(LLVMValueRef instruction) {
    return strcmp(ir_callee_name(instruction), CPU_FIBER_PREFIX "active_mask") == 0;
}

static bool is_volatile(LLVMValueRef instruction) {
    return (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction)) && LLVMGetVolatile(instruction);
}

// The sanitizer is there to find the races on plain memory, so it has no use for an order among them.
static Effect own_effect(Codegen *g, LLVMValueRef instruction) {
    if (is_active_mask(instruction)) return OTHER_EFFECT;
    if (g->options->sanitize_kernels && !is_volatile(instruction)) return NO_EFFECT;
    if (cpu_writes_public_memory(g, instruction)) return OTHER_EFFECT;
    return cpu_reads_public_memory(g, instruction) ? READS : NO_EFFECT;
}

static Effect effect_of(const Stepper *stepper, LLVMValueRef instruction) {
    bool calls_steps = LLVMIsACallInst(instruction) &&
                       (!ir_callee(instruction) || map_get(stepper->stepping, ir_callee(instruction)));
    return calls_steps ? OTHER_EFFECT : own_effect(stepper->g, instruction);
}

static void step_before(Stepper *stepper, LLVMValueRef instruction) {
    Codegen *g = stepper->g;
    LLVMPositionBuilderBefore(g->builder, instruction);
    LLVMValueRef lanes = ir_call(g, STEP_SYMBOL, g->i32, VALUES(ir_i32(g, stepper->place)));
    stepper->place++;
    // The depth of the stack is part of the place.
    LLVMSetTailCallKind(lanes, LLVMTailCallKindNoTail);
    if (is_active_mask(instruction)) ir_replace(instruction, lanes);
}

static void step_through_block(Stepper *stepper, LLVMBasicBlockRef block) {
    Effect last = NO_EFFECT;
    for (LLVMValueRef instruction = LLVMGetFirstInstruction(block), next; instruction; instruction = next) {
        next = LLVMGetNextInstruction(instruction);
        Effect effect = effect_of(stepper, instruction);
        if (effect == NO_EFFECT) continue;
        if (effect != READS || last != READS) step_before(stepper, instruction);
        last = effect;
    }
}

// Lanes finish each turn of a loop together, if it has any steps.
static void step_through(Stepper *stepper, LLVMValueRef function) {
    machine_run_function_passes(stepper->g, function, CPU_PLAIN_LOOPS);
    Flow flow = flow_build(stepper->g, function);
    flow_order(&flow);
    int64_t *first_places = arena_array(stepper->g->arena, int64_t, flow.ordered.count);
    list_each(node, flow.ordered) {
        first_places[node->position] = stepper->place;
        step_through_block(stepper, node->block);
        if (node->loop && node->loop->latch == node && first_places[node->loop->position] != stepper->place)
            step_before(stepper, LLVMGetBasicBlockTerminator(node->block));
    }
}

bool cpu_needs_steps(Codegen *g, const Reach *reach) {
    if (reach->shared_variables.count) return true;
    list_each(function, reach->functions) {
        each_instruction(instruction, function) {
            if (cpu_state_offset(g, instruction) == STATE_OFFSET(dynamic_shared) ||
                is_active_mask(instruction))
                return true;
            if (is_volatile(instruction) && own_effect(g, instruction) != NO_EFFECT) return true;
        }
    }
    return false;
}

static bool has_effect(Codegen *g, LLVMValueRef function) {
    each_instruction(instruction, function) if (own_effect(g, instruction) != NO_EFFECT) return true;
    return false;
}

void cpu_insert_steps(Codegen *g, const Map *functions) {
    ValueList with_effects = {0};
    Map stepping = {0};
    each_function(function, g->module) {
        if (map_get(functions, function) && has_effect(g, function))
            list_push(g->arena, &with_effects, function);
    }
    ir_add_callers(g, &with_effects);
    list_each(function, with_effects) if (map_get(functions, function)) set_add(g, &stepping, function);
    list_each(function, with_effects) {
        if (map_get(&stepping, function)) step_through(&(Stepper){g, &stepping, 0}, function);
    }
}

// What a variable or a caller receives is lost from sight, and so may.
static bool may_decide_branch(LLVMValueRef value, int depth) {
    enum { DEEPEST_USE = 8 };
    each_use(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsATerminatorInst(user) || depth > DEEPEST_USE) return true;
        if (LLVMIsAStoreInst(user) && LLVMIsAAllocaInst(ir_base_object(LLVMGetOperand(user, 1)))) return true;
        if (!LLVMIsAGetElementPtrInst(user) && may_decide_branch(user, depth + 1)) return true;
    }
    return false;
}

// Giving way before the read would make every compare-and-swap loop of a warp collide.
void cpu_insert_yields(Codegen *g, LLVMValueRef function) {
    each_instruction(instruction, function) {
        if (!cpu_watches_memory(g, instruction) || !may_decide_branch(instruction, 0)) continue;
        LLVMPositionBuilderBefore(g->builder, LLVMGetNextInstruction(instruction));
        ir_call(g, CPU_YIELD_SYMBOL, g->void_type, NULL, 0);
    }
}
