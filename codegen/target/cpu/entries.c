// The functions by which the runtime enters a kernel, and the loops over a block's threads.
#include "codegen/lower/symbol/symbol.h"
#include "codegen/target/cpu/cpu.h"

enum { BUFFER_ALIGNMENT = 128 };

// An entry is external until the module is optimised, since nothing refers to it before that.
static LLVMValueRef begin_entry(Codegen *g, const char *name, unsigned buffer_count) {
    LLVMTypeRef type = LLVMFunctionType(g->void_type, (LLVMTypeRef[]){g->ptr, g->ptr}, buffer_count, false);
    LLVMValueRef entry = LLVMAddFunction(g->module, name, type);
    function_add_definition_attributes(g, entry);
    ir_mark(g, entry, "nounwind");
    for (unsigned index = 1; index <= buffer_count; index++) {
        ir_add_attribute(g, entry, index, "noalias", 0);
        ir_add_attribute(g, entry, index, "align", BUFFER_ALIGNMENT);
    }
    ir_add_attribute(g, entry, 1, "readonly", 0);
    ir_begin_body(g, entry);
    return entry;
}

static LLVMAttributeRef parameter_attribute(LLVMValueRef function, unsigned index, const char *name) {
    return LLVMGetEnumAttributeAtIndex(function, index, ir_attribute_kind(name));
}

static LLVMValueRef load_argument(Codegen *g, LLVMValueRef parameter, LLVMValueRef address, unsigned align) {
    if (LLVMTypeOf(parameter) != g->i1) return ir_load(g, LLVMTypeOf(parameter), address, align);
    return LLVMBuildIsNotNull(g->builder, ir_load(g, g->i8, address, 1), "");
}

LLVMValueRef cpu_build_thread_entry(Codegen *g, const Decl *kernel, LLVMValueRef body) {
    static const char *const conventions[] = {"byval", "align", "signext", "zeroext"};
    const ParameterLayout *layout = kernel_parameter_layout(g, kernel);
    unsigned count = LLVMCountParams(body);
    LLVMValueRef entry = begin_entry(g, arena_format(g->arena, "%s.thread", ir_name(body)), 1);
    ir_mark(g, entry, "convergent");
    if (count)
        ir_add_attribute(g, entry, 1, "dereferenceable", layout[count - 1].offset + layout[count - 1].size);

    LLVMValueRef *arguments = arena_array(g->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef address = ir_offset(g, LLVMGetParam(entry, 0), layout[i].offset);
        bool is_copied = parameter_attribute(body, i + 1, "byval");
        arguments[i] =
            is_copied ? address : load_argument(g, LLVMGetParam(body, i), address, layout[i].align);
    }
    LLVMValueRef call = ir_call_function(g, body, arguments, count);
    for (unsigned index = 1; index <= count; index++) {
        for (size_t i = 0; i < ARRAY_LENGTH(conventions); i++) {
            LLVMAttributeRef attribute = parameter_attribute(body, index, conventions[i]);
            if (attribute) LLVMAddCallSiteAttribute(call, index, attribute);
        }
    }
    LLVMBuildRetVoid(g->builder);
    return entry;
}

LLVMValueRef cpu_begin_block_entry(Codegen *g, LLVMValueRef thread) {
    LLVMValueRef entry = begin_entry(g, arena_format(g->arena, "%s.loop", ir_name(thread)), 2);
    LLVMAttributeRef extent = parameter_attribute(thread, 1, "dereferenceable");
    if (extent) LLVMAddAttributeAtIndex(entry, 1, extent);
    return entry;
}

void cpu_read_block_size(Codegen *g, LLVMValueRef size[3]) {
    enum { MAXIMUM_THREADS = 1024 };
    LLVMMetadataRef bounds[] = {LLVMValueAsMetadata(ir_i32(g, 1)),
                                LLVMValueAsMetadata(ir_i32(g, MAXIMUM_THREADS + 1))};
    for (size_t axis = 0; axis < 3; axis++) {
        size[axis] = cpu_read_state(g, STATE_OFFSET(block_size) + 4 * axis, g->i32);
        ir_set_metadata(g, size[axis], "range", LLVMMDNodeInContext2(g->context, bounds, 2));
    }
}

static LLVMBasicBlockRef enter_new_block(Codegen *g) {
    LLVMBasicBlockRef previous = LLVMGetInsertBlock(g->builder), block = ir_append_block(g);
    LLVMBuildBr(g->builder, block);
    LLVMPositionBuilderAtEnd(g->builder, block);
    return previous;
}

