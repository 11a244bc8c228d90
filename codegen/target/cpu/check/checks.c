// -fsanitize=kernel: puts the calls of minicc/cpu_check.h into the module.
#include "codegen/target/cpu/check/uses.h"
#include "runtime/include/minicc/cpu_check.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <string.h>

#define CHECK_PREFIX "__minicc_check_"

typedef struct MemoryAccess {
    LLVMValueRef address;
    LLVMValueRef size;
    LLVMValueRef written; // the address of the new bytes, or null
    unsigned align;
    unsigned flags;
} MemoryAccess;

static void call_check(Codegen *g, const char *name, LLVMValueRef *arguments, unsigned count) {
    ir_call(g, arena_format(g->arena, CHECK_PREFIX "%s", name), g->void_type, arguments, count);
}

static const char *file_of(Codegen *g, LLVMMetadataRef location) {
    unsigned length;
    const char *name = LLVMDIFileGetFilename(LLVMDIScopeGetFile(LLVMDILocationGetScope(location)), &length);
    return arena_format(g->arena, "%.*s", (int)length, name);
}

// For what was inlined from an installed header, such as __syncthreads, the place of the call says more.
static LLVMValueRef site_of(Codegen *g, LLVMValueRef instruction) {
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    if (!location) return ir_string(g, g->options->source_name);
    while (LLVMDILocationGetInlinedAt(location) && file_of(g, location)[0] == '/' &&
           strstr(file_of(g, location), "/include/"))
        location = LLVMDILocationGetInlinedAt(location);
    return ir_string(g,
                     arena_format(g->arena, "%s:%u", file_of(g, location), LLVMDILocationGetLine(location)));
}

static LLVMValueRef size_of_value(Codegen *g, LLVMTypeRef type) {
    return ir_i64(g, (int64_t)LLVMStoreSizeOfType(LLVMGetModuleDataLayout(g->module), type));
}

// Null if the object isn't known.
static LLVMValueRef size_of_object(Codegen *g, LLVMValueRef object) {
    if (LLVMIsAAllocaInst(object) && LLVMGetOperand(object, 0) == ir_i32(g, 1))
        return size_of_value(g, LLVMGetAllocatedType(object));
    if (LLVMIsAGlobalVariable(object) && !LLVMIsDeclaration(object))
        return size_of_value(g, LLVMGlobalGetValueType(object));
    if (cpu_state_offset(g, object) != STATE_OFFSET(dynamic_shared)) return NULL;
    return LLVMBuildZExt(g->builder, cpu_special_register(g, REGISTER_DYNAMIC_SHARED_SIZE), g->i64, "");
}

static bool needs_no_check(Codegen *g, LLVMValueRef address) {
    LLVMValueRef object = ir_base_object(address);
    if (LLVMIsASelectInst(object))
        return needs_no_check(g, LLVMGetOperand(object, 1)) && needs_no_check(g, LLVMGetOperand(object, 2));
    return LLVMIsAAllocaInst(address) || object == cpu_state(g) ||
           strcmp(ir_name(object), CPU_CARRY_SYMBOL) == 0 ||
           strcmp(ir_callee_name(object), "__minicc_cpu_surface_address") == 0;
}

static void check_access(Codegen *g, LLVMValueRef instruction, MemoryAccess access) {
    if (needs_no_check(g, access.address)) return;
    LLVMValueRef null = LLVMConstNull(g->ptr), object = ir_base_object(access.address),
                 object_size = size_of_object(g, object);
    LLVMValueRef facts[] = {site_of(g, instruction), ir_i32(g, access.align), ir_i32(g, access.flags)};
    call_check(g, "access",
               VALUES(ir_constant(g, LLVMConstStructInContext(g->context, facts, ARRAY_LENGTH(facts), false)),
                      access.address, LLVMBuildZExt(g->builder, access.size, g->i64, ""),
                      access.written ? access.written : null, object_size ? object : null,
                      object_size ? object_size : ir_i64(g, 0)));
}

static void check_scalar(Codegen *g, LLVMValueRef instruction, bool uses_value) {
    bool is_store = LLVMIsAStoreInst(instruction), is_load = LLVMIsALoadInst(instruction);
    LLVMValueRef value = is_load ? instruction : LLVMGetOperand(instruction, !is_store);
    bool is_atomic = (!is_load && !is_store) || LLVMGetVolatile(instruction) ||
                     LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    MemoryAccess access = {.address = LLVMGetOperand(instruction, is_store),
                           .size = size_of_value(g, LLVMTypeOf(value)),
                           .align = LLVMGetAlignment(instruction),
                           .flags =
                               (is_load ? 0 : MINICC_ACCESS_WRITES) | (is_atomic ? MINICC_ACCESS_ATOMIC : 0)};
    if (uses_value) access.flags |= MINICC_ACCESS_USES_VALUE;
    if (is_store && !needs_no_check(g, access.address)) {
        access.written = ir_alloca(g, LLVMTypeOf(value), 1);
        ir_store(g, value, access.written, 1);
    }
    check_access(g, instruction, access);
}

