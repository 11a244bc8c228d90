// How the CPU device reads inline PTX: an instruction becomes a device operation where there is one, and
// otherwise plain LLVM instructions.
#pragma once

#include "codegen/target/cpu/cpu.h"

typedef enum PtxOperandKind {
    PTX_NOTHING,  // `_`, or one that was left out
    PTX_REGISTER, // `slot` holds its bits in a ptx_slot_type
    PTX_INTEGER,
    PTX_REAL,
    PTX_NAME,    // a special register or a label
    PTX_VECTOR,  // `{a, b}`
    PTX_PAIR,    // `a|b`
    PTX_ADDRESS, // `[a + b]`
} PtxOperandKind;

typedef struct PtxOperand {
    PtxOperandKind kind;
    bool is_negated; // `!p`
    LLVMValueRef slot;
    unsigned width; // of a register, as declared
    int64_t integer;
    double real;
    const char *name;
    const char *selector; // `b0` of `r.b0`, which only video instructions take
    LIST(struct PtxOperand) parts;
} PtxOperand;

typedef struct PtxInstruction {
    Codegen *g;
    LLVMBuilderRef builder;
    const char *text; // the opcode with all its modifiers
    const char *opcode;
    OperationCode code;           // from its row
    LIST(const char *) modifiers; // those that no one has taken yet; none may be left
    const Format *types[4];       // as they were written; the unused ones are null
    const Format *type;           // the first
    LIST(PtxOperand) operands;
    bool has_failed;
} PtxInstruction;

typedef struct PtxOpcode {
    const char *name;
    void (*translate)(PtxInstruction *instruction);
    const char *kinds;  // of the types that this row is for; null if it may have none
    OperationCode code; // if the translator asks for one
} PtxOpcode;

static inline LLVMTypeRef ptx_slot_type(Codegen *g, unsigned width) {
    return width > 64 ? LLVMInt128TypeInContext(g->context) : g->i64;
}

// Each ends with a null name.
extern const PtxOpcode ptx_integer_opcodes[], ptx_floating_opcodes[], ptx_memory_opcodes[],
    ptx_thread_opcodes[], ptx_matrix_opcodes[], ptx_video_opcodes[];

// ---- parser.c ----

// The texts that one parser reads share their registers, labels and braces.
typedef struct PtxParser PtxParser;
PtxParser *ptx_begin(Codegen *g);
// Builds the text at the end of the current block, with `operands` as $0, $1 and so on. This and the next
// give null, or the first instruction that they can't translate.
const char *ptx_translate(PtxParser *parser, const char *text, const PtxOperand *operands, unsigned count,
                          bool has_outputs);
const char *ptx_finish(PtxParser *parser);

// ---- operands.c ----

const Format *ptx_type(const char *name); // or null
LLVMTypeRef ptx_integer_type(PtxInstruction *in, unsigned width);
// Whether the modifier is there. If so it counts as understood.
bool ptx_take(PtxInstruction *in, const char *modifier);
// The position of the first that is there in a list that ends with null, or -1.
int ptx_take_any(PtxInstruction *in, const char *const *modifiers);
void ptx_ignore(PtxInstruction *in, const char *const *modifiers);

static inline LLVMValueRef ptx_with(PtxInstruction *in, LLVMValueRef value, LLVMOpcode opcode,
                                    int64_t number) {
    return LLVMBuildBinOp(in->builder, opcode, value, ir_constant_like(value, number), "");
}

const PtxOperand *ptx_operand(PtxInstruction *in, unsigned position);
// An operand's bits, as an integer that is as wide as the whole type.
LLVMValueRef ptx_read(PtxInstruction *in, const PtxOperand *operand, const Format *type);
LLVMValueRef ptx_source(PtxInstruction *in, unsigned position); // of the instruction's type
LLVMValueRef ptx_word(PtxInstruction *in, unsigned position);
// The elements of a vector as one integer, or just the operand if `count` is 1.
LLVMValueRef ptx_read_several(PtxInstruction *in, const PtxOperand *operand, unsigned count);
LLVMValueRef ptx_predicate(PtxInstruction *in, unsigned position);
// Takes an integer, and extends it by the sign of the instruction's type.
void ptx_write(PtxInstruction *in, const PtxOperand *operand, LLVMValueRef bits);
void ptx_result(PtxInstruction *in, LLVMValueRef bits);
// For a destination that may be `d|p`.
void ptx_result_pair(PtxInstruction *in, LLVMValueRef first, LLVMValueRef second);

// ---- Shared between the opcodes' files ----

// Writes the outcome of a `setp` or a `set`. `upper` is that of a pair's second lane, or null.
void ptx_finish_comparison(PtxInstruction *in, LLVMValueRef holds, LLVMValueRef upper);
// The operation, with the instruction's types, and those of its modifiers that the operation takes.
DeviceOperation ptx_operation(PtxInstruction *in, OperationCode code);
// Calls it, unless the instruction has failed, and gives the result's bits.
LLVMValueRef ptx_operate(PtxInstruction *in, DeviceOperation operation, LLVMValueRef *operands,
                         unsigned count);
// For an instruction whose operands are the result, and then those of the operation in its row.
void ptx_translate_plainly(PtxInstruction *in);
// A floating operand as a double, which no mode of the processor flushes.
LLVMValueRef ptx_read_exactly(PtxInstruction *in, unsigned position, const Format *format, bool flushes);
LLVMValueRef ptx_special_register(Codegen *g, const char *name); // null if there is no such one
// An operand `[a]` in the instruction's space, as a pointer; and as the 32 bits of a place in shared memory.
LLVMValueRef ptx_address(PtxInstruction *in, unsigned position);
LLVMValueRef ptx_shared_offset(PtxInstruction *in, unsigned position);
// Clamps a wider signed integer to the range of that type.
LLVMValueRef ptx_saturate(PtxInstruction *in, LLVMValueRef value, unsigned width, bool is_signed);
void ptx_translate_conversion(PtxInstruction *in);
void ptx_translate_arrival_barrier(PtxInstruction *in);
void ptx_arrive_after_copies(PtxInstruction *in);
void ptx_complete_transaction(PtxInstruction *in, LLVMValueRef barrier, LLVMValueRef bytes);
