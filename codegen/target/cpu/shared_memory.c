// Shared variables are thread-local, and every thread of the process pays for those out of its stack.
#include "codegen/target/cpu/cpu.h"

#include <string.h>

bool cpu_is_shared_variable(LLVMValueRef global) {
    return LLVMIsAGlobalVariable(global) && LLVMIsThreadLocal(global) &&
           strcmp(ir_name(global), CPU_STATE_SYMBOL) != 0 && strcmp(ir_name(global), CPU_CARRY_SYMBOL) != 0;
}

static uint64_t variable_size(Codegen *g, LLVMValueRef global) {
    return ir_size_of(g, LLVMGlobalGetValueType(global));
}

uint64_t cpu_shared_size(Codegen *g, ValueList variables) {
    uint64_t size = 0;
    list_each(variable, variables) size += variable_size(g, variable);
    return size;
}

// ---- Pooling ----

enum { CACHE_LINE = 64 };

typedef struct Tenant {
    LLVMValueRef variable;
    LIST(uint64_t *) ends; // of the part of the pool that each of its kernels has filled
    uint64_t offset;
} Tenant;

typedef LIST(Tenant *) TenantList;

static TenantList find_tenants(Codegen *g, ValueList entries) {
    Map apart = {0}, by_variable = {0};
    TenantList tenants = {0};
    ValueList unforeseeable = cpu_reach_of_unknown_calls(g).shared_variables;
    list_each(variable, unforeseeable) set_add(g, &apart, variable);
    list_each(entry, entries) {
        uint64_t *end = arena_new(g->arena, uint64_t);
        ValueList variables = cpu_reach(g, &entry, 1).shared_variables;
        list_each(variable, variables) {
            if (map_get(&apart, variable) || LLVMGetLinkage(variable) != LLVMInternalLinkage) continue;
            Tenant *tenant = map_get(&by_variable, variable);
            if (!tenant) {
                tenant = arena_new(g->arena, Tenant);
                tenant->variable = variable;
                map_put(g->arena, &by_variable, variable, tenant);
                list_push(g->arena, &tenants, tenant);
            }
            list_push(g->arena, &tenant->ends, end);
        }
    }
    return tenants;
}

void cpu_pool_shared_variables(Codegen *g, ValueList entries) {
    TenantList tenants = find_tenants(g, entries);
    uint64_t size = 0;
    unsigned align = 1;
    if (!tenants.count) return;
    list_each(tenant, tenants) {
        unsigned own_align = LLVMGetAlignment(tenant->variable);
        // A warp's vectors should not straddle cache lines.
        if (variable_size(g, tenant->variable) >= CACHE_LINE && own_align < CACHE_LINE)
            own_align = CACHE_LINE;
        list_each(end, tenant->ends) {
            if (*end > tenant->offset) tenant->offset = aligned_up(*end, own_align);
        }
        uint64_t own_end = tenant->offset + variable_size(g, tenant->variable);
        list_each(end, tenant->ends) *end = own_end;
        if (own_end > size) size = own_end;
        if (own_align > align) align = own_align;
    }
    LLVMValueRef pool = cpu_thread_local(g, "shared.pool", LLVMArrayType2(g->i8, size), true);
    LLVMSetAlignment(pool, align);
    list_each(tenant, tenants) {
        LLVMReplaceAllUsesWith(
            tenant->variable, LLVMConstInBoundsGEP2(g->i8, pool, VALUES(ir_i64(g, (int64_t)tenant->offset))));
        LLVMDeleteGlobal(tenant->variable);
    }
}

// ---- Atomics ----

bool cpu_is_in_shared_memory(Codegen *g, LLVMValueRef pointer) {
    LLVMValueRef base = ir_base_object(pointer);
    return cpu_is_shared_variable(base) || cpu_state_offset(g, base) == STATE_OFFSET(dynamic_shared);
}

static void relax_atomic(Codegen *g, LLVMValueRef atomic) {
    static const struct {
        LLVMAtomicRMWBinOp atomic;
        LLVMOpcode plain;
    } operations[] = {{LLVMAtomicRMWBinOpAdd, LLVMAdd},   {LLVMAtomicRMWBinOpSub, LLVMSub},
                      {LLVMAtomicRMWBinOpFAdd, LLVMFAdd}, {LLVMAtomicRMWBinOpAnd, LLVMAnd},
                      {LLVMAtomicRMWBinOpOr, LLVMOr},     {LLVMAtomicRMWBinOpXor, LLVMXor}};
    for (size_t i = 0; i < ARRAY_LENGTH(operations); i++) {
        if (operations[i].atomic != LLVMGetAtomicRMWBinOp(atomic)) continue;
        LLVMValueRef address = LLVMGetOperand(atomic, 0);
        unsigned align = LLVMGetAlignment(atomic);
        LLVMPositionBuilderBefore(g->builder, atomic);
        LLVMValueRef old = ir_load(g, LLVMTypeOf(atomic), address, align);
        ir_store(g, LLVMBuildBinOp(g->builder, operations[i].plain, old, LLVMGetOperand(atomic, 1), ""),
                 address, align);
        ir_replace(atomic, old);
        return;
    }
}

void cpu_relax_shared_atomics(Codegen *g) {
    if (cpu_may_reach_other_blocks(g)) return;
    each_function(function, g->module) {
        each_instruction(instruction, function) {
            if (LLVMIsAAtomicRMWInst(instruction) &&
                cpu_is_in_shared_memory(g, LLVMGetOperand(instruction, 0)))
                relax_atomic(g, instruction);
        }
    }
}