static MemoryAccess operand_of_copy(LLVMValueRef call, unsigned position) {
    LLVMAttributeRef align = LLVMGetCallSiteEnumAttribute(call, position + 1, ir_attribute_kind("align"));
    return (MemoryAccess){.address = LLVMGetOperand(call, position),
                          .size = LLVMGetOperand(call, 2),
                          .align = align ? LLVMGetEnumAttributeValue(align) : 1,
                          .flags = position ? 0 : MINICC_ACCESS_WRITES};
}

static void check_copy(Codegen *g, LLVMValueRef call, bool uses_value) {
    MemoryAccess write = operand_of_copy(call, 0);
    if (!LLVMIsAMemSetInst(call)) {
        MemoryAccess read = operand_of_copy(call, 1);
        if (uses_value) read.flags |= MINICC_ACCESS_USES_VALUE;
        check_access(g, call, read);
        write.written = LLVMGetOperand(call, 1);
    }
    check_access(g, call, write);
}

static void check_wait(Codegen *g, LLVMValueRef call, const char *kind) {
    if (after_prefix(kind, "barrier") || strcmp(kind, "grid_sync") == 0)
        call_check(g, "barrier", VALUES(site_of(g, call)));
    else if (strcmp(kind, "named_barrier") == 0 || after_prefix(kind, "cluster"))
        call_check(g, "own_ordering", NULL, 0);
    else if (strcmp(kind, "active_mask") != 0)
        call_check(g, "warp_call", VALUES(LLVMGetOperand(call, 0)));
}

static bool is_ordered(LLVMValueRef instruction) {
    if (!LLVMIsAtomic(instruction)) return false;
    return (LLVMIsAAtomicCmpXchgInst(instruction) ? LLVMGetCmpXchgSuccessOrdering : LLVMGetOrdering)(
               instruction) > LLVMAtomicOrderingMonotonic;
}

static void check_instruction(Codegen *g, LLVMValueRef instruction, bool uses_value) {
    const char *wait = after_prefix(ir_callee_name(instruction), CPU_FIBER_PREFIX);
    LLVMPositionBuilderBefore(g->builder, instruction);
    if (is_ordered(instruction)) call_check(g, "own_ordering", NULL, 0);
    if (wait)
        check_wait(g, instruction, wait);
    else if (LLVMIsAMemIntrinsic(instruction))
        check_copy(g, instruction, uses_value);
    else if (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction) ||
             LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction))
        check_scalar(g, instruction, uses_value);
}

static void register_variables(Codegen *g) {
    ValueList rows = {0};
    each_global(global, g->module) {
        if (LLVMIsDeclaration(global) || LLVMIsThreadLocal(global) || after_prefix(ir_name(global), "llvm."))
            continue;
        list_push(g->arena, &rows,
                  LLVMConstStructInContext(g->context, VALUES(global, size_of_object(g, global)), false));
    }
    list_push(g->arena, &rows,
              LLVMConstStructInContext(g->context, VALUES(LLVMConstNull(g->ptr), ir_i64(g, 0)), false));
    LLVMValueRef table = image_array(g, rows);
    image_call_from_list(g, ".init_array", CHECK_PREFIX "register", table);
    image_call_from_list(g, ".fini_array", CHECK_PREFIX "unregister", table);
}

void cpu_insert_checks(Codegen *g) {
    static const char *const heap_calls[] = {"malloc", "aligned_malloc", "free"};
    register_variables(g);
    each_function(function, g->module) {
        // The checks would themselves look like uses.
        Map users = {0};
        each_instruction(instruction, function) {
            if (cpu_uses_old_value(instruction)) map_put(g->arena, &users, instruction, instruction);
        }
        each_instruction(instruction, function)
            check_instruction(g, instruction, map_get(&users, instruction));
    }
    for (size_t i = 0; i < ARRAY_LENGTH(heap_calls); i++) {
        LLVMValueRef function =
            LLVMGetNamedFunction(g->module, arena_format(g->arena, "__minicc_cpu_%s", heap_calls[i]));
        if (function) ir_rename(function, arena_format(g->arena, CHECK_PREFIX "%s", heap_calls[i]));
    }
    if (!g->options->debug_info) LLVMStripModuleDebugInfo(g->module);
}

void cpu_announce_thread(Codegen *g, LLVMValueRef thread, ValueList shared_variables) {
    LLVMPositionBuilderBefore(g->builder, ir_first_instruction(thread));
    call_check(g, "thread", NULL, 0);
    list_each(variable, shared_variables)
        call_check(g, "shared", VALUES(variable, size_of_object(g, variable)));
}