static LLVMValueRef begin_counter(Codegen *g, LLVMBasicBlockRef previous) {
    LLVMValueRef counter = LLVMBuildPhi(g->builder, g->i32, "");
    LLVMAddIncoming(counter, (LLVMValueRef[]){ir_i32(g, 0)}, &previous, 1);
    return counter;
}

static LLVMValueRef add_exactly(Codegen *g, LLVMValueRef left, LLVMValueRef right) {
    LLVMValueRef sum = LLVMBuildNSWAdd(g->builder, left, right, "");
    LLVMSetNUW(sum, true);
    return sum;
}

static void step_counter(Codegen *g, LLVMValueRef counter, LLVMValueRef next) {
    LLVMAddIncoming(counter, &next, (LLVMBasicBlockRef[]){LLVMGetInsertBlock(g->builder)}, 1);
}

static LLVMValueRef repeat_while_below(Codegen *g, LLVMValueRef counter, LLVMValueRef value,
                                       LLVMValueRef limit) {
    LLVMBasicBlockRef done = ir_append_block(g);
    LLVMValueRef goes_on = LLVMBuildICmp(g->builder, LLVMIntULT, value, limit, "");
    LLVMValueRef branch = LLVMBuildCondBr(g->builder, goes_on, LLVMGetInstructionParent(counter), done);
    LLVMPositionBuilderAtEnd(g->builder, done);
    return branch;
}

ThreadLoop cpu_begin_thread_loop(Codegen *g, const LLVMValueRef size[3]) {
    ThreadLoop loop = {.size = {size[0], size[1], size[2]}};
    LLVMBasicBlockRef previous = enter_new_block(g);
    loop.index[2] = begin_counter(g, previous);
    loop.index[1] = begin_counter(g, previous);
    loop.row_start = begin_counter(g, previous);
    loop.index[0] = begin_counter(g, enter_new_block(g));
    loop.rank = add_exactly(g, LLVMBuildZExt(g->builder, loop.row_start, g->i64, ""),
                            LLVMBuildZExt(g->builder, loop.index[0], g->i64, ""));
    return loop;
}

LLVMValueRef cpu_end_thread_loop(Codegen *g, const ThreadLoop *loop) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef x = add_exactly(g, loop->index[0], ir_i32(g, 1));
    step_counter(g, loop->index[0], x);
    LLVMValueRef inner = repeat_while_below(g, loop->index[0], x, loop->size[0]);

    LLVMValueRef y = add_exactly(g, loop->index[1], ir_i32(g, 1));
    LLVMValueRef wraps = LLVMBuildICmp(builder, LLVMIntEQ, y, loop->size[1], "");
    LLVMValueRef z = add_exactly(g, loop->index[2], LLVMBuildZExt(builder, wraps, g->i32, ""));
    step_counter(g, loop->index[1], LLVMBuildSelect(builder, wraps, ir_i32(g, 0), y, ""));
    step_counter(g, loop->index[2], z);
    step_counter(g, loop->row_start, add_exactly(g, loop->row_start, loop->size[0]));
    // Knowing that it ends, LLVM drops a loop that turns out to do nothing.
    LLVMMetadataRef ends = ir_property(g, "llvm.loop.mustprogress", NULL);
    ir_set_metadata(g, repeat_while_below(g, loop->index[1], z, loop->size[2]), "llvm.loop",
                    ir_loop_metadata(g, &ends, 1));
    return inner;
}

void cpu_publish_thread_index(Codegen *g, const ThreadLoop *loop) {
    for (size_t axis = 0; axis < 3; axis++)
        ir_store(g, loop->index[axis], ir_offset(g, cpu_state(g), STATE_OFFSET(thread_index) + 4 * axis), 4);
}

LLVMValueRef cpu_build_plain_block(Codegen *g, LLVMValueRef thread) {
    LLVMValueRef entry = cpu_begin_block_entry(g, thread), size[3];
    cpu_read_block_size(g, size);
    ThreadLoop loop = cpu_begin_thread_loop(g, size);
    cpu_publish_thread_index(g, &loop);
    ir_call_function(g, thread, VALUES(LLVMGetParam(entry, 0)));
    cpu_end_thread_loop(g, &loop);
    LLVMBuildRetVoid(g->builder);
    ir_make_internal(thread);
    return entry;
}
