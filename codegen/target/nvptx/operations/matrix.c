// The wmma instructions. A fragment lies in memory as the registers that hold it.
#include "codegen/target/nvptx/operations/operations.h"

enum { FRAGMENT_ALIGNMENT = 4 };

static const char *layout(const OperationCall *call, unsigned position) {
    return operation_constant(call, position) ? "row" : "col";
}

static LLVMValueRef declare(const OperationCall *call, const char *ending, LLVMTypeRef overload) {
    const char *name = arena_format(call->g->arena, "wmma.m%un%uk%u.%s", operation_constant(call, 0),
                                    operation_constant(call, 1), operation_constant(call, 2), ending);
    return gpu_declare_intrinsic(call->g, name, overload);
}

static LLVMValueRef declare_access(const OperationCall *call, const char *access, LLVMValueRef memory) {
    const char *ending = arena_format(call->g->arena, "%s.%s.stride.%s", access, layout(call, MATRIX_BY_ROWS),
                                      call->operation->format->name);
    return declare(call, ending, LLVMTypeOf(memory));
}

// LLVM doesn't know that the whole warp takes part.
static LLVMValueRef call_together(Codegen *g, LLVMValueRef function, LLVMValueRef *operands, unsigned count) {
    LLVMValueRef result = ir_call_function(g, function, operands, count);
    ir_mark(g, result, "convergent");
    return result;
}

// Loads the fragment as the function's next parameters.
static void add_registers(Codegen *g, ValueList *operands, LLVMValueRef function, LLVMValueRef address,
                          Fragment fragment) {
    for (uint64_t done = 0; done < (uint64_t)fragment.elements * fragment.element_size;) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, operands->count));
        list_push(g->arena, operands, ir_load(g, type, ir_offset(g, address, done), FRAGMENT_ALIGNMENT));
        done += ir_size_of(g, type);
    }
}

// The assembler has better instructions when it knows which of the two memories holds a matrix.
static LLVMValueRef build_load(const OperationCall *call) {
    static const char *const accesses[] = {"load.a", "load.b", "load.c"};
    Codegen *g = call->g;
    LLVMBasicBlockRef branches[] = {ir_append_block(g), ir_append_block(g)}, done = ir_append_block(g);
    LLVMValueRef is_shared =
        ir_intrinsic(g, "llvm.nvvm.isspacep.shared", NULL, VALUES(call->operands[MATRIX_MEMORY]));
    LLVMBuildCondBr(g->builder, is_shared, branches[0], branches[1]);
    for (unsigned i = 0; i < 2; i++) {
        LLVMPositionBuilderAtEnd(g->builder, branches[i]);
        LLVMValueRef memory =
            gpu_cast_to_space(g, call->operands[MATRIX_MEMORY], i ? ADDRESS_GLOBAL : ADDRESS_SHARED);
        LLVMValueRef function = declare_access(call, accesses[operation_constant(call, MATRIX_ROLE)], memory);
        ir_store(g, call_together(g, function, VALUES(memory, call->operands[MATRIX_STRIDE])),
                 call->operands[MATRIX_FRAGMENT], FRAGMENT_ALIGNMENT);
        LLVMBuildBr(g->builder, done);
    }
    LLVMPositionBuilderAtEnd(g->builder, done);
    return NULL;
}

static LLVMValueRef load(const OperationCall *call) { return operation_outline(call, NULL, build_load); }

static LLVMValueRef store(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef function = declare_access(call, "store.d", call->operands[MATRIX_MEMORY]);
    ValueList operands = {0};
    list_push(g->arena, &operands, call->operands[MATRIX_MEMORY]);
    add_registers(g, &operands, function, call->operands[MATRIX_FRAGMENT],
                  operation_fragment(call, MATRIX_ACCUMULATOR, call->operation->format));
    list_push(g->arena, &operands, call->operands[MATRIX_STRIDE]);
    call_together(g, function, operands.items, operands.count);
    return NULL;
}

static LLVMValueRef multiply(const OperationCall *call) {
    Codegen *g = call->g;
    const DeviceOperation *operation = call->operation;
    // Only halves leave a choice of accumulators.
    const char *formats = operation->source->name;
    if (operation->source == format_named("f16"))
        formats = arena_format(g->arena, "%s.%s", operation->format->name, operation->addend->name);
    const char *ending = arena_format(g->arena, "mma.%s.%s.%s%s", layout(call, PRODUCT_A_BY_ROWS),
                                      layout(call, PRODUCT_B_BY_ROWS), formats,
                                      operation_constant(call, PRODUCT_SATURATES) ? ".satfinite" : "");
    LLVMValueRef function = declare(call, ending, NULL);
    ValueList operands = {0};
    for (MatrixRole role = MATRIX_A; role <= MATRIX_ACCUMULATOR; role++)
        add_registers(g, &operands, function, call->operands[PRODUCT_A + role],
                      operation_fragment(call, role,
                                         role == MATRIX_ACCUMULATOR ? operation->addend : operation->source));
    ir_store(g, call_together(g, function, operands.items, operands.count), call->operands[PRODUCT_D],
             FRAGMENT_ALIGNMENT);
    return NULL;
}

const Lowering gpu_matrix_lowerings[] = {{DEVICE_LOAD_MATRIX, load, NULL},
                                         {DEVICE_STORE_MATRIX, store, NULL},
                                         {DEVICE_MULTIPLY_MATRICES, multiply, NULL},
                                         {0}};
