// The limits on memory that ptxas enforces, and so the driver when it loads the PTX. They count what is left
// after optimisation.
#include "codegen/target/nvptx/nvptx.h"

#include <inttypes.h>

enum { CONSTANT_LIMIT = 64 << 10 };

static bool is_defined_in(LLVMValueRef value, AddressSpace space) {
    return LLVMIsAGlobalVariable(value) && !LLVMIsDeclaration(value) &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(value)) == space;
}

static uint64_t place_after(Codegen *g, uint64_t end, LLVMValueRef global) {
    unsigned align = LLVMGetAlignment(global);
    return aligned_up(end, align ? align : 1) + ir_size_of(g, LLVMGlobalGetValueType(global));
}

static void check_constant_memory(Codegen *g) {
    uint64_t size = 0;
    each_global(global, g->module) size =
        is_defined_in(global, ADDRESS_CONSTANT) ? place_after(g, size, global) : size;
    if (size <= CONSTANT_LIMIT) return;
    const Decl *largest = NULL;
    list_each(variable, g->program->device_variables) {
        if (variable->variable.space == SPACE_CONSTANT &&
            (!largest || type_size(variable->type) > type_size(largest->type)))
            largest = variable;
    }
    lowering_error(g, largest ? largest->location : 0,
                   "this file has %" PRIu64 " bytes of constant memory, but a GPU allows %d", size,
                   CONSTANT_LIMIT);
}

// Adds the functions and variables that a value names, and all that those functions name.
static void note_reached(Codegen *g, Map *reached, LLVMValueRef value) {
    if (!value || !LLVMIsAConstant(value) || !set_add(g, reached, value)) return;
    if (LLVMIsAFunction(value)) {
        each_instruction(instruction, value) {
            for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
                note_reached(g, reached, LLVMGetOperand(instruction, i));
        }
    } else if (!LLVMIsAGlobalValue(value)) {
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            note_reached(g, reached, LLVMGetOperand(value, i));
    }
}

static uint64_t shared_size(Codegen *g, ValueList variables, const Map *reached) {
    uint64_t size = 0;
    list_each(variable, variables) size =
        !reached || map_get(reached, variable) ? place_after(g, size, variable) : size;
    return size;
}

static void check_shared_memory(Codegen *g) {
    uint64_t limit = architecture_shared_limit(dialect_architecture(g->dialect));
    ValueList variables = {0};
    each_global(global, g->module) {
        if (is_defined_in(global, ADDRESS_SHARED)) list_push(g->arena, &variables, global);
    }
    if (shared_size(g, variables, NULL) <= limit) return;
    list_each(kernel, g->program->kernels) {
        Map reached = {0};
        note_reached(g, &reached, LLVMGetNamedFunction(g->module, symbol_in_ptx(g, kernel)));
        uint64_t size = shared_size(g, variables, &reached);
        if (size > limit)
            lowering_error(g, kernel->location,
                           "kernel '%s' uses %" PRIu64
                           " bytes of static shared memory, but a GPU allows %" PRIu64,
                           kernel->name->text, size, limit);
    }
}

void gpu_check_limits(Codegen *g) {
    check_constant_memory(g);
    check_shared_memory(g);
}
