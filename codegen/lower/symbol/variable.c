// Variables with static storage.
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/symbol/symbol.h"

// The System V ABI gives an array of this size or more this alignment.
enum { LARGE_ARRAY = 16 };

static bool has_mutable_part(Type *type) {
    type = type_element(type);
    if (type->kind != TYPE_RECORD) return false;
    const Record *record = type->decl->record;
    list_each(base, record->bases) if (has_mutable_part(base.record->type)) return true;
    list_each(field,
              record->fields) if (field->field.is_mutable || has_mutable_part(field->type)) return true;
    return false;
}

static bool is_read_only(const Decl *variable) {
    Type *type = variable->type;
    bool is_const =
        type_is_reference(type) || (type_element(type)->qualifiers & QUALIFIER_CV) == QUALIFIER_CONST;
    return is_const && variable->variable.value && !type_destructor(type) && !has_mutable_part(type);
}

static bool is_alias(const Decl *variable) { return variable->values && variable->values->alias; }

static VariablePlan plan_variable(Codegen *g, const Decl *variable) {
    VariablePlan plan = {.name = global_symbol_name(g, variable),
                         .linkage =
                             is_alias(variable) ? LINKAGE_IMPORTED : decl_linkage(g->dialect, variable),
                         .align = decl_alignment(variable),
                         .is_thread_local = variable->variable.storage == STORAGE_THREAD,
                         .is_read_only = is_read_only(variable)};
    bool is_large = variable->type->kind == TYPE_ARRAY && type_size(variable->type) >= LARGE_ARRAY;
    bool is_placed = variable->values && variable->values->section;
    if (is_large && plan.align < LARGE_ARRAY && plan.linkage != LINKAGE_IMPORTED && !is_placed)
        plan.align = LARGE_ARRAY;
    if (!plan.align) plan.align = 1;
    if (g->target->plan_variable) g->target->plan_variable(g, variable, &plan);
    return plan;
}

static LLVMValueRef add_global(Codegen *g, const VariablePlan *plan, LLVMTypeRef type, const char *name) {
    LLVMValueRef global = LLVMAddGlobalInAddressSpace(g->module, type, name, plan->address_space);
    LLVMSetAlignment(global, plan->align);
    LLVMSetThreadLocal(global, plan->is_thread_local);
    return global;
}

static LLVMValueRef initial_contents(Codegen *g, const Decl *variable, const VariablePlan *plan) {
    if (plan->is_undefined) return LLVMGetUndef(llvm_memory_type(g, variable->type));
    if (plan->is_zero) return LLVMConstNull(llvm_memory_type(g, variable->type));
    const Constant *value = variable->variable.value;
    return value ? constant_in_memory(g, value, variable->type) : constant_zero(g, variable->type);
}

// C17 J.5.11: the linker merges the tentative definitions of all files.
static bool is_common(const Codegen *g, const Decl *variable, LLVMValueRef global) {
    int commonness = variable->values ? variable->values->commonness : 0;
    bool is_asked = commonness ? commonness > 0 : g->dialect->common_symbols && !g->dialect->cplusplus;
    return is_asked && !g->target->is_device && !variable->variable.initializer &&
           variable->variable.storage == STORAGE_STATIC && LLVMGetLinkage(global) == LLVMExternalLinkage &&
           !(variable->values && variable->values->section) && LLVMIsNull(LLVMGetInitializer(global));
}

// The contents decide the LLVM type, and may hold the variable's own address. So it is declared first, and
// replaced if the types differ.
static void define(Codegen *g, const Decl *variable, const VariablePlan *plan, Symbol *symbol) {
    LLVMValueRef contents = initial_contents(g, variable, plan);
    bool is_blank = LLVMIsUndef(contents) || (LLVMIsNull(contents) && !plan->is_read_only &&
                                              !(variable->values && variable->values->section));
    if (!is_blank) symbol_check_size(g, contents, variable->location);
    LLVMValueRef global = symbol->value;
    if (!LLVMIsAGlobalVariable(global) || LLVMGlobalGetValueType(global) != LLVMTypeOf(contents))
        global = add_global(g, plan, LLVMTypeOf(contents), "");
    LLVMSetInitializer(global, contents);
    if (global != symbol->value) symbol_replace(g, symbol, global);
    symbol_set_linkage(g, global, plan->linkage, variable);
    if (is_common(g, variable, global)) LLVMSetLinkage(global, LLVMCommonLinkage);
    LLVMSetGlobalConstant(global, plan->is_read_only);
    LLVMSetExternallyInitialized(global, plan->is_written_from_outside);
    if (variable->attributes & ATTRIBUTE_USED) global_keep(g, global);
    debug_declare_global(g, variable, global);
}

LLVMValueRef global_variable(Codegen *g, const Decl *variable) {
    Symbol *symbol = map_get(&g->globals->variables, variable);
    if (symbol) return symbol->value;
    VariablePlan plan = plan_variable(g, variable);
    LLVMValueRef known = plan.linkage == LINKAGE_INTERNAL ? NULL : ir_find_external(g, plan.name);
    symbol =
        symbol_of(g, known ? known : add_global(g, &plan, llvm_memory_type(g, variable->type), plan.name));
    map_put(g->arena, &g->globals->variables, variable, symbol);
    if (plan.linkage == LINKAGE_IMPORTED) {
        if (!known) symbol_set_imported(symbol->value, variable);
        if (is_alias(variable)) list_push(g->arena, &g->globals->aliases, (Alias){variable, symbol});
    } else if (!symbol->is_claimed) {
        symbol->is_claimed = true;
        define(g, variable, &plan, symbol);
    }
    return symbol->value;
}

LLVMValueRef global_variable_if_emitted(Codegen *g, const Decl *variable) {
    const Symbol *symbol = map_get(&g->globals->variables, variable);
    return symbol ? symbol->value : NULL;
}

static LLVMValueRef emit_usual_address(Codegen *g, const Decl *variable) {
    LLVMValueRef global = global_variable(g, variable);
    if (!LLVMIsAGlobalVariable(global) || !LLVMIsThreadLocal(global))
        return global_generic_address(g, global);
    return ir_intrinsic(g, "llvm.threadlocal.address", g->ptr, &global, 1);
}

Place static_variable_storage(Codegen *g, const Decl *variable) {
    LLVMValueRef address =
        g->target->emit_variable_address ? g->target->emit_variable_address(g, variable) : NULL;
    uint32_t align = decl_alignment(variable);
    return (Place){.pointer = address ? address : emit_usual_address(g, variable),
                   .type = variable->type,
                   .align = align ? align : 1};
}

Place static_variable_place(Codegen *g, const Decl *variable) {
    if (variable->variable.storage == STORAGE_THREAD && g->dialect->cplusplus)
        emit_thread_initialization(g, variable);
    return static_variable_storage(g, variable);
}
