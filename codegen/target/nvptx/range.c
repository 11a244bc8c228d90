// What an NDRange has beyond a grid: its offset and its number of dimensions. They are a kernel's last
// parameter, and reach other functions through shared memory.
#include "codegen/lower/opencl/opencl.h"
#include "codegen/target/nvptx/nvptx.h"

#include <llvm-c/DebugInfo.h>

#define COPY_SYMBOL "__opencl_range"

enum { FIELD_SIZE = 8 };

static unsigned field_count(Codegen *g) {
    if (g->dialect->is_for_opencl_driver) return WHOLE_END;
    return opencl_takes_slices(g) ? RANGE_SLICE_END : RANGE_FIRST_GROUP;
}

// As with `<<<>>>`, the dimensions end with the last in which there is more than one work-item.
static LLVMValueRef read_from_grid(const OperationCall *call) {
    Codegen *g = call->g;
    unsigned field = operation_constant(call, 0);
    if (field >= RANGE_GROUP_COUNT)
        return LLVMBuildZExt(g->builder,
                             operation_read_register(g, REGISTER_GRID_SIZE + field - RANGE_GROUP_COUNT + 1),
                             g->i64, "");
    if (field != RANGE_DIMENSIONS) return ir_i64(g, 0);
    LLVMValueRef count = ir_i64(g, 1);
    for (unsigned axis = 1; axis < 3; axis++) {
        LLVMValueRef groups = operation_read_register(g, REGISTER_GRID_SIZE + axis);
        LLVMValueRef either =
            LLVMBuildOr(g->builder, groups, operation_read_register(g, REGISTER_BLOCK_SIZE + axis), "");
        LLVMValueRef has_several = LLVMBuildICmp(g->builder, LLVMIntUGT, either, ir_i32(g, 1), "");
        count = LLVMBuildSelect(g->builder, has_several, ir_i64(g, axis + 1), count, "");
    }
    return count;
}

static LLVMTypeRef range_type(Codegen *g) { return LLVMArrayType2(g->i64, field_count(g)); }

static LLVMValueRef shared_copy(Codegen *g) {
    LLVMValueRef copy = LLVMGetNamedGlobal(g->module, COPY_SYMBOL);
    if (copy) return copy;
    copy = LLVMAddGlobalInAddressSpace(g->module, range_type(g), COPY_SYMBOL, ADDRESS_SHARED);
    LLVMSetInitializer(copy, LLVMGetUndef(range_type(g)));
    LLVMSetAlignment(copy, FIELD_SIZE);
    LLVMSetLinkage(copy, LLVMWeakODRLinkage);
    return copy;
}

static LLVMValueRef read_from_launch(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(g->builder));
    unsigned field = operation_constant(call, 0);
    if (field >= field_count(g)) return read_from_grid(call);
    if (gpu_is_kernel(function))
        return LLVMBuildExtractValue(g->builder, LLVMGetLastParam(function), field, "");
    return ir_load(g, g->i64, ir_offset(g, shared_copy(g), (uint64_t)field * FIELD_SIZE), FIELD_SIZE);
}

static void copy_attributes(Codegen *g, LLVMValueRef to, LLVMValueRef from, unsigned index) {
    unsigned count = LLVMGetAttributeCountAtIndex(from, index);
    LLVMAttributeRef *attributes = arena_array(g->arena, LLVMAttributeRef, count);
    LLVMGetAttributesAtIndex(from, index, attributes);
    for (unsigned i = 0; i < count; i++) LLVMAddAttributeAtIndex(to, index, attributes[i]);
}

// LLVM can't change a function's type, so its body moves to a new one.
static LLVMValueRef with_range_parameter(Codegen *g, LLVMValueRef old) {
    unsigned count = LLVMCountParams(old);
    LLVMTypeRef *types = arena_array(g->arena, LLVMTypeRef, count + 1);
    LLVMGetParamTypes(LLVMGlobalGetValueType(old), types);
    types[count] = range_type(g);
    const char *name = arena_format(g->arena, "%s", ir_name(old));
    LLVMValueRef kernel =
        LLVMAddFunction(g->module, "", LLVMFunctionType(g->void_type, types, count + 1, false));
    LLVMSetFunctionCallConv(kernel, LLVMPTXKernelCallConv);
    LLVMSetSubprogram(kernel, LLVMGetSubprogram(old));
    copy_attributes(g, kernel, old, LLVMAttributeFunctionIndex);
    for (unsigned i = 0; i < count; i++) {
        copy_attributes(g, kernel, old, i + 1);
        LLVMReplaceAllUsesWith(LLVMGetParam(old, i), LLVMGetParam(kernel, i));
    }
    for (LLVMBasicBlockRef block; (block = LLVMGetFirstBasicBlock(old));) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(kernel, block);
    }
    LLVMReplaceAllUsesWith(old, kernel);
    LLVMDeleteFunction(old);
    ir_rename(kernel, name);
    return kernel;
}

// Every thread stores the same values before it reads them, so none waits. Once the readers are inlined, the
// optimiser forwards the values and drops the copy.
static void publish_range(Codegen *g, LLVMValueRef kernel) {
    LLVMPositionBuilderBefore(g->builder, ir_first_instruction(kernel));
    for (unsigned field = 0; field < field_count(g); field++)
        ir_store(g, LLVMBuildExtractValue(g->builder, LLVMGetLastParam(kernel), field, ""),
                 ir_offset(g, shared_copy(g), (uint64_t)field * FIELD_SIZE), FIELD_SIZE);
}

void gpu_bind_range(Codegen *g, bool is_for_runtime) {
    ValueList kernels = {0};
    list_each(decl, g->program->kernels) {
        LLVMValueRef kernel = LLVMGetNamedFunction(g->module, symbol_in_ptx(g, decl));
        if (is_for_runtime) list_push(g->arena, &kernels, with_range_parameter(g, kernel));
    }
    operations_lower(g,
                     (const Lowering[]){
                         {DEVICE_READ_RANGE, is_for_runtime ? read_from_launch : read_from_grid, NULL}, {0}},
                     g->dialect->gpu_arch);
    if (!g->dialect->relocatable_device_code && !LLVMGetNamedGlobal(g->module, COPY_SYMBOL)) return;
    list_each(kernel, kernels) publish_range(g, kernel);
}
