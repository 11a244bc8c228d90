// The variables that are declared like any other but have no storage of their own.
#include "codegen/offload/offload.h"

#include <string.h>

// In the order of the SpecialRegisters.
static const char *const index_variables[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};

// The copy is made once, on entry to the function, and then lives in registers.
static LLVMValueRef emit_copy_on_entry(Codegen *g, SpecialRegister first) {
    LLVMBasicBlockRef current = LLVMGetInsertBlock(g->builder);
    LLVMMetadataRef location = LLVMGetCurrentDebugLocation2(g->builder);
    LLVMValueRef copy = ir_alloca(g, LLVMArrayType2(g->i32, 3), 4);
    LLVMPositionBuilder(g->builder, LLVMGetInstructionParent(copy), LLVMGetNextInstruction(copy));
    for (uint64_t axis = 0; axis < 3; axis++)
        ir_store(g, operation_read_register(g, first + (unsigned)axis), ir_offset(g, copy, 4 * axis), 4);
    LLVMPositionBuilderAtEnd(g->builder, current);
    LLVMSetCurrentDebugLocation2(g->builder, location);
    return copy;
}

LLVMValueRef emit_index_variable(Codegen *g, const Decl *variable) {
    if (variable->variable.is_defined || !variable->name || variable->parent->parent) return NULL;
    for (size_t i = 0; i < ARRAY_LENGTH(index_variables); i++) {
        if (strcmp(variable->name->text, index_variables[i]) != 0) continue;
        DeviceState *state = g->settings.target_state;
        LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(current_function(g));
        LLVMValueRef copy = map_get(&state->index_copies[i], entry);
        if (!copy) copy = emit_copy_on_entry(g, 3 * (unsigned)i);
        map_put(g->arena, &state->index_copies[i], entry, copy);
        return copy;
    }
    return NULL;
}

bool is_dynamic_shared(const Decl *variable) {
    return variable->variable.space == SPACE_SHARED && !variable->variable.is_defined &&
           variable->type->kind == TYPE_ARRAY && variable->type->count == ARRAY_UNBOUNDED;
}
