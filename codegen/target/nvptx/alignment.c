// LLVM doesn't see a pointer's alignment through a cast to its address space, and so would join no accesses
// there.
#include "codegen/target/nvptx/linear.h"
#include "codegen/target/nvptx/nvptx.h"

#include <string.h>

static LinearAddress address_of_access(Codegen *g, LLVMValueRef access) {
    return linear_address(g, LLVMGetOperand(access, LLVMIsAStoreInst(access) ? 1 : 0));
}

static void align_by(LLVMValueRef access, const LinearAddress *address, const LinearAddress *aligned,
                     uint64_t alignment) {
    uint64_t bits = alignment | linear_distance_bits(aligned, address);
    if ((bits & -bits) > LLVMGetAlignment(access)) LLVMSetAlignment(access, (unsigned)(bits & -bits));
}

static void align_local(Codegen *g, LLVMValueRef access) {
    LLVMValueRef variable =
        LLVMIsAAllocaInst(ir_base_object(LLVMGetOperand(access, LLVMIsAStoreInst(access) ? 1 : 0)));
    if (!variable) return;
    LinearAddress address = address_of_access(g, access);
    if (address.base && LLVMIsAAddrSpaceCastInst(address.base) && LLVMGetOperand(address.base, 0) == variable)
        align_by(access, &address, &(LinearAddress){0}, LLVMGetAlignment(variable));
}

typedef struct Assumption {
    LinearAddress address;
    uint64_t alignment;
    const FlowNode *node;
} Assumption;

// __builtin_assume_aligned's bundle of a pointer and a number.
static bool read_assumption(Codegen *g, LLVMValueRef call, Assumption *assumption) {
    if (!LLVMIsAIntrinsicInst(call) || LLVMGetNumOperandBundles(call) != 1) return false;
    LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, 0);
    size_t length;
    bool aligns = !strcmp(LLVMGetOperandBundleTag(bundle, &length), "align") &&
                  LLVMGetNumOperandBundleArgs(bundle) == 2;
    if (aligns) {
        LLVMValueRef pointer = LLVMGetOperandBundleArgAtIndex(bundle, 0);
        assumption->address =
            linear_address(g, LLVMIsAAddrSpaceCastInst(pointer) ? LLVMGetOperand(pointer, 0) : pointer);
        assumption->alignment = LLVMConstIntGetZExtValue(LLVMGetOperandBundleArgAtIndex(bundle, 1));
    }
    LLVMDisposeOperandBundle(bundle);
    return aligns && assumption->address.base;
}

static void align_as_assumed(Codegen *g, LLVMValueRef function) {
    Flow flow = flow_build(g, function);
    flow_order(&flow);
    Map latest = {0}; // by their bases
    list_each(node, flow.ordered) each_in_block(instruction, node->block) {
        Assumption assumption = {.node = node};
        if (read_assumption(g, instruction, &assumption))
            map_put(g->arena, &latest, assumption.address.base,
                    arena_copy(g->arena, &assumption, sizeof assumption));
        if (!LLVMIsALoadInst(instruction) && !LLVMIsAStoreInst(instruction)) continue;
        LinearAddress address = address_of_access(g, instruction);
        const Assumption *known = address.base ? map_get(&latest, address.base) : NULL;
        if (known && flow_dominates(known->node, node))
            align_by(instruction, &address, &known->address, known->alignment);
    }
}

void gpu_align_accesses(Codegen *g, LLVMValueRef function) {
    bool has_bundles = false;
    each_instruction(instruction, function) {
        if (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction)) align_local(g, instruction);
        has_bundles |= LLVMIsAIntrinsicInst(instruction) && LLVMGetNumOperandBundles(instruction);
    }
    if (has_bundles) align_as_assumed(g, function);
}
