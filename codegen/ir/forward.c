// Without -O, each load and store of a variable is an instruction for the back end's many passes. Those of a
// variable that is set once, and then read in the same block, are cheaper to remove.
#include "codegen/ir/ir.h"

// Constants stay in memory: the back end would fold a division by zero, or ignore the rounding mode.
static bool may_forward(LLVMValueRef store) {
    LLVMValueRef value = LLVMGetOperand(store, 0), variable = LLVMGetOperand(store, 1);
    if (LLVMIsConstant(value) || value == variable) return false;
    each_use(use, variable) {
        LLVMValueRef user = LLVMGetUser(use);
        if (user != store && (!LLVMIsALoadInst(user) || LLVMTypeOf(user) != LLVMTypeOf(value))) return false;
        if (LLVMGetVolatile(user) || LLVMGetInstructionParent(user) != LLVMGetInstructionParent(store))
            return false;
    }
    return true;
}

static void forward(LLVMValueRef store) {
    LLVMValueRef value = LLVMGetOperand(store, 0), variable = LLVMGetOperand(store, 1);
    LLVMInstructionEraseFromParent(store);
    while (LLVMGetFirstUse(variable)) {
        LLVMValueRef load = LLVMGetUser(LLVMGetFirstUse(variable));
        LLVMReplaceAllUsesWith(load, value);
        LLVMInstructionEraseFromParent(load);
    }
    LLVMInstructionEraseFromParent(variable);
}

// Only a variable's first access counts: a load before the store reads what a loop's last turn left.
void machine_forward_variables(Codegen *g) {
    Map accessed = {0};
    ValueList stores = {0};
    each_function(function, g->module) each_instruction(instruction, function) {
        LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
        if (opcode != LLVMLoad && opcode != LLVMStore) continue;
        LLVMValueRef variable = LLVMGetOperand(instruction, opcode == LLVMStore);
        if (!LLVMIsAAllocaInst(variable) || map_get(&accessed, variable)) continue;
        set_add(g, &accessed, variable);
        if (opcode == LLVMStore && may_forward(instruction)) list_push(g->arena, &stores, instruction);
    }
    list_each(store, stores) forward(store);
}
