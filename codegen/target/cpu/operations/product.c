// PTX's mma. It is one call, with a lane's registers as its operands and its result, until it is known
// whether a warp or a thread makes it.
#include "codegen/target/cpu/operations/operations.h"
#include "runtime/include/minicc/cpu_math.h"

#define PRODUCT_SYMBOL CPU_FIBER_PREFIX "product"

LLVMValueRef cpu_call_product(Codegen *g, const MiniccWarpProduct *product, ValueList words) {
    ValueList operands = {0};
    LLVMValueRef description =
        ir_constant(g, LLVMConstStringInContext2(g->context, (const char *)product, sizeof *product, true));
    LLVMSetAlignment(description, _Alignof(MiniccWarpProduct));
    list_push(g->arena, &operands, description);
    list_each(word, words) list_push(g->arena, &operands, word);
    LLVMTypeRef result = LLVMArrayType2(g->i32, MINICC_MOST_RESULT_WORDS);
    LLVMValueRef function = ir_declare(g, PRODUCT_SYMBOL, LLVMFunctionType(result, &g->ptr, 1, true));
    ir_mark(g, function, "convergent");
    ir_mark(g, function, "nounwind");
    return ir_call_function(g, function, operands.items, operands.count);
}

// `detail` holds each function's memory for the words.
static LLVMValueRef expand_for_thread(Codegen *g, LLVMValueRef call, const void *detail) {
    Map *memories = *(Map *const *)detail;
    LLVMValueRef words = map_get(memories, ir_function_of(call));
    if (!words) words = ir_alloca(g, LLVMArrayType2(g->i32, MINICC_MOST_OPERAND_WORDS), 4);
    map_put(g->arena, memories, ir_function_of(call), words);
    for (unsigned i = 1; i < LLVMGetNumArgOperands(call); i++)
        ir_store(g, LLVMGetOperand(call, i), ir_offset(g, words, (i - 1) * sizeof(unsigned)), 4);
    ir_call(g, "__minicc_cpu_multiply_as_lane", g->void_type, VALUES(LLVMGetOperand(call, 0), words));
    return ir_load(g, LLVMTypeOf(call), words, 4);
}

void cpu_expand_products(Codegen *g) {
    LLVMValueRef function = LLVMGetNamedFunction(g->module, PRODUCT_SYMBOL);
    Map *memories = arena_new(g->arena, Map);
    if (function) ir_expand_calls(g, function, expand_for_thread, &memories);
}
