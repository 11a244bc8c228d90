// -fsanitize=kernel: which reads of uninitialised memory are faults. Some are only the compiler's own doing.
#include "codegen/target/cpu/check/uses.h"

#include <llvm-c/DebugInfo.h>

static LLVMValueRef only_user(LLVMValueRef value) {
    LLVMUseRef use = LLVMGetFirstUse(value);
    return use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
}

// A store to a bit-field or to a vector's element first loads what lies around that.
static bool only_merges(LLVMValueRef load) {
    LLVMValueRef user = only_user(load);
    if (!user || !(LLVMIsAInsertElementInst(user) || LLVMIsAShuffleVectorInst(user) ||
                   (LLVMGetInstructionOpcode(user) == LLVMAnd && LLVMIsConstant(LLVMGetOperand(user, 1)))))
        return false;
    do user = only_user(user);
    while (user && (LLVMGetInstructionOpcode(user) == LLVMOr || LLVMIsAInsertElementInst(user)));
    return user && LLVMIsAStoreInst(user) && LLVMGetOperand(user, 1) == LLVMGetOperand(load, 0);
}

static LLVMValueRef address_read(LLVMValueRef instruction) {
    if (LLVMIsALoadInst(instruction)) return LLVMGetOperand(instruction, 0);
    return LLVMIsAMemIntrinsic(instruction) && !LLVMIsAMemSetInst(instruction)
               ? LLVMGetOperand(instruction, 1)
               : NULL;
}

static bool is_offset_of(LLVMValueRef address, LLVMValueRef start) {
    return address == start ||
           (LLVMIsAGetElementPtrInst(address) && LLVMGetNumOperands(address) == 2 &&
            LLVMGetOperand(address, 0) == start && LLVMIsConstant(LLVMGetOperand(address, 1)));
}

static bool has_sibling(LLVMValueRef read, LLVMValueRef (*step)(LLVMValueRef)) {
    LLVMValueRef address = address_read(read),
                 start = LLVMIsAGetElementPtrInst(address) ? LLVMGetOperand(address, 0) : address;
    for (LLVMValueRef other = step(read); other; other = step(other)) {
        if (LLVMInstructionGetDebugLoc(other) != LLVMInstructionGetDebugLoc(read)) return false;
        LLVMValueRef theirs = address_read(other);
        if (theirs &&
            (is_offset_of(theirs, address) || (is_offset_of(address, start) && is_offset_of(theirs, start))))
            return true;
    }
    return false;
}

// The copy of a struct has by now been cut into pieces, of which some are padding.
static bool is_piece_of_copy(LLVMValueRef read) {
    each_use(use, read) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAStoreInst(user) && !LLVMIsAPHINode(user) && !LLVMIsASelectInst(user)) return false;
    }
    return has_sibling(read, LLVMGetPreviousInstruction) || has_sibling(read, LLVMGetNextInstruction);
}

bool cpu_uses_old_value(LLVMValueRef access) {
    if (LLVMIsALoadInst(access))
        return LLVMGetFirstUse(access) && !only_merges(access) && !is_piece_of_copy(access);
    if (address_read(access))
        return !LLVMIsAAllocaInst(ir_base_object(LLVMGetOperand(access, 0))) && !is_piece_of_copy(access);
    if (LLVMIsAAtomicRMWInst(access)) return LLVMGetAtomicRMWBinOp(access) != LLVMAtomicRMWBinOpXchg;
    return LLVMIsAAtomicCmpXchgInst(access);
}
